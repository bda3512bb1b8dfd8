#include "world/characters/character_sweeper.h"

#include "rig/settings.h"
#include "sunder/world/ids.h"

#include <algorithm>

namespace sunder {

const Hit* CharacterSweeper::first_obstacle(const Sweep& sweep) {
    const QueryFilter filter{.channel = Channel::pawn,
                             .on_channels = ~(mask_of(Channel::pawn) | mask_of(Channel::ragdoll)),
                             .simulated = true};
    if (!physics_.sweep(sweep, filter, hits_)) return nullptr;
    const auto found = std::ranges::find_if(hits_, [&](const Hit& hit) {
        const Result<BodyState> state = physics_.state(hit.body);
        const ObjectKind kind = ObjectId::unpacked(hit.tag.owner).kind;
        return glm::dot(hit.normal, sweep.displacement) < -1e-3F * glm::length(sweep.displacement) &&
               kind != ObjectKind::character && kind != ObjectKind::chain &&
               !(state && state->motion == Motion::dynamic);
    });
    return found != hits_.end() ? &*found : nullptr;
}

SlideResult CharacterSweeper::slide(const Shape& shape, Vec3& position, Vec3& velocity, float seconds) {
    const float gap = root_tuning.sweep_gap;
    SlideResult outcome;
    for (int leg = 0; leg < 4 && glm::length(velocity) * seconds > 1e-7F; ++leg) {
        const float speed = glm::length(velocity);
        const Vec3 heading = velocity / speed;
        // It looks a little further than it goes, so that it stops short by the gap and does not sink and bounce.
        const Sweep sweep{{shape.geometry, {position + shape.pose.position, shape.pose.rotation}},
                          heading * (speed * seconds + 4 * gap)};
        const Hit* hit = first_obstacle(sweep);
        const float facing = hit != nullptr ? -glm::dot(heading, hit->normal) : 1;
        const float free_time = hit != nullptr ? std::max(hit->distance - gap / facing, 0.0F) / speed : seconds;
        position += velocity * std::min(free_time, seconds);
        if (free_time >= seconds) break;

        seconds -= free_time;
        const float closing = speed * facing;
        velocity += hit->normal * closing;
        if (glm::dot(hit->normal, up()) >= root_tuning.steepest_ground) {
            outcome.grounded = true;
            // A bulk that has turned upright may have sunk into the ground.
            position += hit->normal * (std::min(5 * hit->depth, root_tuning.rising_speed) * seconds);
            const float rubbed = root_tuning.ground_friction * closing;
            velocity *= std::max(0.0F, 1 - rubbed / std::max(glm::length(velocity), 1e-9F));
        } else if (!outcome.obstructed) {
            obstacle_ = *hit;
            outcome.obstructed = true;
            outcome.speed = closing;
        }
    }
    return outcome;
}

}  // namespace sunder

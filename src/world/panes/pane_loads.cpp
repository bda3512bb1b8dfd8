// A pane under weight, and under what is pushed or driven into it.
#include "core/stack_vector.h"
#include "world/panes/pane.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float least_crack_speed = 2;  ///< m/s. A slower load cracks glass as a blow at this speed does.
/// Of the force that has a moment as great as the glass can bear: lighter rubble does not load it.
constexpr float least_load_share = 0.02F;
/// Metres to each side. What runs into glass is taken to be no sharper than a knee.
constexpr float least_half_patch = 0.05F;

/// The box round a body, in the space that `pane` places. Empty for one that is gone.
Aabb outline_of(const Physics& physics, BodyId body, const Pose& pane) {
    if (!physics.contains(body)) return {};
    const Result<BodyDef> def = physics.def(body);
    if (!def) return transformed(*physics.bounds(body), inverse(pane));
    Aabb own;
    own.include(def->setup.bounds().min * def->scale);
    own.include(def->setup.bounds().max * def->scale);
    return transformed(own, inverse(pane) * def->pose);
}

}  // namespace

std::optional<LoadQuery> Pane::load_query(BodyId body) const {
    if (body != body_) return {};
    const float thickness = glass_->def().thickness;
    const float least_force = least_load_share * def_.material->tension * thickness * thickness / 6;
    return LoadQuery{body, least_force / 9.81F, ObjectId(id_).packed()};
}

bool Pane::yield(const PlateSpan& plate, float overload, const Aabb& hole, GlassHit hit, ObjectId cause) {
    hit.speed = std::max(hit.speed, least_crack_speed);
    hit.mass = std::clamp(hit.mass, 1e-3F, core_->def().settings.glass.heaviest_projectile);
    if (!give_way(glass_->def(), plate, overload, hole, hit)) return false;
    hit.direction = plate.frame.rotation * hit.direction;
    hit.seed = core_->next_seed();
    const Result<Outcome> outcome = decide({.hit = hit}, cause);
    return check(outcome) && outcome->touched;
}

void Pane::on_loads(std::span<const Load> loads) {
    if (loads.empty()) return;
    const Load& greatest =
        *std::ranges::max_element(loads, {}, [](const Load& load) { return length_squared(load.force); });
    const PlateSpan span = plate_at(*glass_, def_.pose.unapply(greatest.point));
    const Pose space = def_.pose * span.frame;
    const Quat& turn = space.rotation;
    const Mat3 axes(turn * Vec3(1, 0, 0), turn * Vec3(0, 1, 0), turn * Vec3(0, 0, 1));
    StackVector<PlateLoad, 32> plate;
    const Load* hardest = nullptr;
    for (const Load& load : loads) {
        // That is on another sheet of the surface.
        if (def_.glass.surface && !span.box.grown(least_half_patch).contains(space.unapply(load.point))) continue;
        const Vec2 spread(glm::dot(axes[0], load.spread * axes[0]), glm::dot(axes[1], load.spread * axes[1]));
        plate.push_back(
            {Vec2(space.unapply(load.point)), glm::sqrt(glm::max(spread, 0.0F)), glm::dot(load.force, axes[2])});
        if (hardest == nullptr || std::abs(plate.back().force) > std::abs(glm::dot(hardest->force, axes[2])))
            hardest = &load;
    }
    const float overload = overload_of(glass_->def(), span, def_.material->tension, plate, core_->def().settings.glass);
    if (overload == 0) return;

    const Vec3 point = space.unapply(hardest->point);
    Aabb hole = Aabb{point, point}.grown(least_half_patch);
    if (!hardest->is_pull) hole.include(outline_of(physics(), hardest->from, space));
    const float force = glm::dot(hardest->force, axes[2]);
    const ObjectId cause =
        physics().contains(hardest->from) ? owner_of(hardest->from, *physics().tag(hardest->from)) : ObjectId();
    yield(span, overload, hole, {.direction = {0, 0, force < 0 ? -1 : 1}, .speed = 0, .mass = std::abs(force) / 9.81F},
          cause);
}

std::optional<float> Pane::on_press(const Press& press) {
    const GlassSettings& settings = core_->def().settings.glass;
    const Vec3 carried = mount_motion().velocity_at(press.places.front().point);
    const PlateSpan span = plate_at(*glass_, def_.pose.unapply(press.places.front().point));
    const Pose space = def_.pose * span.frame;
    const Vec3 way = glm::conjugate(space.rotation) * press.way;
    const float speed = std::max(glm::dot(press.velocity - carried, press.way), 0.0F);
    if (glm::dot(press.places.front().velocity - carried, press.way) <= 0) return {};
    // A faster one has dealt its blow already.
    if (!press.kinematic && -glm::dot(press.places.front().velocity, press.places.front().normal) >=
                                def_.material->solidity * core_->def().solidity)
        return {};

    Aabb hole;
    for (const Intrusion& place : press.places) {
        hole.include(outline_of(physics(), place.by, space));
    }
    // The physics gives one point for a whole flat face, and that may be a corner of it.
    const Aabb& pane = span.box;
    const Aabb covered{glm::clamp(hole.min, pane.min, pane.max), glm::clamp(hole.max, pane.min, pane.max)};
    const float force = press.drive.force(speed, settings.stopping_distance) / std::max(core_->def().solidity, 1e-6F);
    const PlateLoad load{Vec2(covered.center()), glm::max(Vec2(covered.size()) / 4.0F, least_half_patch),
                         force * way.z};
    const float overload = overload_of(glass_->def(), span, def_.material->tension, std::span(&load, 1), settings);
    if (overload == 0 ||
        !yield(span, overload, hole, {.direction = way, .speed = speed, .mass = press.drive.mass}, press.source))
        return {};
    return std::sqrt(1 - 1 / overload);
}

}  // namespace sunder

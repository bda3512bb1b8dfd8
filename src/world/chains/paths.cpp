#include "world/chains/paths.h"

#include "core/portable_math.h"
#include "physics/friction.h"
#include "rig/settings.h"
#include "world/cables/strand.h"
#include "world/chains/chain.h"

#include <algorithm>

namespace sunder {
namespace {

/// Far enough from a surface that a link with both its ends there keeps clear of any corner.
double clearance_of(const Chain& chain) {
    float longest = 0;
    for (std::size_t i = 1; i < chain.arcs.size(); ++i) longest = std::max(longest, chain.arcs[i] - chain.arcs[i - 1]);
    return std::sqrt(0.25 * longest * longest + chain.radius * chain.radius);
}

/// The first bone that is past the lips, or the number of bones.
std::size_t first_free_bone(const Chain& chain) {
    const Throat throat = chain.throat(chain.mouth);
    std::size_t bone = 0;
    while (bone < chain.bones.size() && throat.past_mouth(bone) < throat.fade) ++bone;
    return bone;
}

void copy_bends(const TautLine& line, std::vector<Vec3>& bends) {
    bends.clear();
    for (const Bend& bend : line.bends) bends.emplace_back(bend.point);
}

void show(const ChainPaths& paths, Grab& hold) {
    copy_bends(paths.to_victim, hold.bends);
    copy_bends(hold.reach.done() ? paths.to_victim : paths.to_tip, hold.bends_to_tip);
    double grip = 0;
    paths.to_victim.for_each_wrap([&](const LineWrap& wrap) { grip += wrap.grip; });
    hold.grip = static_cast<float>(grip);
}

}  // namespace

void ChainPaths::carry(const Pose& by) {
    for (TautLine* line : {&to_victim, &of_tip, &to_tip}) line->carry(by);
}

void transfer(Archive& archive, ChainPaths& paths) {
    archive(paths.to_victim, paths.of_tip, paths.to_tip);
}

/// What stops the victim stops the chain, and so does the creature that it comes out of.
void ChainPathFinder::gather(const Chain& chain, const CollisionProfile& own, const Aabb& box, float seconds) {
    shapes_.clear();
    triangles_.clear();
    if (own.mode >= CollisionMode::simulation_only)
        physics_.nearby(box, {.channel = own.channel, .on_channels = own.blocks, .simulated = true}, shapes_,
                        triangles_);
    colliders_.clear();
    const auto add = [&](const BodyShape& shape, CableCollider collider) {
        const ObjectId owner = owner_of(shape.body, shape.tag);
        const bool is_alive = owner.kind == ObjectKind::character || owner.kind == ObjectKind::chain;
        const BodyState state = *physics_.state(shape.body);
        if (state.motion == Motion::dynamic || (is_alive && owner != chain.anchor.object)) return;
        collider.velocity = state.velocity_at(collider.pose.position);
        collider.angular_velocity = state.angular_velocity;
        collider.friction = friction_of(physics_, shape);
        collider.body = tag_of(shape.body);
        colliders_.push_back(collider);
    };
    for (const NearbyShape& shape : shapes_) add(shape, {.geometry = shape.geometry, .pose = shape.pose});
    for (const NearbyTriangle& triangle : triangles_) add(triangle, {.triangle = triangle.corners});
    obstacles_.clear();
    append_obstacles(colliders_, box, seconds, obstacles_);
}

void ChainPathFinder::look_round(const Chain& chain, float margin, float seconds) {
    Aabb box;
    box.include(chain.mouth.position);
    for (std::size_t i = first_free_bone(chain); i < chain.bones.size(); ++i) box.include(chain.bones[i].position);
    if (chain.hold) {
        box.include(chain.hold->tip.position);
        for (const TautLine* line : {&chain.paths.to_victim, &chain.paths.of_tip, &chain.paths.to_tip}) {
            for (const Bend& bend : line->bends) box.include(Vec3(bend.point));
        }
    }
    gather(chain, chain.links.collision(), box.grown(margin + static_cast<float>(clearance_of(chain))), seconds);
}

LineSetting ChainPathFinder::setting_for(const Chain& chain) {
    return {obstacles_, clearance_of(chain), tongue_tuning.friction};
}

/// A plan owes nothing to friction, so it first slides all the way to the shortest.
void ChainPathFinder::tighten(TautLine& line, const Chain& chain) {
    double length = infinity;
    for (int round = 0; round < 32 && line.length() < length - 1e-3; ++round) {
        length = line.length();
        tightener_.tighten(line, {obstacles_, clearance_of(chain), 0});
    }
    tightener_.tighten(line, setting_for(chain));
}

/// Straight if it can; or along the chain to a bone that sees the victim; or by the shortest detour through one place.
bool ChainPathFinder::sketch_path(const Chain& chain, TautLine& way) {
    const LineSetting setting = setting_for(chain);
    if (tightener_.is_clear({way.start, way.end}, setting)) return true;
    const auto is_in_the_open = [&](const DVec3& place) {
        return std::ranges::all_of(obstacles_,
                                   [&](const Obstacle& each) { return each.nearest_to(place).distance > 0; });
    };
    for (std::size_t i = first_free_bone(chain); i < chain.bones.size(); ++i) {
        const DVec3 bone(chain.bones[i].position);
        way.bends.push_back({bone});
        if (is_in_the_open(bone) && tightener_.is_clear({bone, way.end}, setting)) return true;
    }
    way.bends.clear();

    constexpr int sides = 12;
    const DVec3 along = way.direction(0);
    const DVec3 across = perpendicular(along);
    const double farthest = chain.length() + way.length();
    double shortest = infinity;
    double aside = 2 * setting.radius;
    while (aside < std::min(farthest, 0.5 * shortest)) {
        for (int k = 0; k < 5 * sides; ++k) {
            const double angle = 2 * pi * (k % sides) / sides;
            const int station = k / sides;
            const DVec3 place =
                glm::mix(way.start, way.end, 0.25 * station) +
                aside * (portable::cos(angle) * across + portable::sin(angle) * glm::cross(along, across));
            const double length = glm::distance(way.start, place) + glm::distance(place, way.end);
            if (length >= shortest || !is_in_the_open(place) || !tightener_.is_clear({way.start, place}, setting) ||
                !tightener_.is_clear({place, way.end}, setting)) {
                continue;
            }
            shortest = length;
            way.bends.assign(1, {place});
        }
        aside *= 1.3;
    }
    return !way.bends.empty();
}

bool ChainPathFinder::plan(Chain& chain, Grab& hold) {
    const Vec3 victim = hold.tip.position;
    Aabb box;
    for (const Vec3& place : {chain.mouth.position, victim}) box.include(place);
    gather(chain, chain.links.collision(), box.grown(2 * chain.length() + glm::length(box.size())), 0);
    const DVec3 lips(chain.lips(chain.mouth, victim));
    const DVec3 tip(chain.bones.back().position);
    ChainPaths paths;
    paths.to_victim.sketch(lips, DVec3(victim));
    if (!sketch_path(chain, paths.to_victim)) return false;
    tighten(paths.to_victim, chain);

    // The tip comes back along the chain and goes out along the victim's way, cutting what corners it can.
    paths.to_tip.sketch(lips, tip);
    for (std::size_t i = first_free_bone(chain); i + 1 < chain.bones.size(); ++i)
        paths.to_tip.bends.push_back({DVec3(chain.bones[i].position)});
    tightener_.tighten(paths.to_tip, setting_for(chain));
    paths.of_tip.sketch(tip, DVec3(victim));
    paths.of_tip.bends.assign(paths.to_tip.bends.rbegin(), paths.to_tip.bends.rend());
    paths.of_tip.bends.push_back({lips});
    paths.of_tip.bends.insert(paths.of_tip.bends.end(), paths.to_victim.bends.begin(), paths.to_victim.bends.end());
    tighten(paths.of_tip, chain);
    show(paths, hold);
    chain.paths = std::move(paths);
    return true;
}

void ChainPathFinder::follow(Chain& chain, const Pose& mouth, float seconds) {
    Grab& hold = *chain.hold;
    ChainPaths& paths = chain.paths;
    const auto advance = [&](TautLine& line, const Vec3& from, const Vec3& to) {
        for (Obstacle& obstacle : obstacles_) obstacle.advance(seconds);
        tightener_.advance(line, {DVec3(from), DVec3(to)}, setting_for(chain), seconds);
    };
    look_round(chain, 1, seconds);
    advance(paths.to_victim, chain.lips(mouth, hold.tip.position), hold.tip.position);
    if (hold.reach.done()) {
        paths.of_tip = paths.to_tip = {};
    } else {
        advance(paths.of_tip, Vec3(paths.of_tip.start), hold.tip.position);
        hold.reached = Vec3(paths.of_tip.point_at(hold.reach.value() * paths.of_tip.length()));
        advance(paths.to_tip, chain.lips(mouth, hold.reached), hold.reached);
    }
    show(paths, hold);
}

bool ChainPathFinder::is_sunk(const Chain& chain, float share) const {
    for (std::size_t i = first_free_bone(chain); i + 1 < chain.bones.size(); ++i) {
        const Vec3& from = chain.bones[i].position;
        const Vec3& to = chain.bones[i + 1].position;
        for (const Obstacle& obstacle : obstacles_) {
            const Segment link{obstacle.after.unapply(DVec3(from)), obstacle.after.unapply(DVec3(to))};
            const Aabb box{Vec3(glm::min(link.a, link.b)), Vec3(glm::max(link.a, link.b))};
            if (box.grown(chain.radius).overlaps(obstacle.bounds) &&
                nearest(obstacle.shape, link).distance < share * chain.radius)
                return true;
        }
    }
    return false;
}

float ChainPathFinder::free_length(const Chain& chain, const CollisionProfile& profile) {
    Aabb box;
    for (const Pose& bone : chain.bones) box.include(bone.position);
    gather(chain, profile, box, 0);
    const std::uint64_t mount = chain.anchor.object.packed();
    for (std::size_t i = first_free_bone(chain); i + 1 < chain.bones.size(); ++i) {
        for (const Obstacle& obstacle : obstacles_) {
            if (mount != 0 && physics_.tag(body_with_tag(obstacle.collider->body))->owner == mount) continue;
            const Segment link{obstacle.after.unapply(DVec3(chain.bones[i].position)),
                               obstacle.after.unapply(DVec3(chain.bones[i + 1].position))};
            const bool enters =
                nearest(obstacle.shape, link.a).distance > 0 && nearest(obstacle.shape, link).distance < 1e-4;
            if (enters) return chain.arcs[i] - chain.radius;
        }
    }
    return infinity;
}

}  // namespace sunder

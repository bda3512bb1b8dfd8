// Tells the stress solver of gravity, and of the bodies that lie on a structure or hang from it.
#include "world/destructibles/destructible_part.h"

#include "physics/surroundings.h"

#include <algorithm>

namespace sunder {
namespace {

/// Each is put on the piece that is nearest to its knot.
void add_rope_pulls(const Physics& physics, Destructible& object, float least_mass, std::vector<RestingLoad>& loads) {
    std::vector<RestingLoad> pulls;
    list_rope_pulls(physics, object.standing, pulls);
    std::vector<std::uint32_t> pieces;
    for (RestingLoad& pull : pulls) {
        if (glm::length(pull.force) <= least_mass * glm::length(physics.gravity())) continue;
        if (pieces.empty()) object.list_pieces(object.standing, pieces);
        pull.on.tag.part = object.wreck->nearest_of(pieces, object.def.pose.unapply(pull.point)).second;
        if (pull.on.tag.part != no_index) loads.push_back(pull);
    }
}

}  // namespace

// It is rounded, so that copies which are only turned about the vertical share one solution.
Vec3 DestructiblePart::gravity_in(const Pose& pose) const {
    return glm::round(glm::conjugate(pose.rotation) * core().physics().gravity() * 1000.0F) / 1000.0F + Vec3(0);
}

void DestructiblePart::follow_gravity() {
    if (gravity_ == core().physics().gravity()) return;
    gravity_ = core().physics().gravity();
    objects_.for_each([&](DestructibleId id, Destructible& object) {
        if (object.structure().stress() == nullptr) return;
        core().check(object.structure().set_gravity(gravity_in(object.def.pose)), id);
        object.loads_stale = watch_loads_ = true;
        make_busy(id);
    });
}

void DestructiblePart::weigh_loads() {
    const Physics& physics = core().physics();
    const StepReport& report = physics.report();
    watch_loads_ = watch_loads_ || !report.moved.empty();
    if (!watch_loads_ ||
        (core().step_count() % core().def().settings.steps_between_weighings != 0 && report.fell_asleep.empty()))
        return;

    watch_loads_ = false;
    moved_bounds_.clear();
    objects_.for_each([&](DestructibleId id, Destructible& object) {
        if (object.structure().stress() == nullptr) return;
        const auto bounds = physics.bounds(object.standing);
        if (!bounds) return;
        for (std::size_t i = moved_bounds_.size(); i < report.moved.size(); ++i) {
            const auto moved = physics.bounds(report.moved[i]);
            moved_bounds_.push_back(moved ? moved->grown(0.05F) : Aabb{});
        }
        const auto near = [&](const Aabb& box) { return box.overlaps(*bounds); };
        const auto astir = [&](BodyId body) {
            return !physics.contains(body) || std::ranges::binary_search(report.moved, body);
        };
        resting_.clear();
        list_rope_pulls(physics, object.standing, resting_);
        object.loads_stale = object.loads_stale || std::ranges::any_of(moved_bounds_, near) ||
                             std::ranges::any_of(object.loaders, astir) ||
                             std::ranges::any_of(resting_, astir, &RestingLoad::from);
        if (object.loads_stale && core().step_count() >= object.next_weighing) weigh(id, object);
        watch_loads_ = watch_loads_ || object.loads_stale || !object.loaders.empty();
    });
}

void DestructiblePart::weigh(DestructibleId id, Destructible& object) {
    object.loads_stale = false;
    const float least_mass = core().def().settings.least_load_share * object.shapes->mass().mass;
    if (!core().check(core().physics().resting_loads(object.standing, least_mass, resting_), id)) return;
    // A heap takes long to weigh, and changes slowly.
    object.next_weighing = core().step_count() + resting_.size() / 2;

    add_rope_pulls(core().physics(), object, least_mass, resting_);

    const Pose& pose = object.def.pose;
    loads_.clear();
    object.loaders.clear();
    for (const RestingLoad& load : resting_) {
        const Vec3 point = pose.unapply(load.point);
        const std::uint32_t piece = object.wreck->heir_of(load.on.tag.part, point);
        if (piece == no_index || object.structure().is_anchor(piece)) continue;
        loads_.push_back({piece, point, glm::conjugate(pose.rotation) * load.force});
        object.loaders.push_back(load.from);
    }
    const float same_share = core().def().settings.same_load_share;
    const auto much_the_same = [&](const PointLoad& a, const PointLoad& b) {
        return a.node == b.node && glm::distance(a.force, b.force) <= same_share * glm::length(a.force);
    };
    if (std::ranges::equal(loads_, object.loads, much_the_same)) return;
    if (!core().check(object.structure().set_loads(loads_), id)) return;
    object.loads = loads_;
    make_busy(id);
}

}  // namespace sunder

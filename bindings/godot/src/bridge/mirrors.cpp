#include "bridge/mirrors.h"

#include "engine/direct.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>

namespace sunder::godot {
namespace {

bool is_on(CollisionMode mode) {
    return mode != CollisionMode::off;
}

}  // namespace

void Mirrors::follow(const Changes& changes, const Members& members) {
    // New lumps take their shapes before old ones let go of them.
    for (const FeedCollider& collider : changes.colliders) {
        if (const Member* owner = members.find(collider.owner.object)) update(collider, *owner);
    }
    for (const auto& [id, pose] : changes.collider_moves) {
        if (id.index < mirrors_.size() && mirrors_[id.index].source) place(mirrors_[id.index], pose);
    }
    for (const ColliderId id : changes.removed_colliders) {
        if (id.index >= mirrors_.size() || !mirrors_[id.index].source) continue;
        Mirror gone = std::exchange(mirrors_[id.index], {});
        if (const auto found = by_body_.find(gone.source); found->second == id.index) by_body_.erase(found);
        gone.body = {};
        release(gone.setup, gone.shapes);
    }
}

void Mirrors::place(Mirror& mirror, const Pose& pose) const {
    // Most of the lumps that are awake lie in a heap and hardly stir.
    constexpr float tolerance = 0.001F;
    const Vec3 center = mirror.bounds.center();
    const Quat turn = pose.rotation * glm::conjugate(mirror.pose.rotation);
    const float shift = glm::distance(pose.apply(center), mirror.pose.apply(center)) +
                        glm::length(Vec3(turn.x, turn.y, turn.z)) * glm::length(mirror.bounds.size());
    if (mirror.placed && shift < tolerance) return;

    static const DirectMethod set_state("PhysicsServer3D", "body_set_state", 599977762);
    static GDExtensionObjectPtr server = api.global_get_singleton(string_name("PhysicsServer3D"));
    set_state(server, mirror.body.rid(), static_cast<std::int64_t>(BodyValue::transform), Var(to_matrix(pose)));
    mirror.pose = pose;
    if (!std::exchange(mirror.placed, true)) mirror.body.call("body_set_space", space_);
}

void Mirrors::update(const FeedCollider& collider, const Member& owner) {
    if (collider.id.index >= mirrors_.size()) mirrors_.resize(collider.id.index + 1);
    Mirror& mirror = mirrors_[collider.id.index];
    if (!mirror.source) {
        mirror = {Owned(physics_server(), "body_create"), collider.body};
        mirror.body.call("body_attach_object_instance_id", owner.number());
        mirror.body.call("body_set_collision_layer", owner.mirror_layer());
        mirror.body.call("body_set_collision_mask", 0);
        by_body_[collider.body] = collider.id.index;
    }
    mirror.part = collider.part;
    mirror.body.call("body_set_mode", collider.motion == Motion::fixed ? BodyMode::fixed : BodyMode::kinematic);
    mirror.bounds = collider.setup.bounds();
    if (!collider.new_setup && collider.switched.empty()) return;

    // Godot's Jolt builds a body's whole shape again at each change, unless the body is in no space.
    if (std::exchange(mirror.placed, false)) mirror.body.call("body_set_space", Rid::none);
    const auto has = [&](std::uint32_t shape) { return std::ranges::binary_search(mirror.shapes, shape); };
    if (collider.new_setup || !std::ranges::all_of(collider.switched, has)) return give_shapes(mirror, collider);
    for (const std::uint32_t shape : collider.switched) {
        mirror.body.call("body_set_shape_disabled",
                         std::ranges::lower_bound(mirror.shapes, shape) - mirror.shapes.begin(),
                         !is_on(collider.modes[shape]));
    }
}

void Mirrors::give_shapes(Mirror& mirror, const FeedCollider& collider) {
    const BodySetup old_setup = std::exchange(mirror.setup, collider.setup);
    const std::vector<std::uint32_t> old_shapes = std::exchange(mirror.shapes, {});
    // From the last, as Godot renumbers all that come after the one that is removed.
    for (std::size_t i = old_shapes.size(); i-- > 0;) mirror.body.call("body_remove_shape", i);
    const std::vector<SetupShape>& shapes = collider.setup.def().simple;
    for (std::uint32_t i = 0; i < shapes.size(); ++i) {
        if (!is_on(collider.modes[i])) continue;
        mirror.body.call("body_add_shape", share(shapes[i].shape), to_matrix(shapes[i].pose));
        mirror.shapes.push_back(i);
    }
    release(old_setup, old_shapes);
}

Rid Mirrors::share(const CookedShape& cooked) {
    SharedShape& shared = shapes_[&cooked.data()];
    if (shared.users++ == 0) {
        const Hull* hull = std::get_if<Hull>(&cooked.geometry());
        const std::vector<Vec3> points = hull != nullptr ? hull->points : to_mesh(Shape{cooked.geometry()}).positions;
        shared.cooked = cooked;
        shared.shape = Owned(physics_server(), "convex_polygon_shape_create");
        shared.shape.call("shape_set_margin", 0.0);
        shared.shape.call("shape_set_data", Var::packed(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, points));
    }
    return shared.shape.rid();
}

void Mirrors::release(const BodySetup& setup, std::span<const std::uint32_t> shapes) {
    for (const std::uint32_t shape : shapes) {
        const auto shared = shapes_.find(&setup.def().simple[shape].shape.data());
        if (--shared->second.users == 0) shapes_.erase(shared);
    }
}

void Mirrors::spare(const Physics& physics, std::span<const Proxies::Mover> movers, float seconds) {
    constexpr float margin = 0.3F;  // Metres: more than a lump or a swinging end covers in a step.
    for (const auto& [rid, body] : movers) {
        const Result<BodyState> state = physics.state(body);
        if (!state) continue;
        physics.bodies_in(physics.bounds(body)->grown(margin + 2 * seconds * glm::length(state->velocity)), near_);
        for (const BodyId other : near_) {
            const auto found = by_body_.find(other);
            if (found == by_body_.end()) continue;
            Mirror& mirror = mirrors_[found->second];
            const auto place = std::ranges::lower_bound(mirror.spared, rid);
            if (place != mirror.spared.end() && *place == rid) continue;
            mirror.spared.insert(place, rid);
            mirror.body.call("body_add_collision_exception", rid);
            sparing_[rid].push_back(found->second);
        }
    }
}

void Mirrors::forget(Rid body) {
    const auto entry = sparing_.extract(body);
    if (!entry) return;
    for (const std::uint32_t index : entry.mapped()) {
        Mirror& mirror = mirrors_[index];
        if (std::erase(mirror.spared, body) > 0) mirror.body.call("body_remove_collision_exception", body);
    }
}

std::uint32_t Mirrors::part_at(Rid body, std::size_t shape) const {
    const auto mirror = std::ranges::find(mirrors_, body, [](const Mirror& each) { return each.body.rid(); });
    if (mirror == mirrors_.end() || shape >= mirror->shapes.size()) return no_index;
    const std::uint32_t part = mirror->setup.def().simple[mirror->shapes[shape]].part;
    return part != no_index ? part : mirror->part;
}

}  // namespace sunder::godot

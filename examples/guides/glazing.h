#pragma once

#include <sunder/world/panes.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

/// A pane of 1.2 by 1.5 m that faces along Z. With no `mount`, it is fixed in the world.
inline Result<PaneId> add_pane(World& world, GlassKind kind, const Vec3& center, ObjectId mount = {}) {
    return world.add(PaneDef{
        .glass = {.kind = kind, .size = {1.2F, 1.5F}}, .pose = {center}, .shards = {.lifetime = 10}, .mount = mount});
}

inline Result<BodyId> throw_stone(World& world, const Vec3& from, const Vec3& velocity) {
    const Result<BodySetup> ball = make_setup(Sphere{0.05F});
    if (!ball) return ball.error();
    return world.add(BodyDef{.setup = *ball, .pose = {from}, .velocity = velocity});
}

/// Where to play the sound of breaking glass. Call it after each World::advance().
inline std::vector<Vec3> glass_sounds(const World& world) {
    std::vector<Vec3> places;
    for (const Event& event : world.events()) {
        if (event.type == EventType::broke && event.object.kind == ObjectKind::pane) places.push_back(event.point);
    }
    return places;
}

}  // namespace game

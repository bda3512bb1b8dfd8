#pragma once

#include <sunder/core/tasks.h>
#include <sunder/world/debris.h>
#include <sunder/world/destructibles.h>
#include <sunder/world/feed.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

/// The pool must outlive the world.
inline Result<World> create_threaded_world(ThreadPool& threads) {
    return World::create({.physics = {.executor = &threads}, .max_steps = 2});
}

/// Call it again as the camera moves.
inline Status limit_debris(World& world, const Vec3& camera) {
    return world.debris().set_budget({.max_awake = 100, .max_total = 200, .focus = camera});
}

inline DestructibleDef with_cheap_debris(DestructibleDef def) {
    def.least_size = 0.05F;
    def.cosmetic_size = 0.2F;
    return def;
}

/// Read it in each frame with `world.feeds().read(feed)`, in place of `world.changes()`.
inline Result<FeedId> open_merged_feed(World& world) {
    return world.feeds().open({.wrecks = WreckStyle::merged});
}

}  // namespace game

// A world that keeps the events of every step, for each folder's fixture to build on.
#pragma once

#include "sunder/world/world.h"
#include "support/results.h"

#include <algorithm>
#include <vector>

namespace sunder::test {

struct LoggedWorld {
    World world;
    std::vector<Event> events;

    explicit LoggedWorld(const WorldDef& def) : world(must(World::create(def))) {}

    /// A small capacity makes a world quick to create.
    static WorldDef with_room_for(std::uint32_t bodies, WorldDef def) {
        def.physics.max_bodies = def.physics.max_contacts = bodies;
        return def;
    }

    void take_steps(long steps) {
        for (; steps > 0; --steps) {
            ASSERT_TRUE(ok(world.step()));
            events.insert(events.end(), world.events().begin(), world.events().end());
        }
    }

    std::size_t count(EventType type) const { return std::ranges::count(events, type, &Event::type); }
    BodyState state(BodyId body) const { return must(world.physics().state(body)); }
};

}  // namespace sunder::test

// A World with a floor, and short ways to fill and step it.
#pragma once

#include "sunder/world/world.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {

struct Yard {
    explicit Yard(WorldDef def = {}) : world(must(World::create(small(def)))) {
        floor = add(Box{{100, 1, 100}}, {0, -0.5F, 0}, {.motion = Motion::fixed});
    }

    BodyId add(Geometry geometry, const Vec3& position, BodyDef def = {}) {
        def.setup = must(make_setup(std::move(geometry)));
        def.pose.position = position;
        return must(world.add(def));
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            ASSERT_TRUE(ok(world.step()));
            events.insert(events.end(), world.events().begin(), world.events().end());
        }
    }

    std::ptrdiff_t count(EventType type) const { return std::ranges::count(events, type, &Event::type); }
    BodyState state(BodyId body) const { return must(world.physics().state(body)); }

    static WorldDef small(WorldDef def) {
        def.physics.max_bodies = def.physics.max_contacts = 8192;
        return def;
    }

    World world;
    BodyId floor;
    std::vector<Event> events;
};

}  // namespace sunder::test

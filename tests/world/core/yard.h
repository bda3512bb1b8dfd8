// A World with a floor, and short ways to fill and step it.
#pragma once

#include "support/logged_world.h"

namespace sunder::test {

struct Yard : LoggedWorld {
    explicit Yard(const WorldDef& def = {}) : LoggedWorld(with_room_for(8192, def)) {
        floor = add(Box{{100, 1, 100}}, {0, -0.5F, 0}, {.motion = Motion::fixed});
    }

    BodyId add(Geometry geometry, const Vec3& position, BodyDef def = {}) {
        def.setup = must(make_setup(std::move(geometry)));
        def.pose.position = position;
        return must(world.add(def));
    }

    void run(int steps) { take_steps(steps); }

    BodyId floor;
};

}  // namespace sunder::test

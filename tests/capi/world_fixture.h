// A host with a world.
#pragma once

#include "capi/host.h"

namespace sunder::test {

class CWorld : public Host {
protected:
    void SetUp() override {
        Host::SetUp();
        world = get<SunderWorld>(sunder_world_create, context, nullptr);
    }

    SunderBodyId add_box(SunderVec3 place, SunderVec3 size, SunderMotion motion = SUNDER_MOTION_DYNAMIC) {
        const SunderShape shape{.kind = SUNDER_SHAPE_BOX, .size = size};
        SunderBodyDef def = defaults(sunder_body_def_init);
        def.setup = get<SunderBodySetup>(sunder_make_setup, context, &shape, 1U);
        def.pose.position = place;
        def.motion = motion;
        return get<SunderBodyId>(sunder_world_add_body, world, &def);
    }

    SunderDestructibleId add_pyramid(SunderWorld to) {
        SunderDestructibleDef def = defaults(sunder_destructible_def_init);
        def.asset = asset();
        def.anchors = &footing;
        def.anchors_count = 1;
        return get<SunderDestructibleId>(sunder_world_add_destructible, to, &def);
    }

    /// Gives the types of all the events.
    std::vector<SunderEventType> run(int steps) {
        std::vector<SunderEventType> types;
        for (int step = 0; step < steps; ++step) {
            EXPECT_EQ(sunder_world_step(world), SUNDER_OK);
            for (const SunderEvent& event : all<SunderEvent>(sunder_world_events, world)) types.push_back(event.type);
        }
        return types;
    }

    SunderBodyState state_of(SunderBodyId body) const {
        return all<SunderBodyState>(sunder_physics_states, world, &body, 1U).at(0);
    }

    /// Its top is at zero.
    SunderBodyId add_floor() { return add_box({0, -0.5F, 0}, {40, 1, 40}, SUNDER_MOTION_FIXED); }

    const SunderBlastDef blast{sizeof(blast), {0.6F, 2, 0.3F}, 1, 5, 1};
    SunderWorld world{};
};

}  // namespace sunder::test

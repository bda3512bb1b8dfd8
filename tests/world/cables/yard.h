// A world to hang cables in.
#pragma once

#include "sunder/world/cables.h"
#include "support/cable_checks.h"
#include "support/logged_world.h"

#include <functional>

namespace sunder::test {

inline Attachment at(const Vec3& point) {
    return {.frame = {point}};
}

inline Attachment on(ObjectId object, const Vec3& point = Vec3(0)) {
    return {.object = object, .frame = {point}};
}

struct Yard : LoggedWorld {
    Cables& cables = world.cables();
    Physics& physics = world.physics();

    explicit Yard(const WorldDef& def = {}) : LoggedWorld(with_room_for(512, def)) {}

    BodyId body(const Geometry& shape, const Vec3& position, float mass, const Vec3& velocity = Vec3(0)) {
        return must(world.add(BodyDef{.setup = must(make_setup(shape)),
                                      .pose = {position},
                                      .velocity = velocity,
                                      .mass = {mass},
                                      .properties = {.linear_damping = 0}}));
    }
    BodyId fixture(const Geometry& shape, const Pose& pose, Motion motion = Motion::fixed) {
        return must(world.add(BodyDef{.setup = must(make_setup(shape)), .pose = pose, .motion = motion}));
    }
    BodyId floor() { return fixture(Box{{200, 1, 200}}, {{0, -0.5F, 0}}); }
    CableId add(const CableDef& def) { return must(world.add(def)); }

    void run(double seconds, const std::function<void()>& after = {}) {
        for (long i = std::lround(seconds * world.def().rate); i > 0; --i) {
            ASSERT_NO_FATAL_FAILURE(take_steps(1));
            if (after) after();
        }
    }

    Vec3 position(BodyId id) const { return must(physics.pose(id)).position; }
    Vec3 velocity(BodyId id) const { return must(physics.state(id)).velocity; }
    float tension(CableStrand strand) const { return must(cables.tension(strand)); }
    double stretch(CableStrand strand) const {
        return length_of(cables.points(strand)) / must(cables.length(strand)) - 1;
    }
};

}  // namespace sunder::test

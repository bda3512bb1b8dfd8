// A world to hang cables in.
#pragma once

#include "sunder/world/cables.h"
#include "sunder/world/world.h"
#include "support/cable_checks.h"
#include "support/results.h"

#include <functional>

namespace sunder::test {

inline Attachment at(const Vec3& point) {
    return {.frame = {point}};
}

inline Attachment on(ObjectId object, const Vec3& point = Vec3(0)) {
    return {.object = object, .frame = {point}};
}

struct Yard {
    World world;
    Cables& cables = world.cables();
    Physics& physics = world.physics();
    std::vector<Event> events;  ///< All so far.

    explicit Yard(WorldDef def = {}) : world(must(World::create(small(def)))) {}

    static WorldDef small(WorldDef def) {
        def.physics.max_bodies = def.physics.max_contacts = 512;
        return def;
    }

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
            ASSERT_TRUE(ok(world.step()));
            events.insert(events.end(), world.events().begin(), world.events().end());
            if (after) after();
        }
    }

    Vec3 position(BodyId id) const { return must(physics.pose(id)).position; }
    Vec3 velocity(BodyId id) const { return must(physics.state(id)).velocity; }
    float tension(CableStrand strand) const { return must(cables.tension(strand)); }
    double stretch(CableStrand strand) const {
        return length_of(cables.points(strand)) / must(cables.length(strand)) - 1;
    }
    std::ptrdiff_t count(EventType type) const { return std::ranges::count(events, type, &Event::type); }
};

}  // namespace sunder::test

// A Physics, and short ways to fill and step it.
#pragma once

#include "sunder/mesh/colliders.h"
#include "sunder/physics/physics.h"
#include "support/results.h"

#include <array>

namespace sunder::test {

inline constexpr float g = 9.81F;
inline constexpr float tick = 1.0F / 60;
inline const BodyProperties undamped{.linear_damping = 0, .angular_damping = 0};

inline testing::AssertionResult near(const Vec3& a, const Vec3& b, float tolerance) {
    if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "(" << a.x << ", " << a.y << ", " << a.z << ") is not within " << tolerance
                                       << " of (" << b.x << ", " << b.y << ", " << b.z << ")";
}

inline BodySetup setup_of(Geometry geometry) {
    return must(make_setup(std::move(geometry)));
}

inline Hull box_hull(const Vec3& size) {
    std::array<Vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = size * (Vec3(i & 1, i >> 1 & 1, i >> 2) - 0.5F);
    return must(convex_hull(corners));
}

class Playground : public testing::Test {
protected:
    Physics physics = must(Physics::create({.max_bodies = 16384, .max_contacts = 16384}));
    std::vector<Contact> contacts;
    std::vector<OverlapChange> overlaps;
    std::vector<JointBreak> breaks;

    BodyId add(Geometry geometry, const Vec3& position, BodyDef def = {}) {
        def.setup = setup_of(std::move(geometry));
        def.pose.position = position;
        return must(physics.add(def));
    }
    BodyId add_fixed(Geometry geometry, const Vec3& position, BodyDef def = {}) {
        def.motion = Motion::fixed;
        return add(std::move(geometry), position, def);
    }
    /// Its top is at height zero.
    BodyId add_floor(const BodyDef& def = {}) { return add_fixed(Box{{100, 1, 100}}, {0, -0.5F, 0}, def); }
    void switch_gravity_off() { ASSERT_TRUE(ok(physics.set_gravity(Vec3(0)))); }

    void run(float seconds) {
        for (long i = std::lround(seconds / tick); i > 0; --i) {
            ASSERT_TRUE(ok(physics.step(tick)));
            const StepReport& report = physics.report();
            contacts.insert(contacts.end(), report.contacts.begin(), report.contacts.end());
            overlaps.insert(overlaps.end(), report.overlaps.begin(), report.overlaps.end());
            breaks.insert(breaks.end(), report.broken_joints.begin(), report.broken_joints.end());
        }
    }

    BodyState state(BodyId body) const { return must(physics.state(body)); }
    Vec3 position(BodyId body) const { return state(body).pose.position; }
    float height(BodyId body) const { return position(body).y; }
};

}  // namespace sunder::test

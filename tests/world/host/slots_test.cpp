// The game and Sunder share Jolt's slots for user types.
#include "world/host/game.h"

#include <Jolt/Physics/Constraints/PointConstraint.h>

#include <memory>

namespace sunder::test {
namespace {

/// The new factory has the address of the old one, as it often does.
void restart_jolt() {
    JPH::Factory* factory = start_jolt();
    JPH::UnregisterTypes();
    std::destroy_at(factory);
    std::construct_at(factory);
    JPH::RegisterTypes();
}

JPH::Shape* (*&constructor_of(JPH::EShapeSubType slot))() {
    return JPH::ShapeFunctions::sGet(slot).mConstruct;
}

class Slots : public Host {
protected:
    Slots() {
        world.reset();
        restart_jolt();
    }

    ~Slots() override {
        world.reset();
        constructor_of(JPH::EShapeSubType::UserConvex8) = nullptr;
        restart_jolt();
        EXPECT_TRUE(ok(claim_jolt_slots()));
    }

    static JPH::Shape* games_shape() { return new JPH::SphereShape(1); }
};

/// A constraint of the game's own, which does nothing.
struct Tether final : JPH::TwoBodyConstraint {
    explicit Tether(JPH::Body& body)
        : TwoBodyConstraint(JPH::Body::sFixedToWorld, body, JPH::PointConstraintSettings()) {}
    JPH::EConstraintSubType GetSubType() const override { return JPH::EConstraintSubType::User4; }
    void NotifyShapeChanged(const JPH::BodyID& /*body*/, JPH::Vec3Arg /*shift*/) override {}
    void SetupVelocityConstraint(float /*seconds*/) override {}
    void ResetWarmStart() override {}
    void WarmStartVelocityConstraint(float /*ratio*/) override {}
    bool SolveVelocityConstraint(float /*seconds*/) override { return false; }
    bool SolvePositionConstraint(float /*seconds*/, float /*baumgarte*/) override { return false; }
    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override { return nullptr; }
    JPH::Mat44 GetConstraintToBody1Matrix() const override { return JPH::Mat44::sIdentity(); }
    JPH::Mat44 GetConstraintToBody2Matrix() const override { return JPH::Mat44::sIdentity(); }
#ifdef JPH_DEBUG_RENDERER
    void DrawConstraint(JPH::DebugRenderer* /*renderer*/) const override {}
#endif
};

TEST_F(Slots, AShapeSlotThatIsTakenIsRefusedAndAnotherServes) {
    constructor_of(JPH::EShapeSubType::UserConvex8) = games_shape;
    EXPECT_TRUE(fails_with(World::create({.physics = {.host = &host}}), "UserConvex8"));
    EXPECT_TRUE(fails_with(make_setup(Box{}), "claim_jolt_slots"));
    ASSERT_TRUE(ok(claim_jolt_slots({.hull = 2})));
    EXPECT_EQ(constructor_of(JPH::EShapeSubType::UserConvex8), games_shape);

    join();
    const Hull wedge{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {0.3F, 0.3F, 0.3F}}};
    const BodyId body = must(world->add(BodyDef{must(make_setup(wedge)), {{0, 1, 0}}}));
    EXPECT_EQ(system.GetBodyInterface().GetShape(to_jolt(world->physics(), body))->GetSubType(),
              JPH::EShapeSubType::UserConvex2);
    run(120);
    EXPECT_NEAR(must(world->physics().pose(body)).position.y, 0, 0.002);
    EXPECT_TRUE(fails_with(claim_jolt_slots({.hull = 3}), "other slots"));
}

TEST_F(Slots, AConstraintSlotThatIsTakenIsRefusedAndAnotherServes) {
    system.AddConstraint(new Tether(*system.GetBodyLockInterface().TryGetBody(floor)));
    EXPECT_TRUE(fails_with(World::create({.physics = {.host = &host}}), "User4"));
    restart_jolt();
    EXPECT_TRUE(fails_with(claim_jolt_slots({.rope = 3}), "two different"));
    EXPECT_TRUE(fails_with(claim_jolt_slots({.rope = 5}), "slot of ropes"));
    ASSERT_TRUE(ok(claim_jolt_slots({.rope = 1})));

    join();
    const BodyId load = must(world->add(BodyDef{must(make_setup(Box{})), {{0, 5, 0}}}));
    must(world->physics().add(JointDef{.b = load, .kind = DistanceJoint{.max_length = 9}}));
    EXPECT_EQ(system.GetConstraints().back()->GetSubType(), JPH::EConstraintSubType::User1);
    EXPECT_TRUE(ok(World::create({.physics = {.host = &host}}))) << "a second world finds only Sunder's own there";
}

TEST_F(Slots, AreTakenAgainAfterARestartOfJolt) {
    EXPECT_EQ(factory->Find("SunderPairFilter"), nullptr);
    join();
    EXPECT_NE(factory->Find("SunderPairFilter"), nullptr);
}

}  // namespace
}  // namespace sunder::test

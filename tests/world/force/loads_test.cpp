// Lasting force, against the formulas of beams and plates.
#include "site.h"
#include "sunder/world/cables.h"
#include "sunder/world/links.h"
#include "sunder/world/replication.h"

#include <cmath>
#include <functional>

namespace sunder::test {
namespace {

/// `load(site, share)` sets up and runs a trial with that share of what should just break something.
void expect_to_break_near_theory(const std::function<void(Site&, float)>& load, float margin = 0.15F) {
    for (const float rate : {30.0F, 60.0F, 240.0F}) {
        for (const float share : {1 - margin, 1 + margin}) {
            Site site({.rate = rate});
            load(site, share);
            EXPECT_EQ(site.broke(), share > 1) << share << " of the load, at " << rate << " Hz";
            EXPECT_EQ(site.count(EventType::warning), 0U);
        }
    }
}

/// Roark's formula for a simply supported plate with a short side `side`, loaded on a circle in its middle.
float plate_strength(float side, float thickness, float radius, float beta) {
    return 45e6F * 2 * float(pi) * thickness * thickness /
           (3 * (1.22F * std::log(2 * side / (float(pi) * radius)) + beta));
}

void lay_on_skylight(Site& site, const Vec2& size, float thickness, float width, float force) {
    must(site.world.add(PaneDef{.glass = {.kind = GlassKind::annealed, .size = size, .thickness = thickness},
                                .pose = {{0, 2, 0}, level}}));
    site.add_body(Box{{width, 0.1F, width}}, {0, 2.05F + thickness / 2, 0}, {.mass = {force / gravity}});
    site.run_for(0.5F);
}

TEST(PaneLoads, FailAsPlateTheorySays) {
    struct Case {
        Vec2 size;
        float thickness, width, beta;
    };
    for (const Case& c :
         {Case{{1, 1}, 0.01F, 0.2F, 0.435F}, {{2, 2}, 0.004F, 0.1F, 0.435F}, {{2, 1}, 0.006F, 0.05F, 0.958F}}) {
        const float strength = plate_strength(c.size.y, c.thickness, c.width / std::sqrt(float(pi)), c.beta);
        expect_to_break_near_theory(
            [&](Site& site, float share) { lay_on_skylight(site, c.size, c.thickness, c.width, share * strength); },
            0.1F);
    }
    // Under an even pressure the greatest moment is 0.0368 (1 + v) of the whole load.
    const float strength = 45e6F * 1e-4F / (6 * 0.0368F * 1.22F);
    expect_to_break_near_theory(
        [&](Site& site, float share) { lay_on_skylight(site, {1, 1}, 0.01F, 0.999F, share * strength); }, 0.1F);
}

TEST(PaneLoads, AMetreOfTenMillimetresBearsAPersonWhoStepsOnIt) {
    for (const Geometry& shape :
         {Geometry(Box{{0.3F, 1.8F, 0.3F}}), Geometry(Capsule{.radius = 0.3F, .length = 1.2F})}) {
        Site site;
        must(site.world.add(PaneDef{.glass = {.size = {1, 1}, .thickness = 0.01F}, .pose = {{0, 2, 0}, level}}));
        const BodyId person = site.add_body(
            shape, {0, 3, 0}, {.mass = {90.0F}, .properties = {.locked = {.rotation = glm::bvec3(true)}}});
        site.run_for(2);
        EXPECT_FALSE(site.broke());
        EXPECT_NEAR(site.state(person).center.y, 2.905, 0.01);
    }
}

TEST(PaneLoads, APushCountsOnceItHasOvercomeTheFloorsFriction) {
    const float strength = plate_strength(2, 0.01F, 0.4F / std::sqrt(float(pi)), 0.435F);
    expect_to_break_near_theory([&](Site& site, float share) {
        must(site.world.add(shop_window(0.01F)));
        site.add_body(Box{{1, 0.8F, 2}}, {0, 0.4F, 1.1F}, {.motion = Motion::fixed, .properties = {.friction = 0.5F}});
        const BodyId sledge =
            site.add_body(Box{{0.4F, 0.4F, 2}}, {0, 1, 1.005F}, {.mass = {400.0F}, .properties = {.friction = 0.5F}});
        site.push(sledge, {0, 0, -share * strength - 0.5F * 400 * gravity}, 0.5F);
    });
}

TEST(PaneLoads, ACreepingTruckGoesThroughAWindow) {
    for (const float speed : {0.2F, 0.9F, 1.9F}) {
        Site site;
        must(site.world.add(shop_window()));
        const BodyId truck =
            site.add_body(Box{{1.5F, 1.5F, 4}}, {0, 1, 2.05F},
                          {.velocity = {0, 0, -speed}, .mass = {1e4F}, .properties = {.gravity_scale = 0}});
        site.run_for(1);
        EXPECT_LT(site.state(truck).velocity.z, -0.7F * speed) << speed;
    }
}

TEST(Loads, AWeightBreaksWhatHasNoStress) {
    expect_to_break_near_theory([](Site& site, float share) {
        site.add(bracket());
        site.add_box(0.18F, share * bracket_moment / (1.9F * gravity), {1.9F, 3.19F, 0});
        site.run_for(1);
    });
}

TEST(Loads, AWeightIsPassedOnByALightPallet) {
    expect_to_break_near_theory([](Site& site, float share) {
        site.add(bracket());
        site.add_body(Box{{0.18F, 0.1F, 0.18F}}, {1.9F, 3.15F, 0}, {.mass = {20.0F}});
        site.add_box(0.15F, share * bracket_moment / (1.9F * gravity) - 20, {1.9F, 3.275F, 0});
        site.run_for(1);
    });
}

TEST(Loads, APushBreaksFromAnySide) {
    for (const Vec3& way : {Vec3(0, 1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        expect_to_break_near_theory([&](Site& site, float share) {
            site.add(bracket());
            const BodyId jack = site.add_body(Box{Vec3(0.18F)}, Vec3(1.9F, 3, 0) - 0.19F * way,
                                              {.mass = {100.0F}, .properties = {.gravity_scale = 0}});
            site.push(jack, way * (share * bracket_moment / 1.9F), 0.6F);
        });
    }
}

TEST(Loads, ARigidJointPassesOnItsForceAndItsTorque) {
    const JointKind locked_hinge = HingeJoint{.min_angle = 0, .max_angle = 0};
    for (const JointKind& kind : {JointKind(FixedJoint()), locked_hinge}) {
        expect_to_break_near_theory([&](Site& site, float share) {
            const DestructibleId arm = site.add(bracket());
            // The joint is 1 m from the root, and the weight twice as far.
            const BodyId sign =
                site.add_body(Box{{2, 0.5F, 0.5F}}, {2, 2.4F, 0}, {.mass = {share * bracket_moment / (2 * gravity)}});
            must(site.world.add(LinkDef{{arm, no_index, {{0.1F, 0.1F, 0}}}, {sign, no_index, {{-1, 0.6F, 0}}}, kind}));
            site.run_for(1);
        });
    }
}

TEST(Loads, ADrapedCablePressesWithBothItsEnds) {
    expect_to_break_near_theory(
        [](Site& site, float share) {
            site.add(bracket());
            const float each = share * bracket_moment / (2 * 1.7F * gravity);
            const BodyId first = site.add_body(Sphere{0.05F}, {1.7F, 2, -0.12F}, {.mass = {each}});
            const BodyId second = site.add_body(Sphere{0.05F}, {1.7F, 2, 0.12F}, {.mass = {each}});
            must(site.world.add(CableDef{.start = {first},
                                         .end = Attachment{second},
                                         .route = {{1.7F, 3.12F, -0.12F}, {1.7F, 3.12F, 0.12F}},
                                         .segments = 48}));
            site.run_for(1);
        },
        0.3F);
}

DestructibleId lay_plank_on_posts(Site& site, float span, bool stress) {
    for (const float side : {-1.0F, 1.0F})
        site.add_body(Box{{0.02F, 1, 1}}, {side * span / 2, 0.5F, 0}, {.motion = Motion::fixed});
    return site.add({.asset = slab({span + 0.1F, 0.2F, 0.2F}, grid(20, 1, 1)), .pose = {{0, 1, 0}}, .stress = stress});
}

TEST(Loads, ALooseBeamBreaksUnderAWeight) {
    expect_to_break_near_theory([](Site& site, float share) {
        lay_plank_on_posts(site, 4, false);
        site.add_box(0.1F, share * 4 * bracket_moment / (4 * gravity), {0, 1.25F, 0});
        site.run_for(1);
    });
}

TEST(Loads, ALooseBeamFeelsItsOwnWeightOnlyWithStress) {
    const float longest = std::sqrt(8 * bracket_moment / (2400 * gravity * 0.04F));
    expect_to_break_near_theory([&](Site& site, float share) {
        lay_plank_on_posts(site, longest * std::sqrt(share), true);
        site.run_for(1);
    });
    Site site;
    lay_plank_on_posts(site, 2 * longest, false);
    site.add_box(0.1F, 5, {0, 1.25F, 0});
    site.run_for(1);
    EXPECT_FALSE(site.broke());
}

TEST(Loads, CostNothingAtRestAndGoWithTheirBody) {
    Site site;
    const DestructibleId arm = site.add(bracket());
    const BodyId weight = site.add_box(0.18F, 0.5F * bracket_moment / (1.9F * gravity), {1.9F, 3.19F, 0});
    site.run_for(2);
    EXPECT_NEAR(site.structure(arm).stress()->peak_usage(), 0.5, 0.05);
    const std::uint64_t work = site.structure(arm).stress()->work_done();
    site.run_for(1);
    EXPECT_EQ(site.structure(arm).stress()->work_done(), work);
    EXPECT_EQ(site.world.physics().awake_count(), 0U);

    ASSERT_TRUE(ok(site.world.remove(weight)));
    site.run_for(0.3F);
    EXPECT_LT(site.structure(arm).stress()->peak_usage(), 1e-3);
}

TEST(Foundations, HoldAColumnAsItsOwnSectionWouldAndLeaveNoSill) {
    const DestructibleDef post{.asset = slab({0.2F, 2, 0.2F}, grid(1, 4, 1)), .foundations = {footing}};
    expect_to_break_near_theory([&](Site& site, float share) {
        const DestructibleId id = site.add(post);
        const BodyId jack =
            site.add_body(Box{Vec3(0.18F)}, {0.19F, 1.9F, 0}, {.mass = {100.0F}, .properties = {.gravity_scale = 0}});
        site.push(jack, {-share * bracket_moment / 1.9F, 0, 0}, 0.6F);
        EXPECT_EQ(site.integrity(id), share > 1 ? 0 : 100);
    });
    EXPECT_TRUE(fails_with(Site().world.add(DestructibleDef{.asset = post.asset, .foundations = {{Vec3(7), Vec3(8)}}}),
                           "the foundation from (7, 7, 7)"));
}

TEST(Foundations, AreSavedReplicatedAndRestored) {
    DestructibleDef def = founded_wall({3, 2, 0.2F}, "brick");
    def.refracture = {1, 6};
    Site site;
    Site replica({.role = NetworkRole::replica});
    Site loaded;
    Site restored;
    const DestructibleId wall = site.add(def);
    for (Site* other : {&replica, &loaded, &restored}) other->add(def);
    must(site.world.shoot({.from = {-1, 0.05F, 3}, .speed = 120, .mass = 6}));
    site.add_body(Box{{1, 1, 1}}, {1, 0.55F, 0.7F},
                  {.motion = Motion::kinematic, .velocity = {0, 0, -1}, .properties = {.max_force = 1e6F}});
    site.add_box(0.2F, 50, {-0.3F, 2.1F, 0});
    site.run(4);

    ASSERT_TRUE(ok(restored.world.restore(site.world.snapshot())));
    site.run(40);
    restored.run(40);
    EXPECT_EQ(restored.world.hash(), site.world.hash());
    for (const Packet& record : site.world.replication().records())
        ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(site.world.replication().damage_state())));
    const auto footed = [&](Site& of) {
        std::vector<std::uint32_t> pieces;
        for (std::uint32_t piece = 0; piece < of.structure(wall).graph().piece_count(); ++piece) {
            if (of.structure(wall).is_footed(piece)) pieces.push_back(piece);
        }
        return pieces;
    };
    EXPECT_LT(site.integrity(wall), 90);
    for (Site* other : {&replica, &loaded}) {
        EXPECT_EQ(footed(*other), footed(site));
        EXPECT_NEAR(other->integrity(wall), site.integrity(wall), 1e-3);
    }
}

}  // namespace
}  // namespace sunder::test

// A world's time, bodies, volumes, links and queries, against mechanics. A cubic metre of stone weighs 2,600 kg.
#include "capi/world_fixture.h"

#include <algorithm>

namespace sunder::test {
namespace {

/// With no gravity, and a cubic metre of stone at the origin that nothing damps.
class CBodies : public CWorld {
protected:
    void SetUp() override {
        CWorld::SetUp();
        OK(sunder_physics_set_gravity(world, {}));
        cube = add_box({}, {1, 1, 1});
        SunderBodyProperties properties = defaults(sunder_body_properties_init);
        properties.linear_damping = properties.angular_damping = 0;
        OK(sunder_physics_set_properties(world, cube, &properties));
    }

    float mass() const { return get<SunderBodyMass>(sunder_physics_mass, world, cube).mass; }

    bool ray_finds_it(const SunderQueryFilter* filter = nullptr) const {
        const SunderRay ray{{0, 0, 5}, {0, 0, -1}, 100};
        return get<SunderHit>(sunder_physics_cast_ray, world, &ray, filter).body.bits == cube.bits;
    }

    /// Sends the cube at a wall from the origin.
    bool passes_wall() {
        const SunderPose origin{};
        EXPECT_EQ(sunder_physics_teleport(world, cube, &origin), SUNDER_OK);
        EXPECT_EQ(sunder_physics_set_velocity(world, cube, {6, 0, 0}, {}), SUNDER_OK);
        run(40);
        return state_of(cube).pose.position.x > 3;
    }

    SunderBodyId cube{};
};

TEST_F(CWorld, KeepsTimeAndFallsUnderTheGravityOfItsDef) {
    SunderPhysicsDef physics = defaults(sunder_physics_def_init);
    EXPECT_TRUE(is_at(physics.gravity, {0, -9.81, 0}));
    physics.gravity = {0, -1.62F, 0};
    SunderWorldDef def = defaults(sunder_world_def_init);
    def.physics = &physics;
    def.rate = 100;
    world = get<SunderWorld>(sunder_world_create, context, &def);
    EXPECT_TRUE(is_at(get<SunderVec3>(sunder_physics_gravity, world), {0, -1.62, 0}));

    const SunderBodyId box = add_box({}, {1, 1, 1});
    OK(sunder_world_advance(world, 0.0325, nullptr));
    EXPECT_EQ(get<uint64_t>(sunder_world_step_count, world), 3);
    EXPECT_NEAR(get<double>(sunder_world_time, world), 0.03, 1e-9);
    EXPECT_NEAR(get<float>(sunder_world_blend, world), 0.25, 1e-5);
    EXPECT_NEAR(state_of(box).velocity.y, -1.62 * 0.03, 1e-4);
}

TEST_F(CBodies, ForcesAndTorquesFollowNewton) {
    const float inertia = 2600.0F / 6;
    OK(sunder_physics_add_force(world, cube, {2600 * 60, 0, 0}, nullptr));
    OK(sunder_physics_add_torque(world, cube, {0, inertia * 60, 0}));
    run(2);
    EXPECT_TRUE(is_at(state_of(cube).velocity, {1, 0, 0}, 1e-3));
    EXPECT_TRUE(is_at(state_of(cube).angular_velocity, {0, 1, 0}, 1e-3));
    OK(sunder_physics_add_angular_impulse(world, cube, {0, 2 * inertia, 0}));
    EXPECT_TRUE(is_at(state_of(cube).angular_velocity, {0, 3, 0}, 1e-3));
}

TEST_F(CBodies, MassAndBoundsFollowScaleAndSetup) {
    OK(sunder_physics_set_scale(world, cube, {1, 2, 3}));
    EXPECT_NEAR(mass(), 6 * 2600, 1);
    EXPECT_TRUE(is_at(get<SunderAabb>(sunder_physics_bounds, world, cube).max, {0.5, 1, 1.5}));
    const SunderMassDef given{.has_mass = 1, .mass = 7};
    OK(sunder_physics_set_mass(world, cube, &given));
    EXPECT_NEAR(mass(), 7, 1e-4);

    OK(sunder_physics_set_scale(world, cube, {1, 1, 1}));
    const SunderMesh mesh = pyramid();
    SunderSetupFitDef fit = defaults(sunder_setup_fit_def_init);
    fit.fit = SUNDER_FIT_HULL;
    const SunderMassDef from_shape{};
    OK(sunder_physics_set_setup(world, cube, get<SunderBodySetup>(sunder_fit_setup, context, &mesh, &fit),
                                &from_shape));
    EXPECT_NEAR(mass(), 2 * 2600, 1);
}

TEST_F(CBodies, MovesAsItIsTold) {
    const SunderBodyId wall = add_box({3, 0, 0}, {1, 9, 9}, SUNDER_MOTION_FIXED);
    EXPECT_EQ(get<SunderHit>(sunder_physics_sweep_by, world, cube, SunderVec3{9, 0, 0}).body.bits, wall.bits);
    EXPECT_TRUE(is_at(state_of(cube).pose.position, {2, 0, 0}, 0.01));

    const SunderPose beyond{{6, 0, 0}};
    OK(sunder_physics_teleport(world, cube, &beyond));
    OK(sunder_physics_set_motion(world, cube, SUNDER_MOTION_KINEMATIC));
    const SunderPose further{{6.5F, 0, 0}};
    OK(sunder_physics_move_to(world, cube, &further));
    EXPECT_EQ(state_of(cube).motion, SUNDER_MOTION_KINEMATIC);
    EXPECT_TRUE(is_at(state_of(cube).pose.position, {6, 0, 0}));
    run(1);
    EXPECT_TRUE(is_at(state_of(cube).pose.position, {6.5, 0, 0}));
}

TEST_F(CBodies, AreListedAndSleep) {
    const SunderBodyId wall = add_box({3, 0, 0}, {1, 1, 1}, SUNDER_MOTION_FIXED);
    EXPECT_EQ(all<SunderBodyId>(sunder_physics_list_bodies, world).at(1).bits, wall.bits);
    EXPECT_EQ(get<SunderObjectId>(sunder_physics_owner_of, world, cube).bits, cube.bits);
    EXPECT_EQ(all<SunderBodyId>(sunder_physics_list_awake, world).at(0).bits, cube.bits);
    OK(sunder_physics_put_to_sleep(world, cube));
    EXPECT_TRUE(all<SunderBodyId>(sunder_physics_list_awake, world).empty());
    OK(sunder_physics_wake(world, cube));
    EXPECT_TRUE(state_of(cube).awake);
}

TEST_F(CBodies, PassThroughWhatTheyAreExcludedFromOrGroupedWith) {
    const SunderBodyId wall = add_box({2, 0, 0}, {1, 9, 9}, SUNDER_MOTION_FIXED);
    OK(sunder_physics_set_excluded(world, cube, wall, 1));
    EXPECT_TRUE(passes_wall());
    OK(sunder_physics_set_excluded(world, cube, wall, 0));
    EXPECT_FALSE(passes_wall());

    const auto group = get<uint32_t>(sunder_physics_new_group, world);
    EXPECT_NE(get<uint32_t>(sunder_physics_new_group, world), group);
    OK(sunder_physics_set_group(world, cube, group));
    OK(sunder_physics_set_group(world, wall, group));
    EXPECT_TRUE(passes_wall());
}

TEST_F(CBodies, HideFromQueries) {
    OK(sunder_physics_set_has_state(world, cube, 0));
    EXPECT_FALSE(ray_finds_it());
    OK(sunder_physics_set_has_state(world, cube, 1));
    EXPECT_TRUE(ray_finds_it());

    SunderQueryFilter radar = defaults(sunder_query_filter_init);
    radar.channel = get<SunderChannel>(sunder_physics_add_channel, world, "radar");
    EXPECT_EQ(radar.channel, SUNDER_CHANNEL_FIRST_CUSTOM);
    EXPECT_TRUE(ray_finds_it(&radar));
    auto profile = get<SunderCollisionProfile>(sunder_built_in_profile, "physics_actor");
    EXPECT_EQ(profile.channel, SUNDER_CHANNEL_PHYSICS_BODY);
    profile.blocks &= ~(uint64_t{1} << radar.channel);
    OK(sunder_physics_set_collision(world, cube, &profile));
    EXPECT_FALSE(ray_finds_it(&radar));
    EXPECT_TRUE(ray_finds_it());

    OK(sunder_physics_set_shape_collision(world, cube, 0, SUNDER_COLLISION_SIMULATION_ONLY));
    EXPECT_FALSE(ray_finds_it());
}

TEST_F(CBodies, AreSweptForAndMeasuredFrom) {
    add_box({0, 0, -3}, {1, 1, 1});
    const SunderSweep sweep{{.kind = SUNDER_SHAPE_SPHERE, .pose = {{0, 0, 5}}, .radius = 0.25F}, {0, 0, -20}};
    EXPECT_NEAR(get<SunderHit>(sunder_physics_sweep, world, &sweep, nullptr).distance, 4.25, 1e-3);
    EXPECT_NEAR(all<SunderHit>(sunder_physics_sweep_all, world, &sweep, nullptr).at(1).distance, 7.25, 1e-3);
    const auto nearest = get<SunderHit>(sunder_physics_closest_point, world, SunderVec3{2, 0.1F, 0}, 5.0F, nullptr);
    EXPECT_TRUE(is_at(nearest.point, {0.5, 0.1, 0}, 1e-3));

    const auto lines = all<SunderLine>(sunder_world_overlay_lines, world, SUNDER_OVERLAY_COLLISION);
    EXPECT_GE(lines.size(), 24) << "the edges of two boxes";
    for (const SunderLine& line : lines) EXPECT_NEAR(std::abs(line.from.x), 0.5, 1e-4);
}

TEST_F(CBodies, AVolumeOverlapsAndHasItsOwnGravity) {
    const SunderShape room{.kind = SUNDER_SHAPE_BOX, .size = {9, 9, 9}};
    SunderVolumeDef def = defaults(sunder_volume_def_init);
    def.setup = get<SunderBodySetup>(sunder_make_setup, context, &room, 1U);
    const auto volume = get<SunderBodyId>(sunder_world_add_volume, world, &def);
    run(1);
    EXPECT_EQ(all<SunderBodyId>(sunder_physics_overlapping, world, volume).at(0).bits, cube.bits);

    SunderVolumeEffect effect = defaults(sunder_volume_effect_init);
    effect.has_gravity = 1;
    effect.gravity = {2, 0, 0};
    OK(sunder_physics_set_effect(world, volume, &effect));
    run(30);
    EXPECT_TRUE(is_at(state_of(cube).velocity, {1, 0, 0}, 0.05));
}

TEST_F(CBodies, ALinkChangesItsKindAndBreaks) {
    SunderJointKind rope = defaults(sunder_joint_kind_init);
    rope.type = SUNDER_JOINT_DISTANCE;
    SunderLinkDef def = defaults(sunder_link_def_init);
    def.b.object = {cube.bits};
    def.kind = &rope;
    def.break_force = 1e6F;
    const auto link = get<SunderLinkId>(sunder_world_add_link, world, &def);
    rope.distance.max_length = 0.5F;
    OK(sunder_links_set_kind(world, link, &rope));
    OK(sunder_physics_set_gravity(world, {0, -10, 0}));
    run(60);
    EXPECT_NEAR(state_of(cube).pose.position.y, -0.5, 0.01);
    EXPECT_TRUE(get<SunderFlag>(sunder_links_holds, world, link));
    OK(sunder_physics_add_impulse(world, cube, {0, -1e5F, 0}, nullptr));
    run(2);
    EXPECT_FALSE(get<SunderFlag>(sunder_links_holds, world, link));
}

}  // namespace
}  // namespace sunder::test

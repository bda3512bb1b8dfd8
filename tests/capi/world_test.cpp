#include "sunder/world/world.h"
#include "capi/world_fixture.h"
#include "sunder/world/cables.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"
#include "support/results.h"

#include <algorithm>
#include <cstring>

namespace sunder::test {
namespace {

std::uint64_t hash_in_cpp() {
    World world = must(World::create());
    Mesh mesh;
    const SunderMesh source = pyramid();
    for (const SunderVec3& p : std::span(source.positions, 5)) mesh.positions.emplace_back(p.x, p.y, p.z);
    mesh.triangles.resize(6);
    std::memcpy(mesh.triangles.data(), source.indices, 6 * sizeof(Triangle));
    must(world.add(
        BodyDef{.setup = must(make_setup(Box{{20, 1, 20}})), .pose = {{0, -0.5F, 0}}, .motion = Motion::fixed}));
    must(world.add(DestructibleDef{.asset = must(Asset::shatter(mesh)), .anchors = {{{-1, -1, -1}, {3, 0.05F, 2}}}}));
    must(world.add(PaneDef{.pose = {{0.5F, 1, 3}}}));
    must(world.add(CableDef{.start = {.frame = {{0, 5, 0}}}}));
    must(world.shoot({.from = {0.6F, 1, 9}}));
    EXPECT_TRUE(ok(world.explode({{0.6F, 2, 0.3F}, 1, 5})));
    for (int step = 0; step < 40; ++step) EXPECT_TRUE(ok(world.step()));
    return world.hash();
}

TEST_F(CWorld, GoesToTheSameBitsAsCppAndAsItsSnapshot) {
    add_box({0, -0.5F, 0}, {20, 1, 20}, SUNDER_MOTION_FIXED);
    const SunderDestructibleId stone = add_pyramid(world);
    SunderPaneDef pane_def = defaults(sunder_pane_def_init);
    pane_def.pose.position = {0.5F, 1, 3};
    const auto pane = get<SunderPaneId>(sunder_world_add_pane, world, &pane_def);
    SunderCableDef cable = defaults(sunder_cable_def_init);
    cable.start.frame.position.y = 5;
    OK(sunder_world_add_cable(world, &cable, nullptr));

    SunderShotDef shot = defaults(sunder_shot_def_init);
    shot.from = {0.6F, 1, 9};
    SunderShotHit hits[8];
    EXPECT_GE(get<uint32_t>(sunder_world_shoot, world, &shot, +hits, 8U), 2);
    EXPECT_EQ(hits[0].hit.object.bits, pane.bits);
    EXPECT_STREQ(hits[1].hit.material, "stone");
    OK(sunder_world_explode(world, &blast));
    EXPECT_GE(std::ranges::count(run(20), SUNDER_EVENT_BROKE), 2);
    const auto saved = all<uint8_t>(sunder_world_snapshot, world);
    run(20);
    const auto hash = get<uint64_t>(sunder_world_hash, world);
    EXPECT_EQ(hash, hash_in_cpp());
    OK(sunder_world_restore(world, saved.data(), saved.size()));
    run(20);
    EXPECT_EQ(get<uint64_t>(sunder_world_hash, world), hash);

    EXPECT_EQ(all<SunderTransform>(sunder_destructibles_piece_transforms, world, stone).size(), 50);
    const auto meshes = get<SunderFragments>(sunder_panes_meshes, world, pane);
    EXPECT_EQ(all<SunderPiece>(sunder_fragments_pieces, meshes).size(),
              all<SunderPanePiece>(sunder_panes_list_pieces, world, pane).size());
}

TEST_F(CWorld, AFrameInWhichNothingBreaksAllocatesNothing) {
    const SunderDestructibleId stone = add_pyramid(world);
    const SunderBodyId box = add_box({9, 9, 9}, {1, 1, 1}, SUNDER_MOTION_FIXED);
    SunderTransform transforms[50];
    SunderPose pose;
    SunderBodyState state;
    uint64_t before = 0;
    for (int frame = 0; frame < 4; ++frame) {
        before = allocations;
        OK(sunder_world_advance(world, 1.0 / 60, nullptr));
        OK(sunder_destructibles_piece_transforms(world, stone, transforms, 50, nullptr));
        OK(sunder_world_interpolated_poses(world, &box, 1, &pose, 1, nullptr));
        OK(sunder_physics_states(world, &box, 1, &state, 1, nullptr));
    }
    EXPECT_EQ(allocations, before);
    EXPECT_EQ(pose.position.x, 9);
}

TEST_F(CWorld, AReplicaBreaksAsTheAuthorityDid) {
    SunderWorldDef def = defaults(sunder_world_def_init);
    def.role = SUNDER_ROLE_REPLICA;
    const auto replica = get<SunderWorld>(sunder_world_create, context, &def);
    const SunderDestructibleId stone = add_pyramid(world);
    add_pyramid(replica);
    OK(sunder_world_explode(world, &blast));
    run(2);
    const auto records = get<SunderPackets>(sunder_replication_records, world, 0U);
    for (auto number = get<uint32_t>(sunder_packets_count, records); number-- > 0;) {
        const auto record = all<uint8_t>(sunder_packets_read, records, number);
        EXPECT_EQ(sunder_replication_apply_record(replica, record.data(), record.size() - 1), SUNDER_BAD_DATA);
        OK(sunder_replication_apply_record(replica, record.data(), record.size()));
    }
    OK(sunder_world_step(replica));
    const auto integrity = get<float>(sunder_destructibles_integrity, world, stone);
    EXPECT_LT(integrity, 100);
    EXPECT_EQ(get<float>(sunder_destructibles_integrity, replica, stone), integrity);
}

TEST_F(CWorld, AKinematicProxyBreaksAPaneByItsGreatestForce) {
    SunderPaneDef pane = defaults(sunder_pane_def_init);
    pane.pose.position = {0, 50, 0};
    const auto glass = get<SunderPaneId>(sunder_world_add_pane, world, &pane);
    const SunderShape ball{.kind = SUNDER_SHAPE_SPHERE, .radius = 0.2F};
    SunderProxyDef def = defaults(sunder_proxy_def_init);
    def.setup = get<SunderBodySetup>(sunder_make_setup, context, &ball, 1U);
    def.motion = SUNDER_MOTION_KINEMATIC;
    def.has_max_force = 1;
    for (const float force : {10.0F, 1e4F}) {
        def.max_force = force;
        const SunderProxyState state{
            get<SunderBodyId>(sunder_world_add_proxy, world, &def), {{0, 50, 0.21F}, {0, 0, 0, 1}}, {0, 0, -3}};
        OK(sunder_physics_move_proxies(world, &state, 1));
        run(1);
        EXPECT_EQ(all<SunderCrack>(sunder_panes_cracks, world, glass).empty(), force < 100);
    }
}

TEST_F(CWorld, CutsAPieceLater) {
    const SunderDestructibleId stone = add_pyramid(world);
    SunderCutRequest request = defaults(sunder_cut_request_init);
    request.point = blast.center;
    const auto job = get<SunderJob>(sunder_destructibles_cut_later, world, stone, &request);
    run(2);
    const auto parts = get<uint32_t>(sunder_destructibles_apply, world, stone, job, 1.0F);
    EXPECT_EQ(parts, 8);
    EXPECT_EQ(all<SunderPiece>(sunder_fragments_pieces,
                               get<SunderFragments>(sunder_destructibles_fragments, world, stone, 50U))
                  .size(),
              parts);
}

TEST_F(CWorld, StaleAndMistypedIdsAreErrors) {
    const SunderDestructibleId stone = add_pyramid(world);
    SunderBodyId body;
    EXPECT_EQ(sunder_panes_held_body(world, {stone.bits}, &body), SUNDER_STALE_ID);
    EXPECT_EQ(sunder_physics_wake(world, {}), SUNDER_STALE_ID);
    EXPECT_EQ(sunder_cables_points(world, {}, nullptr, 0, nullptr), SUNDER_STALE_ID);
    OK(sunder_world_remove(world, {stone.bits}));
    SunderWreck wreck;
    EXPECT_EQ(sunder_destructibles_wreck(world, stone, &wreck), SUNDER_STALE_ID);
    EXPECT_EQ(sunder_world_remove(world, {stone.bits}), SUNDER_STALE_ID);
    for (const uint64_t bits : {stone.bits, uint64_t{0}, ~uint64_t{0}, uint64_t{SUNDER_OBJECT_LINK + 1}}) {
        EXPECT_FALSE(get<SunderFlag>(sunder_world_contains, world, SunderObjectId{bits}));
    }
    EXPECT_TRUE(refused(sunder_world_add_body(world, nullptr, &body), SUNDER_INVALID_ARGUMENT, "setup"));
}

TEST_F(CWorld, BodiesMoveAndAreFound) {
    const SunderBodyId near = add_box({0, 0, 0}, {1, 1, 1});
    const SunderBodyId far = add_box({0, 0, -3}, {1, 1, 1});
    const SunderRay ray{{0, 0, 5}, {0, 0, -1}, 100};
    EXPECT_NEAR(get<SunderHit>(sunder_physics_cast_ray, world, &ray, nullptr).distance, 4.5, 1e-4);
    EXPECT_EQ(all<SunderHit>(sunder_physics_cast_ray_all, world, &ray, nullptr).size(), 2);
    SunderQueryFilter filter = defaults(sunder_query_filter_init);
    filter.ignored = &near;
    filter.ignored_count = 1;
    EXPECT_EQ(get<SunderHit>(sunder_physics_cast_ray, world, &ray, &filter).body.bits, far.bits);
    const SunderShape ball{.kind = SUNDER_SHAPE_SPHERE, .radius = 1};
    EXPECT_TRUE(all<SunderHit>(sunder_physics_overlap, world, &ball, &filter).empty());

    SunderBodyProperties properties = defaults(sunder_body_properties_init);
    properties.locked.translation = 2;
    properties.linear_damping = 0;
    OK(sunder_physics_set_properties(world, near, &properties));
    OK(sunder_physics_add_impulse(world, near, {2600, 0, 0}, nullptr));
    run(60);
    EXPECT_NEAR(state_of(near).pose.position.x, 1, 1e-3);
    EXPECT_EQ(state_of(near).pose.position.y, 0);
    EXPECT_LT(state_of(far).pose.position.y, -4);
}

TEST_F(CWorld, ALinkAndACableBearTheirLoads) {
    const float weight = 2.6F * 9.81F;
    SunderJointKind rope = defaults(sunder_joint_kind_init);
    rope.type = SUNDER_JOINT_DISTANCE;
    SunderLinkDef link_def = defaults(sunder_link_def_init);
    link_def.b.object = {add_box({0, -1, 0}, {0.1F, 0.1F, 0.1F}).bits};
    link_def.kind = &rope;
    const auto link = get<SunderLinkId>(sunder_world_add_link, world, &link_def);

    const SunderBodyId load = add_box({5, -2, 0}, {0.1F, 0.1F, 0.1F});
    const SunderAttachment end{{load.bits}, SUNDER_NO_INDEX};
    SunderCableDef def = defaults(sunder_cable_def_init);
    def.start.frame.position.x = 5;
    def.end = &end;
    const SunderCableStrand strand{get<SunderCableId>(sunder_world_add_cable, world, &def)};
    run(60);
    EXPECT_NEAR(get<SunderJointState>(sunder_links_state, world, link).force, weight, 0.5);
    EXPECT_NEAR(get<float>(sunder_cables_tension, world, strand, nullptr), weight + 9.81, 2);

    EXPECT_EQ(get<SunderCableStrand>(sunder_cables_cut, world, strand, 0.5F).index, 1);
    run(60);
    EXPECT_LT(get<SunderPose>(sunder_world_locate, world, &end).position.y, -5);

    SunderBlade blade{get<SunderPose>(sunder_world_locate, world, &end).position, {0, 1, 0}};
    blade.point.y += 0.1F;
    EXPECT_EQ(get<uint32_t>(sunder_cables_slice, world, strand.cable, &blade, 0.0F), 1);
}

TEST_F(CWorld, AChainGrabsACharacterAndReelsItIn) {
    const SunderTransform down{{0, -0.5F, 0}, {}, {1, 1, 1}};
    const SunderBone bones[]{{"hips", SUNDER_NO_INDEX, down}, {"leg", 0, down}};
    const SunderRigDef rig{.struct_size = sizeof(rig), .skeleton = {bones, 2}};
    const SunderShape ball{.kind = SUNDER_SHAPE_SPHERE, .radius = 0.2F};
    const SunderBoneBody bodies[]{{"hips", &ball, 1, 20}, {"leg", &ball, 1, 5}};
    const SunderBoneJoint joint{"hips", "leg", {}, {{0, 0.5F, 0}}, {1, 1, 1}};
    const SunderPhysicsAssetDef physics{sizeof(physics), 2, 1, 0, bodies, &joint};
    SunderCharacterDef def = defaults(sunder_character_def_init);
    def.asset =
        get<SunderCharacterAsset>(sunder_character_asset_create, get<SunderRig>(sunder_rig_create, context, &rig),
                                  get<SunderPhysicsAsset>(sunder_physics_asset_create, context, &physics));
    const auto victim = get<SunderCharacterId>(sunder_world_add_character, world, &def);

    SunderChainDef chain_def = defaults(sunder_chain_def_init);
    chain_def.mouth.frame.position.y = 2.5F;
    const auto chain = get<SunderChainId>(sunder_world_add_chain, world, &chain_def);
    SunderGrabDef grab = defaults(sunder_grab_def_init);
    grab.simulate_below = &bones[1].name;
    grab.simulate_below_count = 1;
    OK(sunder_chains_grab(world, chain, victim, &grab));
    OK(sunder_chains_reel(world, chain, 1, 2));
    EXPECT_EQ(std::ranges::count(run(150), SUNDER_EVENT_CAUGHT), 1);

    EXPECT_EQ(get<SunderCharacterState>(sunder_characters_state, world, victim).held_by.bits, chain.bits);
    EXPECT_NEAR(get<SunderBoneState>(sunder_characters_bone, world, victim, "hips").world.position.y, 1.5, 0.1);
    EXPECT_TRUE(get<SunderBoneState>(sunder_characters_bone, world, victim, "leg").simulated);
    EXPECT_EQ(all<SunderPose>(sunder_chains_bones, world, chain).size(), 17);
    EXPECT_EQ(all<SunderTransform>(sunder_characters_pose, world, victim).size(), 2);
}

}  // namespace
}  // namespace sunder::test

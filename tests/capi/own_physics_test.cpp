// What a host with its own physics calls.
#include "capi/host.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder::test {
namespace {

using OwnPhysics = Host;

TEST_F(OwnPhysics, SlicesAndCutsAPieceAgain) {
    const auto halves =
        get<SunderFragments>(sunder_slice, solid(), SunderDVec3{0, 1.5, 0}, SunderDVec3{0, 1, 0}, nullptr);
    EXPECT_NEAR(all<SunderPiece>(sunder_fragments_pieces, halves).at(1).volume, 2.0 / 8, 1e-6);
    EXPECT_NEAR(all<SunderBond>(sunder_fragments_bonds, halves).at(0).area, 0.5, 1e-6);

    OK(sunder_add_colliders(halves, nullptr));
    SunderMeshBuffer hull = defaults(sunder_mesh_buffer_init);
    OK(sunder_fragments_hull(halves, 1, 0, &hull));
    EXPECT_EQ(hull.triangle_count, 2 * hull.vertex_count - 4);

    const auto tip = get<SunderSolid>(sunder_solid_prepare_piece, halves, 1U);
    EXPECT_NEAR(volume_of(get<SunderFragments>(sunder_shatter, tip, nullptr, nullptr)), 2.0 / 8, 1e-6);
}

TEST_F(OwnPhysics, CarriesEveryAttributeOfAMesh) {
    const std::vector<SunderVec4> colors(5, {0.5F, 0, 0, 1});
    std::vector<SunderVec2> uvs(10, {0.25F, 0.25F});
    std::fill(uvs.begin() + 5, uvs.end(), SunderVec2{0.75F, 0.75F});
    std::vector<uint16_t> materials(6, 3);
    SunderMesh mesh = pyramid();
    mesh.colors = colors.data();
    mesh.uv_set_count = 2;
    mesh.uv_sets = uvs.data();
    mesh.materials = materials.data();
    const auto whole =
        get<SunderFragments>(sunder_separate, get<SunderSolid>(sunder_solid_prepare, context, &mesh, nullptr), nullptr);

    uvs.assign(64, {});
    materials.assign(6, 0);
    SunderMeshBuffer out{.struct_size = sizeof(out),
                         .vertex_capacity = 32,
                         .triangle_capacity = 6,
                         .uv_set_capacity = 2,
                         .uv_sets = uvs.data(),
                         .materials = materials.data()};
    OK(sunder_fragments_mesh(whole, 0, &out));
    EXPECT_TRUE(out.has_colors);
    EXPECT_EQ(uvs[out.vertex_count - 1].x, 0.25F);
    EXPECT_EQ(uvs[out.vertex_count].x, 0.75F);
    EXPECT_EQ(materials[5], 3);
}

TEST_F(OwnPhysics, GlassWithAHoleKeepsItsArea) {
    const SunderDVec2 outline[]{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const SunderDVec2 corners[]{{0.5, 0.5}, {0.7, 0.5}, {0.5, 0.7}};
    const SunderRing hole{corners, 3};
    SunderGlassDef def = defaults(sunder_glass_def_init);
    def.shape = {outline, &hole, 4, 1};
    const auto glass = get<SunderGlass>(sunder_glass_create, context, &def);
    const auto result = get<SunderGlassBreak>(sunder_glass_hit, glass, nullptr);
    EXPECT_TRUE(get<SunderGlassOutcome>(sunder_glass_break_outcome, result).touched);

    const auto shards = get<SunderFragments>(sunder_glass_break_fragments, result);
    double area = get<double>(sunder_glass_held_area, glass) + volume_of(shards) / def.thickness;
    for (const SunderGlassDust& dust : all<SunderGlassDust>(sunder_glass_break_dust, result)) area += dust.area;
    EXPECT_NEAR(area, 3.98, 1e-5);
    const SunderReleasedShard first = all<SunderReleasedShard>(sunder_glass_break_released, result).at(0);
    EXPECT_EQ(all<SunderShard>(sunder_glass_shards, glass).at(first.id).state, SUNDER_SHARD_LOOSE);
    const auto held = get<SunderFragments>(sunder_glass_break_remainder, result);
    EXPECT_GT(all<SunderPiece>(sunder_fragments_pieces, held).at(0).hull_count, 0);
}

TEST_F(OwnPhysics, AStructureBearsItsWeightAndSplits) {
    const SunderGraphPiece pieces[]{{{0, 0, 0}, 1, 100}, {{0, 1, 0}, 1, 100}, {{0, 2, 0}, 1, 100}};
    const SunderBond bonds[]{{0, 1, 1, {0, 0.5F, 0}, {0, 1, 0}}, {1, 2, 1, {0, 1.5F, 0}, {0, 1, 0}}};
    const uint32_t anchor = 0;
    const SunderStructureDef def{sizeof(def), 1, pieces, bonds, nullptr, &anchor, 3, 2, 0, 1};
    const auto tower = get<SunderStructure>(sunder_structure_create, context, &def);
    EXPECT_NEAR(all<SunderBondState>(sunder_structure_bond_states, tower).at(0).stress.compression, 200 * 9.81, 5);

    OK(sunder_structure_break_bond(tower, 1));
    OK(sunder_structure_advance(tower, 0.01F));
    OK(sunder_structure_update(tower));
    const uint32_t top = all<SunderPieceState>(sunder_structure_piece_states, tower).at(2).island;
    EXPECT_EQ(all<uint32_t>(sunder_structure_pieces_of, tower, top), std::vector{2U});
    EXPECT_EQ(all<uint32_t>(sunder_structure_broken_bonds, tower), std::vector{1U});
    EXPECT_FALSE(get<SunderFlag>(sunder_structure_is_held, tower, top));
}

TEST_F(OwnPhysics, StiffnessesAndFootingsShareALoad) {
    // A lid on two posts, through their centre of stiffness.
    const SunderGraphPiece pieces[]{{{0, 0, 0}, 1, 1, 0}, {{4, 0, 0}, 1, 1, 1}, {{1, 0.5F, 0}, 1, 4000, 2}};
    const SunderBond bonds[]{{0, 2, 1, {0, 0.5F, 0}, {0, 1, 0}}, {1, 2, 1, {4, 0.5F, 0}, {0, 1, 0}}};
    const SunderFooting footings[]{{0}, {1}};
    const SunderMaterial materials[]{get<SunderMaterial>(sunder_built_in_material, "stone"),
                                     get<SunderMaterial>(sunder_built_in_material, "wood"),
                                     get<SunderMaterial>(sunder_built_in_material, "steel")};
    SunderStiffness stiffness{"wood", 1e6F};
    SunderStructureDef def{sizeof(def), 1, pieces,  bonds,   materials, nullptr, 3, 2,
                           3,           0, nullptr, nullptr, footings,  0,       2};
    const auto on_wood = [&] {
        return all<SunderBondState>(sunder_structure_bond_states,
                                    get<SunderStructure>(sunder_structure_create, context, &def))
            .at(1)
            .stress.compression;
    };
    EXPECT_GT(on_wood(), 5000);
    def.stiffnesses = &stiffness;
    def.stiffnesses_count = 1;
    EXPECT_LT(on_wood(), 500);

    SunderAssetDef asset_def = defaults(sunder_asset_def_init);
    asset_def.stiffnesses = &stiffness;
    asset_def.stiffnesses_count = 1;
    const SunderMesh mesh = pyramid();
    SunderAsset made;
    EXPECT_NE(sunder_asset_shatter(context, &mesh, nullptr, &asset_def, &made), SUNDER_OK);
    EXPECT_NE(std::string_view(sunder_last_error()).find("wood"), std::string_view::npos);
    stiffness = {"stone", 1e9F};
    EXPECT_NE(get<uint64_t>(sunder_asset_fingerprint,
                            get<SunderAsset>(sunder_asset_shatter, context, &mesh, nullptr, &asset_def)),
              get<uint64_t>(sunder_asset_fingerprint,
                            get<SunderAsset>(sunder_asset_shatter, context, &mesh, nullptr, nullptr)));
}

TEST_F(OwnPhysics, AWreckOfACookedAssetLosesItsTip) {
    const SunderAsset made = asset();
    const auto cooked = all<uint8_t>(sunder_cook, made);
    const auto size = static_cast<uint32_t>(cooked.size());
    SunderWreckDef def = defaults(sunder_wreck_def_init);
    EXPECT_EQ(sunder_load_cooked(context, cooked.data(), size / 2, &def.asset), SUNDER_BAD_DATA);
    OK(sunder_load_cooked(context, cooked.data(), size, &def.asset));
    EXPECT_EQ(get<uint64_t>(sunder_asset_fingerprint, def.asset), get<uint64_t>(sunder_asset_fingerprint, made));

    def.anchors = &footing;
    def.anchors_count = 1;
    const auto wreck = get<SunderWreck>(sunder_wreck_create, context, &def);
    OK(sunder_asset_destroy(def.asset));
    SunderBlow blow = defaults(sunder_blow_init);
    blow.point = {0.5F, 2.9F, 0.25F};
    blow.piece = get<uint32_t>(sunder_wreck_piece_at, wreck, blow.point);
    blow.energy = 5000;
    EXPECT_GT(get<SunderBlowOutcome>(sunder_wreck_strike, wreck, &blow).bonds_broken, 0);
    const auto mass = get<SunderLumpMass>(sunder_wreck_mass_of, wreck, &blow.piece, 1U);
    EXPECT_NEAR(mass.mass / mass.volume, 2600, 1);

    const auto structure = get<SunderStructure>(sunder_wreck_structure, wreck);
    OK(sunder_wreck_destroy(wreck));
    OK(sunder_structure_update(structure));
    EXPECT_FALSE(all<SunderIslandSplit>(sunder_structure_splits, structure).empty());
    EXPECT_LT(get<float>(sunder_structure_integrity, structure), 100);
}

TEST_F(OwnPhysics, AJobRunsOnAnotherThreadAndIsAppliedLater) {
    SunderWreckDef def = defaults(sunder_wreck_def_init);
    def.asset = asset();
    const auto wreck = get<SunderWreck>(sunder_wreck_create, context, &def);
    const auto job = get<SunderJob>(sunder_wreck_cut_later, wreck, nullptr);
    EXPECT_FALSE(get<SunderFlag>(sunder_job_done, job));
    std::thread(sunder_job_run, job).join();
    EXPECT_TRUE(get<SunderFlag>(sunder_job_done, job));
    EXPECT_EQ(get<uint32_t>(sunder_wreck_piece_count, wreck), 50);
    EXPECT_EQ(get<uint32_t>(sunder_wreck_apply, wreck, job), 8);
    EXPECT_NEAR(volume_of(get<SunderFragments>(sunder_wreck_fragments, wreck, 50U)),
                volume_of(get<SunderFragments>(sunder_job_result, job)), 1e-9);

    const auto plain = get<SunderJob>(sunder_shatter_later, solid(), nullptr, nullptr, nullptr);
    EXPECT_NEAR(volume_of(get<SunderFragments>(sunder_job_result, plain)), 2, 1e-6);
    EXPECT_TRUE(refused(sunder_wreck_apply(wreck, plain, nullptr), SUNDER_INVALID_ARGUMENT, "cut_later"));
}

TEST_F(OwnPhysics, ACableLiesOnAColliderAndGetsATube) {
    const auto solver = get<SunderCableSolver>(sunder_cable_solver_create, context, nullptr);
    SunderCableLayout layout = defaults(sunder_cable_layout_init);
    layout.start = {0, 0.5F, 0};
    layout.has_end = 1;
    layout.end = {2, 0.5F, 0};
    layout.length = 3;
    const auto cable = get<SunderCableId>(sunder_cable_solver_add, solver, &layout, nullptr);
    const SunderCableCollider floor{.shape = {.kind = SUNDER_SHAPE_BOX, .pose = {{0, -1, 0}}, .size = {9, 2, 9}},
                                    .body = 42};
    for (int step = 0; step < 10; ++step) {
        OK(sunder_cable_solver_set_colliders(solver, cable, &floor, 1));
        OK(sunder_cable_solver_step(solver, 1.0F / 60));
    }
    const auto points = all<SunderVec3>(sunder_cable_solver_points, solver, cable);
    EXPECT_NEAR(points.at(8).y, 0.01, 0.02);
    EXPECT_EQ(all<SunderCableContact>(sunder_cable_solver_contacts, solver, cable).at(0).body, 42);
    EXPECT_LT(all<SunderCableSpanState>(sunder_cable_solver_spans, solver, cable).at(0).pulls.last.y, 0);

    SunderMeshBuffer mesh = defaults(sunder_mesh_buffer_init);
    OK(sunder_cable_tube_mesh(get<SunderCableTube>(sunder_cable_tube_create, context, nullptr, 17U), points.data(), 17,
                              nullptr, 0, &mesh));
    EXPECT_EQ(mesh.triangle_count, 16 * 8 * 2 + 2 * (8 - 2)) << "its sides and its caps";
    OK(sunder_cable_solver_remove(solver, cable));
    EXPECT_EQ(sunder_cable_solver_points(solver, cable, nullptr, 0, nullptr), SUNDER_STALE_ID);
}

TEST_F(OwnPhysics, ARigIsSampledBlendedAndGivenBodies) {
    const SunderTransform down{{0, -1, 0}, {}, {1, 1, 1}};
    const SunderBone bones[]{{"root", SUNDER_NO_INDEX, down}, {"middle", 0, down}, {"tip", 1, down}};
    const float times[]{0, 1};
    const SunderVec3 places[]{{0, 0, 0}, {4, 0, 0}};
    const SunderBoneTrack track{.position = {times, places, 2, 2}};
    const SunderAnimationClip clip{"slide", &track, 1, 1};
    const SunderRigDef def{sizeof(def), 1, &clip, {bones, 3}};
    const auto rig = get<SunderRig>(sunder_rig_create, context, &def);

    auto pose = all<SunderTransform>(sunder_sample, rig, 0U, 0.5F);
    const float half = 0.5F;
    OK(sunder_blend_poses(pose.data(), 3, all<SunderTransform>(sunder_rest_pose, rig).data(), 3, &half, 1));
    const SunderVec3 tip = all<SunderTransform>(sunder_to_model_pose, rig, pose.data(), 3U, nullptr).at(2).position;
    EXPECT_FLOAT_EQ(tip.x, 1);
    EXPECT_FLOAT_EQ(tip.y, -2.5F);
    uint32_t bone = 0;
    EXPECT_TRUE(refused(sunder_find_bone(rig, "midle", &bone), SUNDER_NOT_FOUND, "middle"));

    SunderChainAssetDef chain = defaults(sunder_chain_asset_def_init);
    chain.first = "root";
    chain.last = "tip";
    const auto bodies = get<SunderPhysicsAsset>(sunder_generate_chain, rig, &chain);
    EXPECT_STREQ(all<SunderBoneJoint>(sunder_physics_asset_joints, bodies).at(0).child, "middle");
    EXPECT_EQ(all<SunderShape>(sunder_physics_asset_shapes, bodies, 1U).at(0).radius, chain.radius);
}

}  // namespace
}  // namespace sunder::test

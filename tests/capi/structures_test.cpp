// Assets, structures and wrecks, with no physics.
#include "capi/host.h"

#include <algorithm>
#include <limits>

namespace sunder::test {
namespace {

using CAsset = Host;

TEST_F(CAsset, KeepsItsModelAndIsMadeOfAFractureOrOfPieces) {
    const SunderAsset made = asset();
    EXPECT_TRUE(is_at(get<SunderAabb>(sunder_asset_bounds, made).max, {2, 3, 1}));
    SunderMeshBuffer whole = defaults(sunder_mesh_buffer_init);
    OK(sunder_asset_whole(made, &whole));
    EXPECT_EQ(whole.triangle_count, 6);
    EXPECT_NEAR(volume_of(get<SunderFragments>(sunder_asset_fragments, made)), 2, 1e-6);

    SunderColliderDef colliders = defaults(sunder_collider_def_init);
    colliders.max_hulls = 1;
    const auto job =
        get<SunderJob>(sunder_slice_later, solid(), SunderDVec3{0, 1.5, 0}, SunderDVec3{0, 1, 0}, nullptr, &colliders);
    const auto halves = get<SunderFragments>(sunder_job_result, job);
    EXPECT_NEAR(all<SunderPiece>(sunder_fragments_pieces, halves).at(1).volume, 2.0 / 8, 1e-6);
    const SunderMesh mesh = pyramid();
    const auto of_halves = get<SunderAsset>(sunder_asset_from_fragments, context, &mesh, halves, nullptr);
    EXPECT_EQ(get<uint32_t>(sunder_asset_piece_count, of_halves), 2);

    // The same pyramid, turned half round X, so that the two bases meet.
    std::vector<SunderVec3> turned(mesh.positions, mesh.positions + 5);
    for (SunderVec3& point : turned) point = {point.x, -point.y, 1 - point.z};
    SunderMesh lower = mesh;
    lower.positions = turned.data();
    const SunderPrecutPiece pieces[]{{&mesh}, {&lower}};
    SunderClusterDef clusters = defaults(sunder_cluster_def_init);
    SunderAssetDef def = defaults(sunder_asset_def_init);
    def.clusters = &clusters;
    const auto both = get<SunderAsset>(sunder_asset_from_pieces, context, +pieces, 2U, &def);
    EXPECT_NEAR(all<SunderBond>(sunder_fragments_bonds, get<SunderFragments>(sunder_asset_fragments, both)).at(0).area,
                2, 1e-3);
    EXPECT_EQ(clusters.by, SUNDER_CLUSTER_BY_SHARED_AREA);
}

TEST_F(CAsset, ASolidKnowsItsInsideAndCarriesALeafAsDetail) {
    EXPECT_TRUE(get<SunderFlag>(sunder_solid_contains, solid(), SunderDVec3{0.5, 2.5, 0.25}));
    EXPECT_FALSE(get<SunderFlag>(sunder_solid_contains, solid(), SunderDVec3{1.5, 2.5, 0.25}));

    SunderMesh mesh = pyramid();
    std::vector<SunderVec3> points(mesh.positions, mesh.positions + 5);
    std::vector<uint32_t> indices(mesh.indices, mesh.indices + 18);
    points.insert(points.end(), {{0.5F, 3.01F, 0.25F}, {0.6F, 3.2F, 0.25F}, {0.4F, 3.2F, 0.25F}});
    indices.insert(indices.end(), {5, 6, 7});
    mesh = {.struct_size = sizeof(mesh),
            .vertex_count = 8,
            .triangle_count = 7,
            .positions = points.data(),
            .indices = indices.data()};
    const auto leafy = get<SunderSolid>(sunder_solid_prepare, context, &mesh, nullptr);
    SunderMeshBuffer detail = defaults(sunder_mesh_buffer_init);
    OK(sunder_fragments_detail(get<SunderFragments>(sunder_separate, leafy, nullptr), 0, &detail));
    EXPECT_EQ(detail.triangle_count, 1);
}

/// Four cubic metres of 100 kg stand on each other, and the lowest is an anchor. Bond `n` lies on piece `n`.
class CStructure : public Host {
protected:
    void SetUp() override {
        Host::SetUp();
        const SunderGraphPiece pieces[]{
            {{0, 0, 0}, 1, 100}, {{0, 1, 0}, 1, 100}, {{0, 2, 0}, 1, 100}, {{0, 3, 0}, 1, 100}};
        const SunderBond bonds[]{
            {0, 1, 1, {0, 0.5F, 0}, {0, 1, 0}}, {1, 2, 1, {0, 1.5F, 0}, {0, 1, 0}}, {2, 3, 1, {0, 2.5F, 0}, {0, 1, 0}}};
        const uint32_t anchor = 0;
        SunderStressDef stress = defaults(sunder_stress_def_init);
        stress.gravity = {0, -10, 0};
        SunderStructureDef def = defaults(sunder_structure_def_init);
        def.stress = 1;
        def.stress_def = &stress;
        def.pieces = pieces;
        def.bonds = bonds;
        def.anchors = &anchor;
        def.pieces_count = 4;
        def.bonds_count = 3;
        def.anchors_count = 1;
        tower = get<SunderStructure>(sunder_structure_create, context, &def);
    }

    uint32_t island_of(uint32_t piece) const {
        EXPECT_EQ(sunder_structure_update(tower), SUNDER_OK);
        return all<SunderPieceState>(sunder_structure_piece_states, tower).at(piece).island;
    }

    bool is_held(uint32_t piece) const {
        return get<SunderFlag>(sunder_structure_is_held, tower, island_of(piece)) != 0;
    }

    float load_on_base() const {
        EXPECT_EQ(sunder_structure_advance(tower, 1), SUNDER_OK);
        return all<SunderBondState>(sunder_structure_bond_states, tower).at(0).stress.compression;
    }

    SunderStructure tower{};
};

TEST_F(CStructure, BearsGravityAndLoads) {
    EXPECT_NEAR(load_on_base(), 3000, 10);
    OK(sunder_structure_set_gravity(tower, {0, -1, 0}));
    EXPECT_NEAR(load_on_base(), 300, 1);
    const SunderPointLoad load{3, {0, 3.5F, 0}, {0, -5000, 0}};
    OK(sunder_structure_set_loads(tower, &load, 1));
    EXPECT_FALSE(get<SunderFlag>(sunder_structure_at_rest, tower));
    EXPECT_NEAR(load_on_base(), 5300, 10);
    EXPECT_TRUE(get<SunderFlag>(sunder_structure_at_rest, tower));
}

TEST_F(CStructure, SplitsWhereAPieceIsRemovedAndIsHeldByANewAnchor) {
    OK(sunder_structure_remove_piece(tower, 1));
    const uint32_t top = island_of(3);
    EXPECT_EQ(all<uint32_t>(sunder_structure_removed_pieces, tower), std::vector{1U});
    EXPECT_EQ(std::ranges::count(all<uint32_t>(sunder_structure_changed_islands, tower), top), 1);
    EXPECT_EQ(get<uint32_t>(sunder_structure_island_count, tower), 2);
    EXPECT_FALSE(is_held(2));
    OK(sunder_structure_set_anchor(tower, 3, 1));
    EXPECT_TRUE(is_held(2));
}

TEST_F(CStructure, IsBrokenFromTheTopDown) {
    SunderBlow blow = defaults(sunder_blow_init);
    blow.piece = 3;
    blow.point = {0, 3, 0};
    blow.energy = 1.2F * all<SunderPieceState>(sunder_structure_piece_states, tower).at(3).toughness;
    EXPECT_EQ(get<SunderBlowOutcome>(sunder_structure_strike, tower, &blow).mass_freed, 100);
    EXPECT_TRUE(is_held(2));
    OK(sunder_structure_loosen(tower, 2));
    EXPECT_FALSE(is_held(2));
    EXPECT_TRUE(is_held(1));
    EXPECT_EQ(get<uint32_t>(sunder_structure_break_within, tower, island_of(0), SunderVec3{0, 0.5F, 0}, 0.1F), 1);
    EXPECT_FALSE(is_held(1));
}

TEST_F(CStructure, CollapsesInItsTime) {
    const SunderCollapseDef def = defaults(sunder_collapse_def_init);
    OK(sunder_structure_collapse(tower, &def));
    EXPECT_TRUE(is_held(3));
    OK(sunder_structure_advance(tower, def.duration));
    EXPECT_NE(island_of(3), island_of(2));
    EXPECT_FALSE(is_held(1));
}

TEST_F(CStructure, ALooseColumnIsCrushedOnlyPastItsStrength) {
    OK(sunder_structure_break_bond(tower, 0));
    const auto press = [&](float force) {
        const SunderPointLoad loads[]{{1, {0, 0.5F, 0}, {0, force, 0}}, {3, {0, 3.5F, 0}, {0, -force, 0}}};
        return get<SunderSnap>(sunder_structure_shock, tower, island_of(2), +loads, 2U, 0U);
    };
    const float strength = get<SunderMaterial>(sunder_built_in_material, "stone").compression;
    EXPECT_EQ(press(strength / 2).usage, 0);
    const SunderSnap snap = press(2 * strength);
    EXPECT_TRUE(snap.crushed);
    EXPECT_NEAR(snap.usage, 2, 0.2);
}

/// The pyramid, anchored at its base.
class CWreck : public Host {
protected:
    void SetUp() override {
        Host::SetUp();
        const SunderWreckSettings settings = defaults(sunder_wreck_settings_init);
        EXPECT_FLOAT_EQ(settings.shock_seconds, 1.0F / 60);
        SunderWreckDef def = defaults(sunder_wreck_def_init);
        def.asset = asset();
        def.anchors = &footing;
        def.anchors_count = 1;
        def.settings = &settings;
        wreck = get<SunderWreck>(sunder_wreck_create, context, &def);
        structure = get<SunderStructure>(sunder_wreck_structure, wreck);
        harm = get<SunderHarm>(sunder_harm_create, context);
        tip = get<uint32_t>(sunder_wreck_piece_at, wreck, apex);
    }

    uint32_t island_of_tip() const {
        EXPECT_EQ(sunder_structure_update(structure), SUNDER_OK);
        const auto piece = get<uint32_t>(sunder_wreck_piece_at, wreck, apex);
        return all<SunderPieceState>(sunder_structure_piece_states, structure).at(piece).island;
    }

    bool tip_is_held() const { return get<SunderFlag>(sunder_structure_is_held, structure, island_of_tip()) != 0; }

    SunderMover tip_as_it_leaves() const {
        const uint32_t island = island_of_tip();
        return all<SunderMover>(sunder_wreck_share_pushes, wreck, harm, 1U, &island, 1U).at(0);
    }

    /// Stone stands 4 m/s.
    SunderImpact impact(float speed, float mass) const {
        SunderImpact def = defaults(sunder_impact_init);
        def.piece = tip;
        def.point = apex;
        def.speed = speed;
        def.mass = mass;
        return def;
    }

    const SunderVec3 apex{0.5F, 2.9F, 0.25F};
    const uint32_t whole = 0;
    SunderWreck wreck{};
    SunderStructure structure{};
    SunderHarm harm{};
    uint32_t tip = 0;
};

TEST_F(CWreck, ACollisionBreaksItOnlyAboveItsSolidity) {
    const SunderImpact slow = impact(3.9F, 500);
    EXPECT_EQ(get<SunderImpactOutcome>(sunder_wreck_collide, wreck, &slow).blow.bonds_broken, 0);
    const SunderImpact fast = impact(10, 500);
    EXPECT_GT(get<SunderImpactOutcome>(sunder_wreck_collide, wreck, &fast).blow.bonds_broken, 0);
    EXPECT_FALSE(tip_is_held());
}

TEST_F(CWreck, AProjectileGoesOnSlowed) {
    const SunderImpact shell = impact(300, 6);
    const auto outcome = get<SunderImpactOutcome>(sunder_wreck_pierce, wreck, &shell);
    EXPECT_GT(outcome.exit_speed, 0);
    EXPECT_LT(outcome.exit_speed, 300);
    EXPECT_FALSE(tip_is_held());
}

TEST_F(CWreck, ABlastBreaksWhatItReaches) {
    OK(sunder_wreck_blast(wreck, whole, {9, 9, 9}, 1));
    EXPECT_TRUE(tip_is_held());
    OK(sunder_wreck_blast(wreck, whole, apex, 1.5F));
    EXPECT_FALSE(tip_is_held());
}

TEST_F(CWreck, CutsKeepTheirVolume) {
    const float volume = get<SunderLumpMass>(sunder_wreck_mass_of, wreck, &tip, 1U).volume;
    SunderPieceCut cut = defaults(sunder_piece_cut_init);
    cut.piece = tip;
    cut.point = apex;
    cut.parts = 3;
    EXPECT_EQ(get<uint32_t>(sunder_wreck_cut, wreck, &cut), 3);
    EXPECT_NEAR(volume_of(get<SunderFragments>(sunder_wreck_fragments, wreck, 50U)), volume, 1e-6);

    const uint32_t island = island_of_tip();
    const SunderBlade blade{{0, 1.5F, 0}, {0, 1, 0}};
    OK(sunder_wreck_slice(wreck, &island, 1, &blade));
    EXPECT_NEAR(tip_as_it_leaves().mass.volume, 2.0 / 8, 1e-5);
}

TEST_F(CWreck, ABlowDrivesWhatItFrees) {
    SunderBlow blow = defaults(sunder_blow_init);
    blow.piece = tip;
    blow.point = apex;
    blow.energy = 1.1F * all<SunderPieceState>(sunder_structure_piece_states, structure).at(tip).toughness;
    OK(sunder_wreck_take_blow(wreck, &blow, {100, 0, 0}, harm));
    const SunderMover chip = tip_as_it_leaves();
    EXPECT_NEAR(chip.mass.mass * chip.velocity.x, 100, 10);
    EXPECT_FALSE(all<uint32_t>(sunder_harm_struck, harm).empty());
    OK(sunder_harm_clear(harm));
    EXPECT_TRUE(all<uint32_t>(sunder_harm_struck, harm).empty());
}

TEST_F(CWreck, ABlastThrowsTheTipAway) {
    SunderBlastDef blast = defaults(sunder_blast_def_init);
    blast.center = {-0.5F, 2.2F, 0.25F};
    blast.radius = 2;
    OK(sunder_wreck_take_blast(wreck, &whole, 1, &blast, harm));
    const SunderMover chip = tip_as_it_leaves();
    EXPECT_GT(chip.velocity.x, 1);
    EXPECT_LT(chip.velocity.x, blast.speed);
}

TEST_F(CWreck, ABladePushesTheTopOff) {
    const SunderBlade blade{{0, 1.5F, 0}, {0, 1, 0}};
    OK(sunder_wreck_take_slice(wreck, &whole, 1, &blade, 2, harm));
    const SunderMover top = tip_as_it_leaves();
    EXPECT_NEAR(top.mass.volume, 2.0 / 8, 1e-5);
    EXPECT_GT(top.velocity.y, 0.5);
    EXPECT_LE(top.velocity.y, 2.01);
}

TEST_F(CWreck, AStrikerThatBreaksItKeepsSomeOfItsMotion) {
    SunderStruckBody body = defaults(sunder_struck_body_init);
    body.whole = 1;
    const SunderWreckContact contact{1, tip, apex, {-1, 0, 0}, 20, 20 * 500, 500, {{0, 2.6F, 0}, {0.5F, 3.1F, 0.5F}}};
    SunderRebound rebounds[2];
    EXPECT_GE(get<uint32_t>(sunder_wreck_take_contacts, wreck, &body, &contact, 1U, harm, +rebounds, 2U), 1);
    EXPECT_GT(rebounds[0].kept, 0);
    EXPECT_LT(rebounds[0].kept, 1);
    EXPECT_FALSE(tip_is_held());
}

}  // namespace
}  // namespace sunder::test

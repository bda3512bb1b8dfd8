#include "sunder/asset/asset.h"

#include "core/archive.h"
#include "sunder/asset/wreck.h"
#include "support/blocks.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

using namespace test;

std::vector<std::uint32_t> live_pieces(const Wreck& wreck) {
    std::vector<std::uint32_t> pieces;
    for (std::uint32_t i = 0; i < wreck.piece_count(); ++i) {
        if (wreck.structure().has_piece(i)) pieces.push_back(i);
    }
    return pieces;
}

TEST(Asset, HasTheMassAndInertiaOfTheSolid) {
    const Wreck wreck = must(Wreck::create({slab({1, 2, 3}, {.pieces = 60})}));
    const LumpMass all = wreck.mass_of(live_pieces(wreck));
    EXPECT_NEAR(all.mass, 6 * 2400, 0.1);
    EXPECT_LT(glm::distance(all.center, Vec3(0, 1, 0)), 1e-5);
    EXPECT_NEAR(all.inertia[0][0], all.mass * (4 + 9) / 12, 1);
    EXPECT_NEAR(all.inertia[2][2], all.mass * (1 + 4) / 12, 1);
}

TEST(Asset, IsTheSameForAnyThreadCount) {
    ThreadPool pool(3);
    const Mesh torus = torus_mesh(1, 0.3F, 16, 8);
    const auto fingerprint = [&](std::uint64_t seed, Executor* executor) {
        return must(Asset::shatter(torus, {.seed = seed}, {}, executor))->fingerprint();
    };
    EXPECT_EQ(fingerprint(1, nullptr), fingerprint(1, &pool));
    EXPECT_NE(fingerprint(1, nullptr), fingerprint(2, nullptr));
    EXPECT_EQ(fingerprint(1, nullptr),
              must(Asset::from_data(must(Asset::shatter(torus, {.seed = 1}))->data()))->fingerprint());
}

TEST(Asset, FindsTheBondsOfAFractureAgainInItsPieces) {
    const AssetPtr cut = slab({2, 1, 1}, {.pieces = 40});
    std::vector<PrecutPiece> pieces;
    for (const Piece& piece : cut->data().pieces) {
        transform(pieces.emplace_back(PrecutPiece{piece.mesh}).mesh, to_matrix(Pose{piece.center}));
    }
    const AssetPtr precut = must(Asset::from_pieces(pieces));
    const auto& found = precut->data().graph.bonds;
    for (const Bond& bond : cut->data().graph.bonds) {
        if (bond.area < 1e-3F) continue;
        const auto same = std::ranges::find_if(found, [&](const Bond& b) { return b.a == bond.a && b.b == bond.b; });
        ASSERT_NE(same, found.end());
        EXPECT_NEAR(same->area, bond.area, 0.02 * bond.area + 2e-3);
        EXPECT_GT(glm::dot(same->normal, bond.normal), 0.99);
    }
}

TEST(Asset, BondsPrecutPiecesByAreaOrByBox) {
    const std::vector<PrecutPiece> pieces{{block(Vec3(1), {0, 0, 0}), {}, true},
                                          {block(Vec3(1), {0.25F, 1, 0}), must(built_in_material("wood"))},
                                          {block(Vec3(1), {0, -0.9F, 0})},
                                          {block(Vec3(1), {5, 0, 0})}};
    const AssetPtr by_area = must(Asset::from_pieces(pieces));
    ASSERT_EQ(by_area->graph()->bond_count(), 1U);
    EXPECT_NEAR(by_area->graph()->bond(0).area, 0.75, 1e-5);
    EXPECT_NEAR(by_area->graph()->piece(1).mass, 600, 0.01);
    EXPECT_TRUE(must(Wreck::create({by_area})).structure().is_anchor(0));
    EXPECT_EQ(must(Asset::from_pieces(pieces, {.bond_search = {BondsBy::bounding_box}}))->graph()->bond_count(), 2U);
}

TEST(Asset, FiltersBonds) {
    const auto gripping = [](const BondFilter& filter) {
        const auto asset = must(Asset::shatter(box_mesh({20, 5, 1}), grid(10, 10, 1), {.bond_filter = filter}));
        return std::ranges::count(asset->data().graph.roles, Grip::breakable, &BondRole::grip);
    };
    EXPECT_EQ(gripping({}), 180);
    EXPECT_EQ(gripping({.least_area = 1}), 90);
    EXPECT_EQ(gripping({.least_size = 1.1F}), 0);
    EXPECT_NEAR(gripping({.keep_percent = 30}), 54, 15);
}

TEST(Asset, TakesMaterialsFromNodesAndRenderMaterials) {
    Mesh house = block({2, 2, 2}, {0, 1, 0});
    Mesh roof = block({3, 0.5F, 3}, {0, 2.25F, 0});
    roof.groups.assign(roof.triangles.size(), 1);
    roof.materials.assign(roof.triangles.size(), 4);
    append(house, roof);
    const Material wood = must(built_in_material("wood"));
    for (const MaterialRule& rule : {MaterialRule{4, {}, wood, 9}, MaterialRule{{}, 1, wood, 9}}) {
        const AssetPtr asset = must(Asset::shatter(house, grid(6, 5, 6), {must(built_in_material("brick")), {rule}}));
        for (std::uint32_t i = 0; i < asset->piece_count(); ++i) {
            const GraphPiece& piece = asset->graph()->piece(i);
            if (piece.center.y > 1 && piece.center.y < 2) continue;
            const bool of_roof = piece.center.y > 2;
            EXPECT_NEAR(piece.mass / piece.volume, of_roof ? 600 : 1900, 1);
            EXPECT_EQ(std::ranges::count(asset->data().pieces[i].mesh.materials, 9) > 0, of_roof);
        }
    }
}

TEST(Asset, MergesItsPiecesIntoOneBatchAMaterial) {
    const AssetPtr asset = slab({3, 1, 1}, grid(3, 1, 1));
    const MergedMesh merged = asset->merged();
    ASSERT_EQ(merged.batches.size(), 2U);
    EXPECT_EQ(merged.batches[0].count + merged.batches[1].count, merged.mesh.triangles.size());
    for (std::size_t i = 0; i < merged.pieces.size(); ++i) {
        EXPECT_TRUE(asset->piece_bounds()[merged.pieces[i]].grown(1e-5F).contains(merged.mesh.positions[i]));
    }
    Wreck wreck = must(Wreck::create({asset}));
    EXPECT_EQ(wreck.merged().batches.size(), 1U);
    ASSERT_TRUE(ok(wreck.structure().remove_piece(0)));
    EXPECT_EQ(wreck.merged().batches.size(), 2U);
}

TEST(Wreck, NamesAnAnchorThatTouchesNothing) {
    const AssetPtr asset = slab(Vec3(1), {.pieces = 8});
    EXPECT_TRUE(fails_with(Wreck::create({asset, {{Vec3(5), Vec3(6)}}}), "touches nothing"));
    EXPECT_TRUE(fails_with(Wreck::create({asset, {{Vec3(1), Vec3(0)}}}), "lower one first"));
    EXPECT_TRUE(fails_with(Wreck::create({}), "needs an asset"));
}

float peak_stress(const Wreck& wreck, float BondStress::* kind) {
    float peak = 0;
    for (std::uint32_t bond = 0; bond < wreck.structure().graph().bond_count(); ++bond) {
        peak = std::max(peak, wreck.structure().stress()->stress(bond).*kind);
    }
    return peak;
}

TEST(Wreck, HasTheStressOfBeamTheory) {
    constexpr float weight = 2400 * 9.81F;
    for (const std::uint32_t across : {1, 2, 4}) {
        const AssetPtr beam = slab({2.2F, 0.4F, 0.4F}, grid(11, across, across));
        const Wreck wreck = must(Wreck::create({beam, {{{-2, -1, -1}, {-1, 1, 1}}}, true}));
        const float ratio = peak_stress(wreck, &BondStress::tension) / (3 * weight * 2 * 2 / 0.4F);
        EXPECT_NEAR(ratio, 1, 0.1) << across << " pieces across";
        RecordProperty("across_" + std::to_string(across), std::to_string(ratio));
    }
    const Wreck column = must(Wreck::create({slab({1, 10, 1}, grid(2, 10, 2)), {footing}, true}));
    const float ratio = peak_stress(column, &BondStress::compression) / (weight * 9);
    EXPECT_NEAR(ratio, 1, 0.01);
    RecordProperty("column", std::to_string(ratio));
}

TEST(Wreck, IsHarmedOnlyAboveItsSolidity) {
    Wreck wreck = must(Wreck::create({.asset = slab({2, 2, 0.2F}, {.pieces = 50}), .solidity = 2}));
    EXPECT_EQ(must(wreck.collide({.speed = 7.9F, .mass = 50})).blow.energy_spent, 0);
    EXPECT_NEAR(must(wreck.collide({.speed = 8.5F, .mass = 10})).blow.energy_spent, 10 * 8.5 * 0.5 / 2, 1e-3);
    EXPECT_TRUE(fails_with(wreck.collide({.speed = NAN}), "speed"));
}

TEST(Wreck, ShattersAPieceAgainToItsDepth) {
    const WreckDef def{.asset = slab({2, 2, 0.4F}, {.pieces = 6}), .refracture = {2, 6}};
    Wreck wreck = must(Wreck::create(def));
    const Vec3 point(0.2F, 1, 0.2F);
    const std::uint32_t first = wreck.piece_at(point);
    ASSERT_TRUE(ok(wreck.strike({first, point, 2000})));
    ASSERT_EQ(wreck.cuts().size(), 2U);
    EXPECT_EQ(wreck.depth_of(wreck.heir_of(first, point)), 2U);
    EXPECT_NEAR(wreck.mass_of(live_pieces(wreck)).volume, 1.6, 1e-4);
    wreck.structure().update();
    const Structure& structure = wreck.structure();
    EXPECT_GT(wreck.mass_of(structure.pieces_of(0)).volume, 1.3) << "the parts must hold on to the neighbours";

    Archive written;
    written(wreck);
    Wreck again = must(Wreck::create(def));
    Archive reader(written.written());
    reader(again);
    ASSERT_TRUE(reader.ok());
    ASSERT_EQ(live_pieces(again), live_pieces(wreck));
    for (const std::uint32_t piece : live_pieces(wreck)) EXPECT_EQ(again.piece(piece), wreck.piece(piece));
}

TEST(Blade, PartsAWreckExactlyAlongItsPlane) {
    Wreck wreck = must(Wreck::create({slab({1, 2, 1}, {.pieces = 30})}));
    const Blade blade{{0, 0.5F, 0}, {0.2F, 1, 0.1F}};
    ASSERT_TRUE(ok(wreck.slice(std::array{0U}, blade)));
    Structure& structure = wreck.structure();
    ASSERT_EQ(structure.update().splits.size(), 1U);
    const std::uint32_t foot = structure.island_of(wreck.piece_at({0, 0.1F, 0}));
    EXPECT_NEAR(wreck.mass_of(structure.pieces_of(foot)).volume, 0.5, 1e-3);
}

TEST(Blade, CutsOnlyWhatItSweeps) {
    Wreck wreck = must(Wreck::create({slab({4, 2, 0.4F}, grid(8, 2, 1))}));
    const Blade half = must(swept_blade({-3, 0.5F, -1}, {-0.1F, 0.5F, -1}, {-3, 0.5F, 1}, {-0.1F, 0.5F, 1}));
    ASSERT_TRUE(ok(wreck.slice(std::array{0U}, half)));
    EXPECT_EQ(wreck.cuts().size(), 4U);
    EXPECT_TRUE(wreck.structure().update().splits.empty());
    EXPECT_TRUE(fails_with(wreck.slice(std::array{0U}, {Vec3(0), Vec3(0)}), "normal"));
}

}  // namespace
}  // namespace sunder

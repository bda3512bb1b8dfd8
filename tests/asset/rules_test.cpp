#include "sunder/asset/cooked.h"
#include "sunder/asset/presets.h"
#include "sunder/asset/wreck.h"
#include "sunder/mesh/polygon.h"
#include "support/kits.h"
#include "support/mesh_checks.h"
#include "support/results.h"

#include <algorithm>

namespace sunder {
namespace {

using namespace test;

enum Label : std::uint8_t { wall_label, beam_label, girder_label, lamp_label, window_label };

/// A wall with a window in it, a beam on it, a girder beside it and a lamp in front of it.
Mesh front_of_a_house() {
    Mesh mesh =
        must(extrude({{{-2, 0}, {2, 0}, {2, 2}, {-2, 2}}, {{{-0.5, 0.5}, {0.5, 0.5}, {0.5, 1.5}, {-0.5, 1.5}}}}, 0.2F));
    mesh.groups.clear();
    add_box(mesh, {4, 0.2F, 0.2F}, {{0, 2.1F, 0}}, beam_label);
    add_box(mesh, {0.2F, 2, 0.2F}, {{2.1F, 1, 0}}, girder_label);
    add_box(mesh, Vec3(0.1F), {{-1.5F, 1.5F, 0.2F}}, lamp_label);
    add_box(mesh, {1, 1, 0.01F}, {{0, 1, 0}}, window_label);
    return mesh;
}

AssetDef house_rules() {
    return {
        .material = must(built_in_material("brick")),
        .material_rules = {{.group = beam_label, .material = must(built_in_material("wood"))}},
        .part_rules = {{.group = beam_label, .pattern = Pattern::splinters, .piece_size = 0.2F, .jagged = 0.5F},
                       {.group = girder_label, .role = PartRole::unbreakable},
                       {.group = lamp_label, .role = PartRole::decoration},
                       {.render_material = window_label, .role = PartRole::glass, .glazing = {.thickness = 0.006F}}}};
}

std::size_t count_label(const Mesh& mesh, std::uint16_t label) {
    return static_cast<std::size_t>(std::ranges::count(mesh.groups, label));
}

TEST(PartRules, GiveEachPartItsOwnWayToBreak) {
    const AssetPtr asset = must(Asset::shatter(front_of_a_house(), {.pieces = 30}, house_rules()));
    const AssetData& data = asset->data();
    EXPECT_NEAR(asset->volume(), 1.4 + 0.16 + 0.08, 1e-5);
    EXPECT_EQ(count_islands(data.pieces.size(), data.graph.bonds), 1U);

    double wood = 0;
    std::size_t splinters = 0;
    std::size_t lamps = 0;
    for (const Piece& piece : data.pieces) {
        const bool is_wood = std::abs(piece.mass / piece.volume - 600) < 1;
        wood += is_wood ? piece.volume : 0;
        splinters += is_wood ? 1 : 0;
        EXPECT_EQ(count_label(piece.mesh, lamp_label) + count_label(piece.mesh, window_label), 0U);
        if (piece.detail.empty()) continue;
        lamps += count_label(piece.detail, lamp_label);
        EXPECT_LT(glm::distance(piece.center, DVec3(-1.5, 1.5, 0)), 0.7);
    }
    EXPECT_NEAR(wood, 0.16, 1e-5);
    EXPECT_EQ(splinters, 20U);
    EXPECT_EQ(lamps, 12U);
    EXPECT_NEAR(static_cast<double>(data.pieces.size()), 30 + 20 + 1, 3);

    ASSERT_EQ(data.panes.size(), 1U);
    EXPECT_NEAR(volume_of(data.panes[0].surface), 0.01, 1e-6);
    EXPECT_TRUE(asset->piece_bounds()[data.panes[0].piece].grown(0.01F).overlaps(bounds(data.panes[0].surface)));
    EXPECT_EQ(count_label(data.whole, window_label), 0U);
    EXPECT_EQ(count_label(data.whole, lamp_label), 12U);

    ASSERT_EQ(data.unbreakable.size(), 1U);
    EXPECT_NEAR(data.pieces[data.unbreakable[0]].volume, 0.08, 1e-6);
    Wreck wreck = must(Wreck::create({.asset = asset, .refracture = {1, 6}}));
    EXPECT_TRUE(fails_with(wreck.cut({.piece = data.unbreakable[0]}), "unbreakable"));
    ASSERT_TRUE(ok(wreck.strike({.piece = data.unbreakable[0], .point = {2.1F, 1, 0}, .energy = 1e6F})));
    EXPECT_TRUE(wreck.cuts().empty());
}

TEST(PartRules, AreCooked) {
    AssetDef def = house_rules();
    def.cut.jagged = 0.5F;
    const AssetPtr asset = must(Asset::shatter(front_of_a_house(), {.pieces = 10}, def));
    const AssetPtr loaded = must(load_cooked(must(cook(*asset))));
    EXPECT_EQ(loaded->fingerprint(), asset->fingerprint());
    EXPECT_EQ(loaded->data().unbreakable, asset->data().unbreakable);
    EXPECT_EQ(loaded->data().cut.jagged, 0.5F);
    EXPECT_EQ(loaded->data().gap, asset->data().gap);
    ASSERT_EQ(loaded->data().panes.size(), 1U);
    EXPECT_TRUE(loaded->data().panes[0].surface == asset->data().panes[0].surface);
    EXPECT_EQ(loaded->data().panes[0].glazing.thickness, 0.006F);
}

TEST(PartRules, GlassThatIsAFaceOfAShellLeavesAnOpening) {
    Mesh room = box_mesh(Vec3(2));
    room.materials.assign(12, 0);
    for (std::size_t t = 0; t < 12; ++t) room.materials[t] = room.normals[room.triangles[t][0]].z > 0.5F ? 1 : 0;
    const AssetPtr asset =
        must(Asset::shatter(room, {.pieces = 1}, {.part_rules = {{.render_material = 1, .role = PartRole::glass}}}));
    ASSERT_EQ(asset->data().panes.size(), 1U);
    const Piece& walls = asset->data().pieces[0];
    for (const double z : {0.0, 0.99}) EXPECT_NEAR(winding_number(walls.mesh, DVec3(0, 0, z) - walls.center), 0, 1e-3);
}

TEST(PartRules, DivideAShellOnlyWhereEachShareIsASolid) {
    Mesh post = lathe_mesh(std::vector<Vec2>{{0, 0}, {1, 0}, {1, 2}, {1, 3}, {0, 3}}, 8);
    const auto unbreakable_share = [&](auto is_chosen) {
        post.materials.clear();
        for (const Triangle& t : post.triangles)
            post.materials.push_back(
                is_chosen((post.positions[t[0]] + post.positions[t[1]] + post.positions[t[2]]) / 3.0F) ? 1 : 0);
        const AssetPtr asset = must(Asset::shatter(
            post, {.pieces = 5}, {.part_rules = {{.render_material = 1, .role = PartRole::unbreakable}}}));
        EXPECT_NEAR(asset->volume(), volume_of(post), 1e-4);
        return asset->data().unbreakable.empty()
                   ? 0
                   : asset->data().pieces[asset->data().unbreakable[0]].volume / asset->volume();
    };
    EXPECT_NEAR(unbreakable_share([](const Vec3& middle) { return middle.y > 2; }), 1 / 3.0, 1e-4);
    EXPECT_EQ(unbreakable_share([](const Vec3& middle) { return middle.y > 2.99F; }), 0);
}

TEST(PartRules, SayWhatIsWrong) {
    const auto made_with = [](const PartRule& rule) {
        return Asset::shatter(box_mesh(Vec3(1)), {}, {.part_rules = {rule}});
    };
    EXPECT_TRUE(fails_with(made_with({.role = PartRole::glass}), "nothing solid"));
    EXPECT_TRUE(fails_with(made_with({.piece_size = -1}), "part rule 0"));
    EXPECT_TRUE(fails_with(made_with({.piece_size = 1e-4F}), "too many"));
    EXPECT_TRUE(fails_with(Asset::from_pieces(std::vector<PrecutPiece>{{box_mesh(Vec3(1))}}, {.split = Split::parts}),
                           "already cut"));
}

TEST(NearBonds, FollowTheGapAndOutlastASecondCut) {
    Mesh mesh;
    add_box(mesh, {4, 2, 0.2F}, {});
    add_box(mesh, {1, 0.5F, 0.1F}, {{1, 0, 0.25F}});
    const auto bonds_within = [&](float gap) {
        return must(Asset::shatter(mesh, {.pieces = 1}, {.bond_search = {.gap = gap}}))->graph()->bond_count();
    };
    EXPECT_EQ(bonds_within(0), 0U);
    EXPECT_EQ(bonds_within(0.09F), 0U);
    EXPECT_EQ(bonds_within(0.11F), 1U);

    // Pegs stand just clear of the floor of a tray, so they ride as lumps of its one piece.
    Mesh tray = must(extrude({{{0, 0}, {3, 0}, {3, 1}, {2.9, 1}, {2.9, 0.1}, {0, 0.1}}}, 1));
    for (int i = 0; i < 8; ++i) add_box(tray, Vec3(0.1F), {{0.3F * static_cast<float>(i + 1), 0.151F, 0}});
    Wreck wreck = must(Wreck::create({must(Asset::shatter(tray, {.pieces = 1}))}));
    ASSERT_EQ(wreck.piece_count(), 3U);
    const std::uint32_t host = wreck.piece_at({2.95F, 0.5F, 0});
    ASSERT_GT(must(wreck.cut({.piece = host, .point = {2.9F, 0.5F, 0}, .parts = 4})), 6U);
    std::vector<Bond> bonds = wreck.structure().graph().def().bonds;
    std::erase_if(bonds, [&](const Bond& bond) { return bond.a == host || bond.b == host; });
    EXPECT_EQ(count_islands(wreck.piece_count(), bonds), 2U) << "the piece that was cut, and all the rest";
}

TEST(JaggedAsset, HasTheHullsOfStraightCracks) {
    const AssetPtr plain = must(Asset::shatter(box_mesh({3, 2, 0.3F}), {.pieces = 20}));
    const AssetPtr jagged = must(Asset::shatter(box_mesh({3, 2, 0.3F}), {.pieces = 20}, {.cut = {.jagged = 1}}));
    for (std::uint32_t i = 0; i < 20; ++i) {
        const Piece& before = plain->data().pieces[i];
        const Piece& after = jagged->data().pieces[i];
        ASSERT_EQ(after.hulls.size(), 1U);
        EXPECT_LT(glm::distance(after.center + DVec3(after.hulls[0].points[0]),
                                before.center + DVec3(before.hulls[0].points[0])),
                  1e-5);
    }
}

TEST(Presets, EachMakesAnAssetInOneIsland) {
    const Mesh mesh = box_mesh({1, 0.8F, 0.6F});
    for (const std::string& name : preset_names()) {
        SCOPED_TRACE(name);
        PatternDef pattern;
        AssetDef def;
        ASSERT_TRUE(ok(apply_preset(must(preset_named(name)), bounds(mesh), pattern, def)));
        pattern.pieces = 12;
        const AssetPtr asset = must(Asset::shatter(mesh, pattern, def));
        const Vec3 hollow = def.repair.hollow > 0 ? Vec3(1, 0.8F, 0.6F) - 2 * def.repair.hollow : Vec3(0);
        EXPECT_NEAR(asset->volume() / (0.48 - hollow.x * hollow.y * hollow.z), 1, 0.05);
        EXPECT_EQ(count_islands(asset->piece_count(), asset->data().graph.bonds), 1U);
    }
}

}  // namespace
}  // namespace sunder

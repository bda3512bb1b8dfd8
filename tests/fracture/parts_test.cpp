#include "solids.h"
#include "sunder/fracture/presets.h"
#include "support/kits.h"

#include <algorithm>
#include <set>

namespace sunder {
namespace {

using namespace test;

std::set<std::uint16_t> labels_of(const Piece& piece) {
    std::set<std::uint16_t> labels(piece.mesh.groups.begin(), piece.mesh.groups.end());
    labels.erase(cut_group);
    return labels;
}

double least_over_mean(const Fragments& fragments) {
    return std::ranges::min(fragments.pieces, {}, &Piece::volume).volume *
           static_cast<double>(fragments.pieces.size()) / total_volume(fragments.pieces);
}

TEST(NearParts, AreBondedOverTheFacesThatTheyShare) {
    const auto with_sign_at = [](float gap, const Quat& rotation = no_rotation) {
        Mesh mesh;
        add_box(mesh, {4, 2, 0.2F}, {});
        add_box(mesh, {1, 0.5F, 0.1F}, {{1, 0, 0.15F + gap}, rotation});
        return must(shatter(solid_of(mesh), {.pieces = 1}));
    };
    for (const float gap : {0.0005F, 0.02F}) {
        const Fragments near = with_sign_at(gap);
        ASSERT_EQ(near.bonds.size(), 1U);
        EXPECT_NEAR(near.bonds[0].area, 0.5, 1e-4);
        EXPECT_NEAR(near.bonds[0].center.x, 1, 1e-4);
        EXPECT_NEAR(std::abs(near.bonds[0].normal.z), 1, 1e-4);
    }
    EXPECT_EQ(with_sign_at(0.35F, axis_angle({0, 1, 0}, 0.8F)).bonds.size(), 1U) << "by an edge";
    EXPECT_TRUE(with_sign_at(0.2F).bonds.empty());
}

TEST(Crumbs, RideOnANeighbourAndLeaveItOneClosedLump) {
    // Cells cut the teeth of a comb into many islands.
    Polygon comb{{{0, 0}, {8, 0}}};
    for (int tooth = 39; tooth >= 0; --tooth) {
        const double x = 0.2 * tooth;
        comb.outline.insert(comb.outline.end(), {{x + 0.2, 3}, {x + 0.1, 3}, {x + 0.1, 0.1}, {x, 0.1}});
    }
    const Mesh mesh = must(extrude(comb, 0.1F));
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const CutDef cut{.roughness = seed % 3 == 1 ? 0.5F : 0, .jagged = seed % 3 == 2 ? 1.0F : 0};
        const Fragments fragments = must(shatter(solid_of(mesh), {.pieces = 30, .seed = seed}, cut));
        EXPECT_LE(fragments.pieces.size(), 40U);
        EXPECT_GE(fragments.pieces.size(), 30U);
        EXPECT_GT(least_over_mean(fragments), 1e-3);
        EXPECT_TRUE(are_sound(fragments, volume_of(mesh)));
        EXPECT_EQ(count_islands(fragments), 1U);
        for (const Piece& piece : fragments.pieces) ASSERT_TRUE(ok(Solid::prepare(piece)));
    }
}

TEST(Crumbs, ThatStandClearAreCarriedWithTheirMass) {
    Mesh mesh = box_mesh(Vec3(1));
    add_box(mesh, Vec3(0.02F), {{0.515F, 0.3F, 0.3F}});
    add_box(mesh, Vec3(0.02F), {{-0.3F, 0.8F, -0.3F}});
    const Fragments fragments = must(shatter(solid_of(mesh), {.kind = Pattern::grid, .counts = {2, 2, 2}}));
    ASSERT_EQ(fragments.pieces.size(), 8U);
    EXPECT_NEAR(total_volume(fragments.pieces), 1 + 2 * 8e-6, 1e-6);
    for (const Piece& piece : fragments.pieces) {
        const bool bears = piece.center.y > 0 && piece.center.x * piece.center.z > 0;
        EXPECT_EQ(piece.detail.triangles.size(), bears ? 12U : 0U);
    }
}

TEST(Crumbs, ThatWereAskedForStay) {
    const PatternDef own{.sites = {{0, 0, 0}, {0.98, 0.98, 0.98}}};
    EXPECT_EQ(must(shatter(solid_of(box_mesh(Vec3(1))), own)).pieces.size(), 2U);
}

TEST(SplitParts, BricksThatTouchCornerForCornerComeAwayWhole) {
    Mesh wall;
    for (int i = 0; i < 12; ++i) add_box(wall, {0.5F, 0.25F, 0.25F}, {Vec3(0.5F * (i % 4), 0.25F * (i >> 2), 0)});
    const Fragments fragments = must(shatter_parts(wall, {.pieces = 1}));
    ASSERT_EQ(fragments.pieces.size(), 12U);
    EXPECT_TRUE(are_sound(fragments, 12 / 32.0));
    for (const Piece& piece : fragments.pieces) EXPECT_NEAR(piece.volume, 1 / 32.0, 1e-7);
    ASSERT_EQ(fragments.bonds.size(), 3 * 3 + 4 * 2U);
    for (const Bond& bond : fragments.bonds)
        EXPECT_NEAR(bond.area, std::abs(bond.normal.x) > 0.5 ? 0.0625 : 0.125, 1e-5);
}

TEST(SplitParts, PlanksThatOverlapStayApartAreBondedAndWeighOnce) {
    Mesh cross;
    add_box(cross, {2, 0.2F, 0.1F}, {}, 0);
    add_box(cross, {0.2F, 1, 0.1F}, {{0, 0, 0.05F}}, 1);
    const Fragments fragments = must(shatter_parts(cross, {.pieces = 1}));
    ASSERT_EQ(fragments.pieces.size(), 2U);
    EXPECT_TRUE(are_sound(fragments, 0.06));
    EXPECT_NEAR(fragments.pieces[0].mass + fragments.pieces[1].mass, 58, 0.05);
    ASSERT_EQ(fragments.bonds.size(), 1U);
    EXPECT_NEAR(fragments.bonds[0].area, 0.04, 0.02);
}

TEST(SplitParts, EachPlankSplintersAlongItsOwnLengthWithTheGrain) {
    const std::array rotations{no_rotation, from_euler({0.3F, 1.1F, 0.7F}), from_euler({1, 0, 2})};
    Mesh planks;
    for (std::uint16_t i = 0; i < 3; ++i) add_box(planks, {2, 0.3F, 0.1F}, {{0, 0, 3.0F * i}, rotations[i]}, i);
    ThreadPool pool(3);
    const Fragments fragments = must(shatter_parts(planks, {.pieces = 24}, {}, {}, &pool));
    EXPECT_TRUE(fragments == must(shatter_parts(planks, {.pieces = 24})));
    ASSERT_EQ(fragments.pieces.size(), 24U);
    EXPECT_TRUE(are_sound(fragments, 0.18));

    std::array<Vec3, 3> extents{};
    for (const Piece& piece : fragments.pieces) {
        ASSERT_EQ(labels_of(piece).size(), 1U);
        const std::uint16_t plank = *labels_of(piece).begin();
        Mesh mesh = piece.mesh;
        transform(mesh, to_matrix(inverse(Pose{.rotation = rotations[plank]})));
        extents[plank] += bounds(mesh).size();
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
            const auto [a, b, c] = mesh.triangles[t];
            if (mesh.group_of(t) != cut_group || std::abs(mesh.normals[a].x) > 0.2F) continue;
            EXPECT_NEAR(std::abs(mesh.uv_sets[0][b].y - mesh.uv_sets[0][a].y),
                        std::abs(mesh.positions[b].x - mesh.positions[a].x), 0.04);
        }
    }
    for (const Vec3& extent : extents) EXPECT_GT(extent.x, 3.5F * extent.y);
}

TEST(SplitParts, ACavityStaysInItsShellAndASheetIsCarried) {
    Mesh mesh = hollow_cube();
    append(mesh, {.positions = {{0, 0, 1.01F}, {0.5F, 0, 1.01F}, {0, 0.5F, 1.01F}}, .triangles = {{0, 1, 2}}});
    const Fragments fragments = must(shatter_parts(mesh, {.pieces = 1}));
    ASSERT_EQ(fragments.pieces.size(), 1U);
    EXPECT_NEAR(fragments.pieces[0].volume, 7, 1e-5);
    EXPECT_EQ(fragments.pieces[0].detail.triangles.size(), 1U);
    EXPECT_TRUE(fails_with(shatter_parts(fragments.pieces[0].detail, {}), "no volume"));
    EXPECT_TRUE(fails_with(shatter_parts(mesh, {.pieces = 0}), "at least 1"));
}

TEST(Presets, MakeABlockACrateOfBoards) {
    const PresetSettings crate = must(preset_settings(must(preset_named("crate")), 3));
    const Fragments boards =
        must(shatter_parts(box_mesh(Vec3(1)), {.kind = crate.kind, .pieces = 30}, {.hollow = crate.hollow}));
    const double inside = 1 - 2 * crate.hollow;
    EXPECT_NEAR(total_volume(boards.pieces), 1 - inside * inside * inside, 0.003);
    EXPECT_EQ(boards.pieces.size(), 30U);
    EXPECT_EQ(count_islands(boards), 1U);
    for (const Piece& board : boards.pieces) {
        const Vec3 size = bounds(board.mesh).size();
        std::array sides{size.x, size.y, size.z};
        std::ranges::sort(sides);
        EXPECT_LT(sides[0], 0.03);
        EXPECT_LT(sides[1], 0.3);
        EXPECT_GT(sides[2], 0.99);
    }
    EXPECT_TRUE(fails_with(preset_named("crates"), "did you mean \"crate\""));
}

}  // namespace
}  // namespace sunder

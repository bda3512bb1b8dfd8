// Panes that follow a surface, judged by the volumes and places that geometry gives.
#include "core/random.h"
#include "sunder/glass/blows.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/primitives.h"
#include "support/glassware.h"
#include "support/mesh_checks.h"
#include "support/results.h"
#include "support/sweeps.h"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

constexpr std::array all_kinds{GlassKind::web, GlassKind::annealed, GlassKind::tempered, GlassKind::laminated};

Glass glass_of(Mesh surface, GlassKind kind = GlassKind::annealed) {
    return must(Glass::create({.kind = kind, .surface = shared(std::move(surface))}));
}

GlassHit shot_at(const Vec3& point, std::uint32_t seed = 1) {
    return {.point = Vec2(point), .direction = -point, .speed = 350, .seed = seed, .z = point.z};
}

double whole_volume(const Glass& glass) {
    return glass.area() * glass.def().thickness;
}

/// The volume inside the meshes of all the shards, each of which must be closed and hold what it claims to.
double volume_in_shards(const Glass& glass) {
    double total = 0;
    for (std::uint32_t id = 0; id < glass.shards().size(); ++id) {
        if (glass.shards()[id].state == ShardState::broken) continue;
        const Piece piece = must(glass.piece(id));
        EXPECT_TRUE(is_closed(piece.mesh)) << "shard " << id;
        EXPECT_FALSE(piece.hulls.empty());
        EXPECT_NEAR(volume_of(piece.mesh), piece.volume, 0.01 * piece.volume + 1e-5 * whole_volume(glass));
        total += volume_of(piece.mesh);
    }
    return total;
}

/// As files come: every triangle with vertices of its own, a little off; some turned over, doubled or collapsed.
Mesh dirtied(const Mesh& clean, Random& random) {
    Mesh mesh;
    for (const Triangle& t : clean.triangles) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const std::uint32_t v : t) mesh.positions.push_back(clean.positions[v] + Vec3(random.in_ball() * 1e-7));
        const std::uint32_t fault = random.below(10);
        mesh.triangles.push_back(fault == 0 ? Triangle{first, first + 2, first + 1}
                                            : Triangle{first, first + 1, first + 2});
        if (fault == 1) mesh.triangles.push_back({first, first + 1, first + 2});
        if (fault == 2) mesh.triangles.push_back({first, first, first + 2});
    }
    return mesh;
}

Mesh random_surface(Random& random) {
    const std::uint32_t segments = 4 * (2 + random.below(4));
    const std::array shapes{dome(random.between(0.1F, 0.6F), segments),
                            bottle(3 + random.below(12)),
                            sphere_mesh(0.15F, segments),
                            torus_mesh(0.2F, 0.07F, segments, 6),
                            box_mesh({0.3F, 0.4F, 0.25F}),
                            box_mesh({0.8F, 0.5F, 0.01F}),
                            spun({{0.4F, 0}, {0.1F, 0.1F}}, segments),
                            joined(dome(0.2F, 8), moved_by(bottle(6), {1, 0, 0}))};
    Mesh mesh = shapes[random.below(shapes.size())];
    if (random.below(3) == 0) mesh = dirtied(mesh, random);
    if (random.below(3) == 0)
        transform(mesh, to_matrix(Pose{Vec3(random.in_ball() * 3.0), axis_angle(Vec3(random.direction()), 1)}));
    return mesh;
}

TEST(CurvedGlass, SeededSurfacesBreakIntoClosedShardsThatKeepTheirVolumeAndSurviveASave) {
    for (std::uint64_t seed = 0; seed < setting("SUNDER_GLASS_CASES", 320) / 20 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh surface = random_surface(random);
        Glass glass = glass_of(surface, all_kinds[seed % 4]);
        const auto random_hit = [&] {
            const Triangle& t = surface.triangles[random.below(static_cast<std::uint32_t>(surface.triangles.size()))];
            // Often right on a corner or an edge.
            const Vec3 on_edge = glm::mix(surface.positions[t[0]], surface.positions[t[1]], random.below(3) / 3.0F);
            return shot_at(glm::mix(on_edge, surface.positions[t[2]], random.below(3) / 3.0F), seed);
        };
        EXPECT_GT(must(glass.hit(random_hit())).radial_cracks, 2U);
        EXPECT_GT(glass.shards().size(), 8U);
        Glass loaded = must(Glass::load({.kind = glass.def().kind, .surface = glass.def().surface}, glass.save()));
        const GlassHit second = random_hit();
        const GlassBreak result = must(glass.hit(second));
        must(loaded.hit(second));
        EXPECT_EQ(loaded.save(), glass.save());
        if (!result.released.empty()) must(glass.break_shard(result.released.back().id, second));
        EXPECT_NEAR(volume_in_shards(glass), whole_volume(glass), 1e-3 * whole_volume(glass));
        if (glass.held_area() > 0) {
            EXPECT_TRUE(is_closed(glass.remainder().mesh));
        }
    }
}

TEST(CurvedGlass, ADomeHoldsItsAreaTimesItsThicknessAndCracksFromTheHitInEveryKind) {
    const Mesh surface = dome(0.5F, 48);
    const Vec3 aim = 0.5F * glm::normalize(Vec3(0.3F, 0.6F, 0.7F));
    for (const GlassKind kind : all_kinds) {
        Glass glass = glass_of(surface, kind);
        EXPECT_EQ(glass.remainder().mesh.positions, surface.positions);
        const GlassBreak result = must(glass.crack(shot_at(aim)));
        EXPECT_LT(glm::distance(result.place(), aim), 0.002F);
        // The middle of a wall that grows inward has a radius of 0.498 m.
        EXPECT_NEAR(volume_in_shards(glass), 0.004 * surface_area(surface) * 0.996 * 0.996, 3e-6);
        std::uint32_t from_the_hit = 0;
        for (const Crack& crack : glass.cracks()) {
            const Vec3 from(crack.from, crack.from_z);
            EXPECT_NEAR(glm::length(from), 0.499, 0.0015);
            EXPECT_NEAR(crack.from_time * 1500, glm::distance(from, result.place()), 1e-4);
            from_the_hit += glm::distance(from, result.place()) < 3e-4F ? 1 : 0;
        }
        EXPECT_GE(from_the_hit, result.radial_cracks);
        EXPECT_GE(result.radial_cracks, 5U);
        for (const Vec3& position : glass.remainder().mesh.positions) ASSERT_NEAR(glm::length(position), 0.497, 0.0035);
        EXPECT_EQ(glass.dice_cracks().size() > 28'000, kind == GlassKind::tempered);
    }
}

TEST(CurvedGlass, AFlatSurfaceLosesAsMuchToThreeShotsAsAFlatPane) {
    const Mesh square{.positions = {{-0.3F, -0.3F, 0}, {0.3F, -0.3F, 0}, {0.3F, 0.3F, 0}, {-0.3F, 0.3F, 0}},
                      .triangles = {{0, 1, 2}, {0, 2, 3}}};
    std::array<double, 2> lost{};
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Glass glass =
            seed % 2 == 1 ? glass_of(square) : must(Glass::create({.kind = GlassKind::annealed, .size = {0.6F, 0.6F}}));
        Random random(seed / 2);
        for (int shot = 0; shot < 3; ++shot)
            must(glass.hit(shot_at(Vec3(random.in_ball()) * Vec3(0.28F, 0.28F, 0), seed)));
        lost[seed % 2] += glass.area() - glass.held_area();
    }
    EXPECT_NEAR(lost[1] / lost[0], 1, 0.2);
}

TEST(CurvedGlass, TwoSidedAndDirtyFilesGiveTheGlassOfACleanOne) {
    const Mesh clean = dome(0.3F);
    Random random(5);
    Mesh other_diagonals = turned_over(clean);
    transform(other_diagonals, to_matrix(Transform{.scale = {-1, 1, 1}}));
    for (const Mesh& mesh :
         {dirtied(clean, random), joined(turned_over(clean), clean), joined(clean, other_diagonals)}) {
        const Glass glass = glass_of(mesh);
        EXPECT_EQ(glass.shards().size(), 1U);
        EXPECT_NEAR(whole_volume(glass), whole_volume(glass_of(clean)), 1e-7);
    }
}

TEST(CurvedGlass, AWallThatWasModelledKeepsItsVolume) {
    const Mesh tumbler =
        spun({{0, 0}, {0.04F, 0}, {0.045F, 0.12F}, {0.042F, 0.12F}, {0.037F, 0.012F}, {0, 0.012F}}, 16);
    const Mesh globe = joined(sphere_mesh(0.2F, 16), turned_over(sphere_mesh(0.19F, 16)));
    const Mesh slab = box_mesh({1, 0.6F, 0.02F});
    for (const Mesh& mesh : {tumbler, globe, slab, turned_over(slab), box_mesh({0.3F, 0.3F, 0.05F})}) {
        Glass glass = glass_of(mesh);
        EXPECT_TRUE(glass.has_modelled_thickness());
        must(glass.crack(shot_at({0.01F, 0.06F, 0.2F})));
        EXPECT_NEAR(volume_in_shards(glass), std::abs(volume_of(mesh)), 1e-3 * std::abs(volume_of(mesh)));
    }
    EXPECT_NEAR(whole_volume(must(Glass::create({.surface = shared(slab), .modelled_thickness = false}))), 0.0024,
                1e-8);
    // A solid is the outside of a vessel, however slender.
    EXPECT_FALSE(glass_of(cylinder_mesh(0.02F, 1, 12)).has_modelled_thickness());
}

TEST(CurvedGlass, SeparateWindowsBreakEachByItself) {
    Glass glass = glass_of(joined(dome(0.3F), moved_by(dome(0.3F), {1, 0, 0})), GlassKind::tempered);
    EXPECT_TRUE(glass.is_whole());
    for (const ReleasedShard& shard : must(glass.hit(shot_at({1, 0.3F, 0}))).released)
        EXPECT_GT(shard.piece.center.x, 0.6);
    EXPECT_NEAR(glass.held_area(), glass.area() / 2, 1e-6);
    EXPECT_FALSE(glass.nearest({0, 1, 0}).cracked);
    EXPECT_FALSE(must(glass.hit(shot_at({1, 0.3F, 0}))).touched);

    Glass both = glass_of(*glass.def().surface, GlassKind::tempered);
    for (const ReleasedShard& shard : must(take_blast(both, {.center = {0.5F, 0.2F, 0}, .radius = 2})).released) {
        EXPECT_LT(both.shards()[shard.id].area, 0.05);
    }
    EXPECT_EQ(both.held_area(), 0);
}

TEST(CurvedGlass, ABottleLeavesOnlyItsFootAndDropsItsCork) {
    Glass glass = glass_of(joined(bottle(), moved_by(cylinder_mesh(0.012F, 0.04F, 6), {0, 0.3F, 0})));
    const GlassBreak result = must(glass.hit(shot_at({0, 0.12F, 0.04F})));
    EXPECT_GT(result.released.size(), 20U);
    EXPECT_EQ(bounds(result.remainder.mesh).min.y, 0);
    EXPECT_LT(bounds(result.remainder.mesh).max.y, 0.2F);
}

TEST(CurvedGlass, ShardsKeepTheModelsLooks) {
    Mesh surface = dome(0.3F);
    surface.uv_sets.emplace_back();
    for (const Vec3& position : surface.positions) surface.uv_sets[0].emplace_back(position.x, position.z);
    surface.materials.assign(surface.triangles.size(), 3);
    Glass glass = glass_of(surface);
    const Piece piece = must(glass.hit(shot_at({0.1F, 0.3F, 0}))).released.at(0).piece;
    for (std::size_t t = 0; t < piece.mesh.triangles.size(); ++t) {
        EXPECT_EQ(piece.mesh.materials[t], piece.mesh.groups[t] == edge_group ? glass_edge_material : 4);
        const std::uint32_t v = piece.mesh.triangles[t][0];
        if (piece.mesh.groups[t] != front_group) continue;
        EXPECT_NEAR(piece.mesh.uv_sets[0][v].x, piece.center.x + piece.mesh.positions[v].x, 1e-6);
    }
}

TEST(CurvedGlass, BadSurfacesAreRefused) {
    EXPECT_TRUE(fails_with(Glass::create({.surface = shared({})}), "no triangles"));
    const Mesh line{.positions = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, .triangles = {{0, 1, 2}}};
    EXPECT_TRUE(fails_with(Glass::create({.surface = shared(line)}), "with an area"));
    EXPECT_TRUE(fails_with(Glass::load({.surface = shared(dome(0.4F))}, glass_of(dome(0.3F)).save()), "another"));
}

}  // namespace
}  // namespace sunder::test

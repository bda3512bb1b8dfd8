#include "fracture/solids.h"

#include "sunder/mesh/attributes.h"
#include "support/sweeps.h"

#include <hwy/targets.h>

#include <iostream>

namespace sunder::test {
namespace {

constexpr Pattern all_patterns[] = {Pattern::uniform,   Pattern::impact, Pattern::clustered, Pattern::radial,
                                    Pattern::splinters, Pattern::slabs,  Pattern::grid,      Pattern::bricks};

TEST(Shatter, EveryPatternFillsEveryAwkwardSolid) {
    int number = 0;
    for (const Mesh& mesh : awkward_meshes()) {
        const Solid solid = solid_of(mesh);
        for (const Pattern kind : all_patterns) {
            for (const std::uint32_t pieces : {1, 2, 9, 60}) {
                SCOPED_TRACE(testing::Message() << "mesh " << number << ", " << name_of(kind) << ", " << pieces);
                const Fragments fragments = must(shatter(solid, {.kind = kind, .pieces = pieces, .seed = pieces}));
                ASSERT_TRUE(are_sound(fragments, volume_of(mesh)));
                ASSERT_TRUE(fill(fragments, mesh));
            }
        }
        ++number;
    }
}

TEST(Shatter, GivesAsManyPiecesOfAConvexSolidAsAskedFor) {
    const Solid cube = solid_of(box_mesh(Vec3(1)));
    for (const Pattern kind :
         {Pattern::uniform, Pattern::impact, Pattern::clustered, Pattern::splinters, Pattern::slabs, Pattern::grid}) {
        EXPECT_EQ(must(shatter(cube, {.kind = kind, .pieces = 64})).pieces.size(), 64) << name_of(kind);
    }
}

TEST(Shatter, PlacesSitesInsideThinWalls) {
    const std::vector<Vec2> wall{{1, 0}, {1.002F, 0}, {1.002F, 1}, {1, 1}};
    const Mesh tube = lathe_mesh(wall, 24);
    const Fragments fragments = must(shatter(solid_of(tube), {.pieces = 100}));
    EXPECT_GE(fragments.pieces.size(), 100);
    EXPECT_TRUE(are_sound(fragments, volume_of(tube)));
}

TEST(Shatter, GridCellsThatMeetTheMeshsFacesAreExactBoxes) {
    const Fragments fragments = must(shatter(solid_of(lattice()), {.kind = Pattern::grid, .counts = {5, 5, 1}}));
    ASSERT_TRUE(are_sound(fragments, 21));
    ASSERT_EQ(fragments.pieces.size(), 21);
    for (const Piece& piece : fragments.pieces) {
        EXPECT_NEAR(piece.volume, 1, 1e-5);
        EXPECT_NEAR(piece.mass, 1000, 0.01);
        EXPECT_NEAR(piece.inertia[0][0], 1000.0 / 6, 0.01);
        EXPECT_NEAR(piece.inertia[0][1], 0, 0.01);
    }
    ASSERT_EQ(fragments.bonds.size(), 24);
    for (const Bond& bond : fragments.bonds) {
        const Vec3 a(fragments.pieces[bond.a].center);
        const Vec3 b(fragments.pieces[bond.b].center);
        EXPECT_NEAR(bond.area, 1, 1e-5);
        EXPECT_NEAR(glm::distance(bond.center, (a + b) / 2.0F), 0, 1e-5);
        EXPECT_NEAR(glm::distance(bond.normal, b - a), 0, 1e-5);
        EXPECT_NEAR(bond.section[2][2], 1.0 / 12, 1e-5);
    }
}

TEST(Shatter, BondsCoverAllTheCutFaces) {
    for (const Mesh& mesh : awkward_meshes()) {
        const Fragments fragments = must(shatter(solid_of(mesh), {.pieces = 25, .seed = 3}));
        std::vector<double> bonded(fragments.pieces.size());
        for (const Bond& bond : fragments.bonds) {
            bonded[bond.a] += bond.area;
            bonded[bond.b] += bond.area;
        }
        for (std::size_t p = 0; p < bonded.size(); ++p) {
            const Mesh& piece = fragments.pieces[p].mesh;
            double cut = 0;
            for (std::size_t t = 0; t < piece.triangles.size(); ++t) {
                const auto [a, b, c] = corners_from(DVec3(0), piece, piece.triangles[t]);
                if (piece.groups[t] == cut_group) cut += glm::length(glm::cross(b - a, c - a)) / 2;
            }
            EXPECT_NEAR(bonded[p], cut, 1e-4);
        }
        EXPECT_TRUE(std::ranges::is_sorted(fragments.bonds, {}, [](const Bond& b) { return std::pair(b.a, b.b); }));
    }
}

TEST(Shatter, PatternsHaveTheirShapes) {
    const Solid wall = solid_of(box_mesh({4, 2, 0.25F}));
    const Fragments bricks = must(shatter(wall, {.kind = Pattern::bricks, .counts = {4, 4, 1}}));
    EXPECT_EQ(bricks.pieces.size(), 18);
    for (const Piece& brick : bricks.pieces) EXPECT_NEAR(bounds(brick.mesh).size().y, 0.5, 1e-3);

    const Solid cube = solid_of(box_mesh(Vec3(1)));
    Vec3 extent(0);
    for (const Piece& p :
         must(shatter(cube, {.kind = Pattern::splinters, .pieces = 200, .axis = DVec3(0, 0, 1)})).pieces) {
        extent += bounds(p.mesh).size();
    }
    EXPECT_GT(extent.z, 3.5 * extent.x);

    const DVec3 hit(0.5, 0.2, 0);
    int near_hit = 0;
    for (const Piece& p : must(shatter(cube, {.kind = Pattern::impact, .pieces = 200, .impact = hit})).pieces) {
        near_hit += glm::distance(p.center, hit) < 0.3 ? 1 : 0;
    }
    EXPECT_GT(near_hit, 80) << "a twentieth of the volume is that near";
}

TEST(Shatter, KeepsTheOutsideAndStylesTheCuts) {
    Mesh mesh = sphere_mesh(1, 12);
    recompute_tangents(mesh);
    mesh.uv_sets.emplace_back();
    for (const Vec3& p : mesh.positions) {
        mesh.uv_sets[1].emplace_back(p.x, p.z);
        mesh.colors.emplace_back(p.y, 0, 0, 1);
    }
    for (const Triangle& t : mesh.triangles)
        mesh.materials.push_back(mesh.positions[t[0]].y + mesh.positions[t[1]].y + mesh.positions[t[2]].y > 0 ? 1 : 2);

    for (const Piece& piece : must(shatter(solid_of(mesh), {.pieces = 20}, {.uv_scale = 2})).pieces) {
        const Mesh& m = piece.mesh;
        for (std::size_t t = 0; t < m.triangles.size(); ++t) {
            const auto [a, b, c] = corners_from(-piece.center, m, m.triangles[t]);
            const std::uint32_t first = m.triangles[t][0];
            if (m.groups[t] == cut_group) {
                EXPECT_EQ(m.materials[t], 3);
                const DVec3 area = glm::cross(b - a, c - a);
                EXPECT_NEAR(glm::dot(area, DVec3(m.normals[first])), glm::length(area), 1e-6);
                EXPECT_NEAR(glm::distance(m.uv_sets[0][first], m.uv_sets[0][m.triangles[t][1]]),
                            2 * glm::distance(a, b), 1e-5);
            } else {
                EXPECT_EQ(m.materials[t], a.y + b.y + c.y > 0 ? 1 : 2);
                EXPECT_NEAR(glm::distance(m.uv_sets[1][first], Vec2(a.x, a.z)), 0, 1e-5);
                EXPECT_NEAR(m.colors[first].x, a.y, 1e-5);
                EXPECT_GT(glm::dot(DVec3(m.normals[first]), glm::normalize(a)), 0.995);
            }
            EXPECT_NEAR(glm::length(Vec3(m.tangents[first])), 1, 1e-5);
        }
    }
}

TEST(Shatter, CopesWithAnySites) {
    const Mesh mesh = torus_mesh(1, 0.3F, 16, 8);
    const Solid solid = solid_of(mesh);
    std::vector<DVec3> sphere{{1, 0, 0}};
    Random random(1);
    while (sphere.size() < 300) sphere.push_back(sphere[0] + 0.4 * random.direction());
    const std::vector<std::vector<DVec3>> cases{
        {{50, 0, 0}},
        {{50, 0, 0}, {-50, 0, 1}, {1e8, 1e8, 0}},
        {{1, 0, 0}, {1, 0, 0}, {1 + 1e-13, 0, 0}, {1, 1e-8, 0}, {0, 0, 0}},
        sphere,
    };
    for (const std::vector<DVec3>& sites : cases) {
        const Fragments fragments = must(shatter(solid, {.sites = sites}));
        EXPECT_TRUE(are_sound(fragments, volume_of(mesh)));
        EXPECT_TRUE(fill(fragments, mesh));
    }
}

TEST(Shatter, WorksAtAnySizeAndPlace) {
    for (const Transform& place :
         {Transform{.scale = Vec3(1e-4F)}, Transform{.scale = Vec3(1e4F)}, Transform{{30000, 0, 1000}}}) {
        Mesh mesh = u_prism();
        transform(mesh, to_matrix(place));
        EXPECT_TRUE(are_sound(must(shatter(solid_of(mesh), {.pieces = 80})), volume_of(mesh)));
    }
}

TEST(Shatter, RoughFacesStillFit) {
    for (const Mesh& mesh : awkward_meshes()) {
        const Solid solid = solid_of(mesh);
        const Fragments flat = must(shatter(solid, {.pieces = 12}));
        const Fragments rough = must(shatter(solid, {.pieces = 12}, {.roughness = 1}));
        EXPECT_TRUE(are_sound(rough, volume_of(mesh)));
        EXPECT_TRUE(fill(rough, mesh, 300));
        ASSERT_EQ(rough.bonds, flat.bonds);
        EXPECT_GT(std::abs(rough.pieces[0].volume / flat.pieces[0].volume - 1), 1e-5);
    }
}

TEST(Shatter, GivesTheSameBitsForAnyThreadsAndVectors) {
    const Solid solid = solid_of(torus_mesh(1, 0.3F));
    const PatternDef pattern{.kind = Pattern::impact, .pieces = 150};
    const Fragments expected = must(shatter(solid, pattern));
    for (const std::uint32_t threads : {2, 5}) {
        ThreadPool pool(threads);
        EXPECT_TRUE(must(shatter(solid, pattern, {}, &pool)) == expected) << threads << " threads";
    }
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
        EXPECT_TRUE(must(shatter(solid, pattern)) == expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Shatter, NamesBadInput) {
    const Solid cube = solid_of(box_mesh(Vec3(1)));
    const double nan = std::nan("");
    EXPECT_TRUE(fails_with(shatter(cube, {.pieces = 0}), "at least 1"));
    EXPECT_TRUE(fails_with(shatter(cube, {.pieces = 1'000'000'000}), "limit"));
    EXPECT_TRUE(fails_with(shatter(cube, {.kind = Pattern::grid, .counts = {9000, 9000, 9000}}), "limit"));
    EXPECT_TRUE(fails_with(shatter(cube, {.impact = DVec3(nan)}), "impact"));
    EXPECT_TRUE(fails_with(shatter(cube, {.axis = DVec3(0)}), "axis"));
    EXPECT_TRUE(fails_with(shatter(cube, {.sites = {DVec3(nan)}}), "site"));
    EXPECT_TRUE(fails_with(shatter(cube, {}, {.density = 0}), "density"));
    EXPECT_TRUE(fails_with(pattern_named("radail"), "\"radial\""));
}

/// Cuts a piece of the last cut, again and again, with sites that often lie on a lattice or all but coincide.
/// SUNDER_FRACTURES sets how many cuts are made.
TEST(Shatter, PiecesOfPiecesStayClosed) {
    const std::uint64_t count = setting("SUNDER_FRACTURES", 1500);
    std::vector<Solid> starts;
    for (const Mesh& mesh : awkward_meshes()) starts.push_back(solid_of(mesh));

    Solid solid = starts[0];
    std::uint64_t fractures = 0;
    std::uint64_t refractures = 0;
    std::size_t pieces = 0;
    for (std::uint64_t seed = 0; fractures < count; ++seed) {
        Random random(seed);
        if (seed % 4 == 0) solid = starts[random.below(starts.size())];
        PatternDef pattern{
            .kind = all_patterns[random.below(8)], .pieces = 2 + random.below(10), .seed = random.bits()};
        const Aabb box = solid.bounds();
        const double jitter = std::pow(10.0, -random.between(3.0, 17.0));
        for (std::uint32_t i = 0; seed % 3 == 0 && i < pattern.pieces; ++i) {
            const DVec3 cell{random.below(5), random.below(5), random.below(5)};
            pattern.sites.push_back(DVec3(box.min) + DVec3(box.size()) * (cell / 4.0 + jitter * random.in_ball()));
        }
        const Fragments fragments = must(shatter(solid, pattern));
        // Cuts are placed to a millionth of the size, which counts for more in a thin solid.
        const double size = glm::length(box.size());
        ASSERT_TRUE(are_sound(fragments, solid.volume(), 1e-6 * size * size * size / solid.volume()))
            << "seed " << seed;
        solid = must(Solid::prepare(fragments.pieces[random.below(fragments.pieces.size())]));
        // Sites that coincide, or leave all of the solid to one of them, break nothing.
        if (fragments.pieces.size() == 1) continue;
        ++fractures;
        refractures += seed % 4 != 0 ? 1 : 0;
        pieces += fragments.pieces.size();
    }
    std::cout << fractures << " fractures, of which " << refractures << " of pieces, gave " << pieces << " pieces\n";
}

}  // namespace
}  // namespace sunder::test

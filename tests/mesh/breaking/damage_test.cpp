// Generated solids, damaged at random. Set SUNDER_LONG_TESTS for twenty times the rounds.
#include "judge.h"
#include "mesh/mesh_edits.h"
#include "sunder/mesh/mass.h"

#include <cstdlib>

namespace sunder::test {
namespace {

std::uint64_t rounds(std::uint64_t usual) {
    return std::getenv("SUNDER_LONG_TESTS") != nullptr ? 20 * usual : usual;
}

std::uint32_t any_triangle(const Mesh& mesh, Random& random) {
    return random.below(static_cast<std::uint32_t>(mesh.triangles.size()));
}

/// Positions and triangles alone, so that triangles may be added and taken freely.
Mesh any_solid(Random& random) {
    const std::array solids{box_mesh(Vec3(1)),
                            sphere_mesh(0.7F, 10),
                            cylinder_mesh(0.5F, 1, 8),
                            torus_mesh(1, 0.4F, 10, 6),
                            capsule_mesh(0.4F, 1, 8),
                            u_prism(),
                            lattice(),
                            hollow_cube()};
    const Mesh& solid = solids[random.below(solids.size())];
    return {.positions = solid.positions, .triangles = solid.triangles};
}

/// On a grid, where faces, edges and corners coincide; or anywhere.
void place(Mesh& mesh, bool on_grid, Random& random) {
    const Vec3 shift(random.in_ball());
    const Vec3 axis(random.direction());
    const Pose pose = on_grid ? Pose{glm::round(2.5F * shift) / 2.0F} : Pose{shift, axis_angle(axis, 1)};
    transform(mesh, to_matrix(pose));
}

Mesh heap_of_solids(bool on_grid, Random& random) {
    Mesh heap;
    for (std::uint32_t count = 2 + random.below(4); count > 0; --count) {
        Mesh solid = any_solid(random);
        place(solid, on_grid, random);
        append(heap, solid);
    }
    return heap;
}

void flip_some(Mesh& mesh, Random& random) {
    for (std::uint32_t count = random.below(4); count > 0; --count) {
        Triangle& t = mesh.triangles[any_triangle(mesh, random)];
        std::swap(t[1], t[2]);
    }
}

void double_some(Mesh& mesh, Random& random) {
    for (std::uint32_t count = random.below(4); count > 0; --count) {
        const Triangle t = mesh.triangles[any_triangle(mesh, random)];
        mesh.triangles.push_back(count == 3 ? Triangle{t[0], t[0], t[1]} : t);
    }
}

void punch_holes(Mesh& mesh, std::uint32_t count, Random& random) {
    for (; count > 0; --count) mesh.triangles.erase(mesh.triangles.begin() + any_triangle(mesh, random));
}

/// Parts every triangle from its neighbours.
void jitter(Mesh& mesh, double distance, Random& random) {
    for (Triangle& t : mesh.triangles) {
        for (std::uint32_t& corner : t) {
            corner = add_vertex_copy(mesh, corner);
            mesh.positions[corner] += Vec3(distance * random.in_ball());
        }
    }
}

testing::AssertionResult has_true_twins(const ClosedMesh& closed) {
    const auto tail = [&](std::size_t e) { return closed.mesh.positions[closed.mesh.triangles[e / 3][e % 3]]; };
    for (std::size_t edge = 0; edge < 3 * closed.mesh.triangles.size(); ++edge) {
        const std::size_t twin = closed.twins.at(edge);
        if (closed.twins.at(twin) != edge || twin / 3 == edge / 3 || tail(twin) != tail(edge / 3 * 3 + (edge + 1) % 3))
            return testing::AssertionFailure() << "half-edge " << edge << " has a false twin";
    }
    return testing::AssertionSuccess();
}

TEST(Damage, OneSolidIsRestored) {
    for (std::uint64_t seed = 0; seed < rounds(200); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Mesh mesh = any_solid(random);
        place(mesh, seed % 2 == 0, random);
        const double volume = volume_of(mesh);
        punch_holes(mesh, 1, random);
        flip_some(mesh, random);
        double_some(mesh, random);
        if (seed % 3 == 0) jitter(mesh, 2e-5, random);
        const Solid solid = solid_of(mesh);
        EXPECT_NEAR(solid.volume() / volume, 1, 1e-3) << describe(solid.repairs());
        EXPECT_TRUE(breaks_soundly(solid, 12, seed));
    }
}

TEST(Damage, AHeapBecomesItsUnion) {
    for (std::uint64_t seed = 0; seed < rounds(60); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Mesh heap = heap_of_solids(seed % 2 == 0, random);
        const Solid solid = solid_of(heap);
        EXPECT_EQ(solid.repairs().shells_overlapping, 0U);
        EXPECT_TRUE(has_true_twins(solid.surface()));
        EXPECT_EQ(share_misplaced(solid.surface().mesh, heap, 60), 0) << describe(solid.repairs());
        EXPECT_TRUE(breaks_soundly(solid, 12, seed));
    }
}

TEST(Damage, ADamagedHeapBreaksSoundly) {
    for (std::uint64_t seed = 0; seed < rounds(60); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, 1);
        Mesh heap = heap_of_solids(seed % 2 == 0, random);
        punch_holes(heap, random.below(12), random);
        flip_some(heap, random);
        double_some(heap, random);
        if (seed % 3 == 0) jitter(heap, 2e-5, random);
        const Solid solid = solid_of(heap);
        EXPECT_EQ(solid.repairs().shells_overlapping, 0U);
        EXPECT_TRUE(has_true_twins(solid.surface()));
        EXPECT_TRUE(breaks_soundly(solid, 12, seed));
    }
}

TEST(Damage, ADamagedHeapIsHollowedSoundly) {
    for (std::uint64_t seed = 0; seed < rounds(4); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, 3);
        Mesh heap = heap_of_solids(seed % 2 == 0, random);
        punch_holes(heap, random.below(4), random);
        const float wall = random.between(0.06F, 0.2F);
        const Solid solid = must(Solid::prepare(heap, {.hollow = wall, .floors = seed % 3 == 0 ? 0.5F : 0}));
        EXPECT_TRUE(has_true_twins(solid.surface()));
        for (const DVec3& point : sample_points(solid.surface().mesh, 40)) {
            const double winding = winding_number(solid.surface().mesh, point);
            EXPECT_TRUE(winding > -0.01 && winding < 1.01) << winding;
        }
        EXPECT_TRUE(breaks_soundly(solid, 12, seed));
    }
}

TEST(Damage, RandomTrianglesGiveASolidOrAnError) {
    for (std::uint64_t seed = 0; seed < rounds(100); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, 2);
        Mesh soup{.positions = std::vector<Vec3>(4 + random.below(20))};
        for (Vec3& point : soup.positions) {
            const Vec3 anywhere(2.0 * random.in_ball());
            point = seed % 2 == 0 ? glm::round(anywhere) : anywhere;
        }
        soup.triangles.resize(1 + random.below(40));
        for (Triangle& t : soup.triangles) {
            for (std::uint32_t& corner : t) corner = random.below(static_cast<std::uint32_t>(soup.positions.size()));
        }
        const Result<Solid> solid = Solid::prepare(soup, {.thickness = seed % 3 == 0 ? 0.05F : 0});
        if (!solid) {
            EXPECT_EQ(solid.error().code, ErrorCode::bad_mesh) << solid.error().message;
            continue;
        }
        EXPECT_TRUE(has_true_twins(solid->surface()));
        // Rounding a corner to a float changes the volume of a thin wall by more than the usual share.
        const double rounding = 0x1p-24 * surface_area(solid->surface().mesh) / solid->volume();
        EXPECT_TRUE(breaks_soundly(*solid, 8, seed, std::max(1e-5, rounding))) << describe(solid->repairs());
    }
}

}  // namespace
}  // namespace sunder::test

// Primitives, their mass properties and attributes, and storing them.
#include "core/simd.h"
#include "mesh/transfer.h"
#include "sunder/mesh/attributes.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/mass.h"
#include "sunder/mesh/primitives.h"
#include "support/mesh_checks.h"
#include "support/results.h"

#include <hwy/targets.h>

namespace sunder::test {
namespace {

void expect_solid(const Mesh& mesh, double volume, double tolerance) {
    ASSERT_TRUE(ok(validate(mesh)));
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_EQ(count_lumps(mesh), 1);
    EXPECT_NEAR(volume_of(mesh) / volume, 1, tolerance);
    ASSERT_EQ(mesh.normals.size(), mesh.positions.size());
    ASSERT_EQ(mesh.uv_sets.size(), 1U);
    for (const Triangle& t : mesh.triangles) {
        const auto [a, b, c] = corners_from(DVec3(0), mesh, t);
        const Vec3 facing(glm::normalize(glm::cross(b - a, c - a)));
        for (const std::uint32_t vertex : t) ASSERT_GT(glm::dot(facing, mesh.normals[vertex]), 0.95F);
    }
}

TEST(Primitives, AreClosedAndHaveTheirVolumes) {
    expect_solid(box_mesh({1, 2, 3}), 6, 1e-7);
    expect_solid(sphere_mesh(2, 64), 4 * pi * 8 / 3, 0.005);
    expect_solid(capsule_mesh(1, 3, 64), 4 * pi / 3 + 3 * pi, 0.005);
    expect_solid(cylinder_mesh(2, 3, 64), 12 * pi, 0.002);
    expect_solid(torus_mesh(2, 0.5F, 64, 64), pi * pi, 0.005);
}

TEST(Primitives, ALatheOutlineMayRunEitherWay) {
    std::vector<Vec2> cup{{0, 0}, {2, 0}, {2, 3}, {1, 3}, {1, 1}, {0, 1}};
    expect_solid(lathe_mesh(cup, 64), 10 * pi, 0.002);
    std::ranges::reverse(cup);
    expect_solid(lathe_mesh(cup, 64), 10 * pi, 0.002);
}

TEST(Primitives, AShapeIsMovedByItsPose) {
    const Hull hull = must(convex_hull(box_mesh({1, 2, 3}).positions));
    const Mesh mesh = to_mesh(Shape{hull, {{5, 0, 0}, axis_angle({0, 0, 1}, radians(90.0F))}});
    expect_solid(mesh, 6, 1e-6);
    EXPECT_NEAR(bounds(mesh).max.x, 6, 1e-5);
}

TEST(Primitives, TerrainFacesUp) {
    const Mesh mesh = to_mesh(Shape{HeightField{3, 2, {2, 5}, std::vector<float>(6, 1)}});
    EXPECT_DOUBLE_EQ(surface_area(mesh), 20);
    for (const Vec3& normal : mesh.normals) EXPECT_EQ(normal, Vec3(0, 1, 0));
}

TEST(VolumeProperties, MatchTheFormulaForABoxFarFromTheOrigin) {
    Mesh box = box_mesh({1, 2, 3});
    transform(box, to_matrix(Pose{{100'000, 0, -50'000}}));
    for (const VolumeProperties& found :
         {volume_properties(box), volume_properties(must(convex_hull(box.positions)))}) {
        EXPECT_NEAR(found.volume, 6, 1e-9);
        EXPECT_LT(glm::distance(found.center, DVec3(100'000, 0, -50'000)), 1e-9);
        EXPECT_LT(glm::distance(found.inertia[0], DVec3(6.5, 0, 0)), 1e-9);
        EXPECT_LT(glm::distance(found.inertia[1], DVec3(0, 5, 0)), 1e-9);
        EXPECT_LT(glm::distance(found.inertia[2], DVec3(0, 0, 2.5)), 1e-9);
    }
}

TEST(VolumeProperties, DoNotDependOnVectorWidth) {
    Mesh egg = sphere_mesh(1);
    for (Vec3& p : egg.positions) p = Vec3(p.x + 0.3F * p.y + 7, 2 * p.y - 0.1F * p.z, 0.7F * p.z + 0.2F * p.x);
    const Hull hull = must(convex_hull(egg.positions));
    const auto measure = [&] {
        const auto fields = [](const VolumeProperties& p) { return std::tuple(p.volume, p.center, p.inertia); };
        return std::pair(fields(volume_properties(egg)), fields(volume_properties(hull)));
    };
    const auto expected = measure();
    EXPECT_NEAR(volume_properties(egg).volume, volume_of(egg), 1e-12);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(measure() == expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Attributes, NormalsAreSmoothAcrossSeamsAndSharpAtCreases) {
    Mesh sphere = sphere_mesh(1);
    recompute_normals(sphere);
    for (std::size_t v = 0; v < sphere.positions.size(); ++v) {
        ASSERT_GT(glm::dot(sphere.normals[v], sphere.positions[v]), 0.9995F);
    }

    const Mesh box = box_mesh(Vec3(2));
    Mesh welded{.positions = box.positions, .triangles = welded_triangles(box)};
    recompute_normals(welded, radians(100.0F));
    const std::uint32_t corner = welded.triangles[0][0];
    EXPECT_LT(glm::distance(welded.normals[corner], glm::normalize(welded.positions[corner])), 1e-6F);
    recompute_normals(welded, radians(80.0F));
    recompute_uvs(welded);
    expect_solid(welded, 8, 1e-7);
}

TEST(Attributes, TangentsFollowUAndKnowAMirror) {
    Mesh quad{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, .triangles = {{0, 1, 2}, {0, 2, 3}}};
    recompute_uvs(quad, 2);
    EXPECT_EQ(quad.uv_sets[0][2], Vec2(2, -2));
    recompute_tangents(quad);
    EXPECT_EQ(quad.tangents, std::vector(4, Vec4(1, 0, 0, 1)));
    for (Vec2& uv : quad.uv_sets[0]) uv.x = -uv.x;
    recompute_tangents(quad);
    EXPECT_EQ(quad.tangents, std::vector(4, Vec4(-1, 0, 0, -1)));
}

template <class T>
bool read_back(T written, T& read) {
    Archive writer;
    writer(written);
    Archive reader(writer.written());
    reader(read);
    return reader.ok() && reader.at_end();
}

TEST(Transfer, KeepsPiecesAndShapes) {
    Fragments written{std::vector(2, Piece{.volume = 2, .mesh = sphere_mesh(1, 8)}), {{.a = 0, .b = 1, .area = 3}}};
    ASSERT_TRUE(ok(add_colliders(written.pieces)));
    Fragments read;
    ASSERT_TRUE(read_back(written, read));
    EXPECT_TRUE(read == written);

    Shape shape;
    ASSERT_TRUE(read_back(Shape{Capsule{2, 3}, {{1, 2, 3}}}, shape));
    EXPECT_EQ(std::get<Capsule>(shape.geometry).length, 3);
    EXPECT_EQ(shape.pose.position, Vec3(1, 2, 3));
}

TEST(Transfer, RefusesIndicesThatPointOutside) {
    Mesh mesh = box_mesh(Vec3(1));
    Hull hull = must(convex_hull(mesh.positions));
    mesh.triangles[3][1] = 24;
    EXPECT_FALSE(read_back(mesh, mesh));
    hull.corners[5] = 8;
    EXPECT_FALSE(read_back(hull, hull));
    Fragments fragments{{Piece{}}, {{.a = 0, .b = 1}}};
    EXPECT_FALSE(read_back(fragments, fragments));
    Shape terrain{HeightField{3, 3, {1, 1}, {0, 0}}};
    EXPECT_FALSE(read_back(terrain, terrain));
}

TEST(Transfer, SharedImagesStayShared) {
    Palette written(2);
    written[0].normal_texture.image = std::make_shared<Image>(Image{"bumps", 1, 1, {1, 2, 3, 4}});
    written[1].base_color_texture = written[0].normal_texture;
    Archive writer;
    transfer_palette(writer, written);
    Archive reader(writer.written());
    Palette read;
    transfer_palette(reader, read);
    ASSERT_TRUE(reader.ok());
    EXPECT_EQ(read[0].base_color_texture.image, nullptr);
    EXPECT_EQ(read[0].normal_texture.image, read[1].base_color_texture.image);
    EXPECT_EQ(read[0].normal_texture.image->pixels, written[0].normal_texture.image->pixels);
}

}  // namespace
}  // namespace sunder::test

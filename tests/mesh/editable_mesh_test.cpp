#include "sunder/mesh/editable_mesh.h"

#include "core/random.h"
#include "sunder/mesh/primitives.h"
#include "support/mesh_checks.h"
#include "support/results.h"

namespace sunder::test {
namespace {

EditableMesh editable(const Mesh& source) {
    EditableMesh mesh;
    must(mesh.append(source));
    return mesh;
}

TEST(EditableMesh, BuildsARoof) {
    EditableMesh mesh;
    const VertexId a = must(mesh.add_vertex({0, 1, 0}));
    const VertexId b = must(mesh.add_vertex({0, 1, 2}));
    const VertexId left = must(mesh.add_vertex({-1, 0, 1}));
    const VertexId right = must(mesh.add_vertex({1, 0, 1}));
    const TriangleId tiled = must(mesh.add_triangle({.vertices = {a, b, right}, .material = 1, .group = 7}));
    const TriangleId plain = must(mesh.add_triangle({.vertices = {b, a, left}}));

    EXPECT_EQ(must(mesh.neighbours(tiled)), (std::array{plain, TriangleId{}, TriangleId{}}));
    EXPECT_EQ(must(mesh.triangles_along(a, b)).size(), 2U);
    EXPECT_TRUE(must(mesh.triangles_along(left, right)).empty());
    EXPECT_EQ(mesh.border_edges().size(), 4U);
    EXPECT_EQ(mesh.triangles_in_group(7), std::vector{tiled});

    const Mesh flat = mesh.to_mesh();
    EXPECT_EQ(flat.positions.size(), 6U);
    EXPECT_TRUE(flat.colors.empty() && flat.tangents.empty() && flat.uv_sets.empty());
    EXPECT_EQ(material_runs(flat), (std::vector<MaterialRun>{{0, 0, 1}, {1, 1, 1}}));
    EXPECT_EQ(flat.groups, (std::vector<std::uint16_t>{0, 7}));
    EXPECT_NEAR(flat.normals[flat.triangles[1][0]].x, std::sqrt(0.5), 1e-6);

    ASSERT_TRUE(ok(mesh.recompute_normals(radians(100.0F))));
    EXPECT_EQ(mesh.to_mesh().positions.size(), 4U);
    EXPECT_NEAR(must(mesh.triangle(plain)).corners[0].normal.y, 1, 1e-6);
}

TEST(EditableMesh, SeamsSplitBuffersButNotAdjacency) {
    EditableMesh mesh = editable(box_mesh({1, 2, 3}));
    EXPECT_EQ(mesh.vertex_count(), 8U);
    EXPECT_TRUE(mesh.border_edges().empty());
    EXPECT_EQ(mesh.to_mesh().positions.size(), 24U);

    const TriangleId first = mesh.triangles()[0];
    TriangleDef def = must(mesh.triangle(first));
    for (CornerAttributes& corner : def.corners) corner.color = {1, 0, 0, 1};
    ASSERT_TRUE(ok(mesh.set_triangle(first, def)));
    const Mesh flat = mesh.to_mesh();
    EXPECT_EQ(flat.positions.size(), 26U);
    EXPECT_EQ(std::ranges::count(flat.colors, Vec4(1, 0, 0, 1)), 3);
    EXPECT_TRUE(is_closed(flat));
    EXPECT_NEAR(volume_of(flat), 6, 1e-6);
}

TEST(EditableMesh, RecomputesUvsAndTangents) {
    EditableMesh mesh = editable(box_mesh(Vec3(2)));
    ASSERT_TRUE(ok(mesh.recompute_uvs(3, 1)));
    ASSERT_TRUE(ok(mesh.recompute_tangents(1)));
    const Mesh flat = mesh.to_mesh();
    ASSERT_EQ(flat.uv_sets.size(), 2U);
    for (const auto& [a, b, c] : flat.triangles) {
        const float along = glm::dot(Vec3(flat.tangents[a]), flat.positions[b] - flat.positions[a]);
        EXPECT_NEAR(flat.uv_sets[1][b].x - flat.uv_sets[1][a].x, 3 * along, 1e-5);
    }
}

TEST(EditableMesh, IdsOutliveOtherEditsAndNeverComeBack) {
    EditableMesh mesh = editable(torus_mesh(1, 0.3F, 10, 6));
    const EditableMesh original = mesh;
    Random random(1);
    std::vector<TriangleId> removed;
    for (int round = 0; round < 300; ++round) {
        const std::vector<VertexId> vertices = mesh.vertices();
        const VertexId victim = vertices[random.below(static_cast<std::uint32_t>(vertices.size()))];
        for (const TriangleId id : must(mesh.triangles_at(victim))) removed.push_back(id);
        ASSERT_TRUE(ok(mesh.remove_vertex(victim)));
        const VertexId added = must(mesh.add_vertex(Vec3(random.in_ball())));
        EXPECT_EQ(mesh.position(victim).error().code, ErrorCode::stale_id);
        if (const auto border = mesh.border_edges(); !border.empty()) {
            must(mesh.add_triangle({{border[0][1], border[0][0], added}}));
        }
        for (const TriangleId id : mesh.triangles()) {
            if (const auto before = original.triangle(id)) {
                ASSERT_TRUE(*before == must(mesh.triangle(id)));
            }
        }
    }
    for (const TriangleId id : removed) EXPECT_EQ(mesh.remove_triangle(id).error().code, ErrorCode::stale_id);
    EXPECT_EQ(original.triangle_count(), 120U);
    EXPECT_TRUE(ok(validate(mesh.to_mesh())));
}

TEST(EditableMesh, RefusesBadInput) {
    EditableMesh mesh = editable(box_mesh(Vec3(1)));
    const Mesh before = mesh.to_mesh();
    const std::vector<VertexId> v = mesh.vertices();
    TriangleDef def{{v[0], v[1], v[2]}};
    def.corners[1].uvs[0].x = NAN;
    EXPECT_TRUE(fails_with(mesh.add_triangle(def), "corner 1"));
    EXPECT_TRUE(fails_with(mesh.add_triangle({{v[0], v[1], v[0]}}), "different"));
    EXPECT_TRUE(fails_with(mesh.add_triangle({}), "removed"));
    EXPECT_TRUE(fails_with(mesh.move_vertex(v[0], Vec3(NAN)), "NaN"));
    EXPECT_TRUE(fails_with(mesh.recompute_uvs(1, 4), "UV set"));
    EXPECT_TRUE(fails_with(mesh.recompute_normals(NAN), "crease"));
    EXPECT_TRUE(fails_with(mesh.append({.triangles = {{0, 1, 2}}}), "vertex 2"));
    EXPECT_TRUE(mesh.to_mesh() == before);
    EXPECT_TRUE(ok(EditableMesh().recompute_tangents()));
}

}  // namespace
}  // namespace sunder::test

// A mesh to build and change a triangle at a time.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace sunder {

using VertexId = Id<struct VertexTag>;
using TriangleId = Id<struct TriangleTag>;

/// What a triangle shows at one of its vertices. Where neighbours differ, there is a seam.
struct CornerAttributes {
    static constexpr std::size_t uv_set_count = 4;

    Vec3 normal{0};   ///< Zero is the triangle's own flat normal.
    Vec4 tangent{0};  ///< Zero is none.
    Vec4 color{1};
    std::array<Vec2, uv_set_count> uvs{};
    bool operator==(const CornerAttributes&) const = default;
};

struct TriangleDef {
    std::array<VertexId, 3> vertices{};  ///< Three different ones, counter-clockwise as seen from outside.
    std::array<CornerAttributes, 3> corners{};
    std::uint16_t material = 0;
    std::uint16_t group = 0;
    bool operator==(const TriangleDef&) const = default;
};

/// Vertices are only positions, so a seam does not part the triangles that share them. An id stays good until its
/// own vertex or triangle is removed, and is a `stale_id` error from then on. A call that fails changes nothing.
class EditableMesh {
public:
    EditableMesh();
    EditableMesh(const EditableMesh& other);
    EditableMesh& operator=(const EditableMesh& other);
    EditableMesh(EditableMesh&& other) noexcept;  ///< What was moved from can only be assigned to or destroyed.
    EditableMesh& operator=(EditableMesh&& other) noexcept;
    ~EditableMesh();

    Result<VertexId> add_vertex(const Vec3& position);
    Status move_vertex(VertexId id, const Vec3& position);
    /// Removes the triangles that use it too.
    Status remove_vertex(VertexId id);

    Result<TriangleId> add_triangle(const TriangleDef& def);
    /// Changes anything about a triangle but its id.
    Status set_triangle(TriangleId id, const TriangleDef& def);
    /// Its vertices stay.
    Status remove_triangle(TriangleId id);

    /// Adds a flat mesh, with one new vertex for all that it has at one position. Gives the ids of its triangles in
    /// order; one with two corners at one position is left out, and has the null id.
    Result<std::vector<TriangleId>> append(const Mesh& mesh);

    std::size_t vertex_count() const;
    std::size_t triangle_count() const;
    std::vector<VertexId> vertices() const;
    std::vector<TriangleId> triangles() const;
    std::vector<TriangleId> triangles_in_group(std::uint16_t group) const;
    Result<Vec3> position(VertexId id) const;
    Result<TriangleDef> triangle(TriangleId id) const;

    Result<std::vector<TriangleId>> triangles_at(VertexId id) const;
    /// One on a border, two on a plain edge, and none if the vertices are not joined.
    Result<std::vector<TriangleId>> triangles_along(VertexId a, VertexId b) const;
    /// Across the edge from each corner to the next. The id is null where there is no other triangle, or several.
    Result<std::array<TriangleId, 3>> neighbours(TriangleId id) const;
    /// The edges that have one triangle, as that triangle runs.
    std::vector<std::array<VertexId, 2>> border_edges() const;

    /// As in sunder/mesh/attributes.h.
    Status recompute_normals(float crease_angle = radians(40.0F));
    Status recompute_tangents(std::uint8_t uv_set = 0);
    Status recompute_uvs(float repeats_per_metre = 1, std::uint8_t uv_set = 0);

    /// Flat buffers with the triangles sorted by material: see material_runs(). Corners that are alike share a vertex.
    /// It has normals, and each other list if some corner or triangle has a value that is not the default.
    Mesh to_mesh() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Triangles that follow each other and have one material: one draw call.
struct MaterialRun {
    std::uint16_t material = 0;
    std::uint32_t first = 0;  ///< Into Mesh::triangles.
    std::uint32_t count = 0;
    bool operator==(const MaterialRun&) const = default;
};

/// Leaves one run for each material of a valid mesh, and keeps the order within each.
void sort_by_material(Mesh& mesh);
std::vector<MaterialRun> material_runs(const Mesh& mesh);

}  // namespace sunder

#include "fracture/mesh_writer.h"

#include <algorithm>
#include <numeric>

namespace sunder {

void MeshWriter::begin(const CellMesh& cell_mesh, const ConvexCell& cell, std::span<const FaceAxes> axes) {
    cell_mesh_ = &cell_mesh;
    cell_ = &cell;
    axes_ = axes;
    written_as_.clear();
    if (used_.size() <= cell_mesh.vertices.size()) used_.resize(cell_mesh.vertices.size() + 1);
}

template <class T, class Finish, class OnCap>
void MeshWriter::write_list(std::vector<T>& list, const std::vector<T>& source, Finish finish, OnCap on_cap) const {
    if (source.empty()) return;
    list.resize(used_count_);
    for (std::size_t i = 0; i < used_count_; ++i) {
        const CellVertex& vertex = cell_mesh_->vertices[used_[i]];
        if (vertex.kind == CellVertex::Kind::kept) {
            list[i] = source[vertex.source];
        } else if (vertex.kind == CellVertex::Kind::cap) {
            list[i] = on_cap(vertex);
        } else {
            const Triangle& t = source_.triangles[vertex.source];
            const T& first = source[t[0]];
            list[i] = finish(
                first + vertex.weights.x * (source[t[1]] - first) + vertex.weights.y * (source[t[2]] - first), first);
        }
    }
}

void MeshWriter::number_vertices(std::span<const CellTriangle> triangles, std::vector<Triangle>& numbered) {
    numbered.resize(triangles.size());
    if (triangles.size() == cell_mesh_->triangles.size() && !cell_mesh_->has_unused_vertices) {
        used_count_ = cell_mesh_->vertices.size();
        std::iota(used_.begin(), used_.begin() + used_count_, 0U);
        std::ranges::transform(triangles, numbered.begin(), &CellTriangle::vertices);
        return;
    }
    if (written_as_.empty()) written_as_.assign(cell_mesh_->vertices.size(), no_index);
    std::uint32_t count = 0;
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        for (int k = 0; k < 3; ++k) {
            // With no branch: whether a vertex is new is close to a coin toss.
            const std::uint32_t vertex = triangles[t].vertices[k];
            const bool fresh = written_as_[vertex] == no_index;
            used_[count] = vertex;
            numbered[t][k] = written_as_[vertex] = std::min(written_as_[vertex], count);
            count += fresh ? 1 : 0;
        }
    }
    used_count_ = count;
}

Mesh MeshWriter::write(std::span<const CellTriangle> triangles, const DVec3& center) {
    Mesh mesh;
    number_vertices(triangles, mesh.triangles);
    mesh.materials.resize(triangles.size());
    mesh.groups.resize(triangles.size());
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        const std::uint32_t source = triangles[t].source;
        mesh.materials[t] = source == no_index ? style_.material : source_.material_of(source);
        mesh.groups[t] = source == no_index ? cut_group : source_.group_of(source);
    }

    mesh.positions.resize(used_count_);
    for (std::size_t i = 0; i < used_count_; ++i)
        mesh.positions[i] = Vec3(cell_mesh_->points[cell_mesh_->vertices[used_[i]].point] - center);

    const auto as_it_is = [](const auto& blend, const auto& /*first*/) { return blend; };
    write_list(
        mesh.normals, source_.normals, [](const Vec3& blend, const Vec3& first) { return normalize_or(blend, first); },
        [&](const CellVertex& vertex) { return Vec3(cell_->faces()[vertex.source].plane.normal); });
    write_list(
        mesh.tangents, source_.tangents,
        [](const Vec4& blend, const Vec4& first) { return Vec4(normalize_or(Vec3(blend), Vec3(first)), first.w); },
        [&](const CellVertex& vertex) { return Vec4(Vec3(axes_[vertex.source].u), 1); });
    write_list(mesh.colors, source_.colors, as_it_is, [](const CellVertex& /*vertex*/) { return Vec4(1); });
    mesh.uv_sets.resize(source_.uv_sets.size());
    for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
        write_list(mesh.uv_sets[set], source_.uv_sets[set], as_it_is, [&](const CellVertex& vertex) {
            return Vec2(axes_[vertex.source].flatten(cell_mesh_->points[vertex.point]) *
                        DVec2(style_.uv_scale, -style_.uv_scale));
        });
    }
    return mesh;
}

}  // namespace sunder

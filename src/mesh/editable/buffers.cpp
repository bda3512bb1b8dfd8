// Between an editable mesh and flat buffers.
#include "core/errors.h"
#include "mesh/editable/state.h"
#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"
#include "sunder/core/limits.h"
#include "sunder/mesh/attributes.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

CornerAttributes corner_at(const Mesh& mesh, std::uint32_t vertex) {
    CornerAttributes corner;
    if (!mesh.normals.empty()) corner.normal = mesh.normals[vertex];
    if (!mesh.tangents.empty()) corner.tangent = mesh.tangents[vertex];
    if (!mesh.colors.empty()) corner.color = mesh.colors[vertex];
    for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) corner.uvs[set] = mesh.uv_sets[set][vertex];
    return corner;
}

template <class T>
bool is_all(const std::vector<T>& list, const T& value) {
    return std::ranges::all_of(list, [&](const T& entry) { return entry == value; });
}

template <class T>
void clear_if_all(std::vector<T>& list, const T& value) {
    if (is_all(list, value)) list = {};
}

/// Fills the lists for which some corner has a value.
void write_corners(Mesh& mesh, const std::vector<CornerAttributes>& corners) {
    const bool tangents =
        std::ranges::any_of(corners, [](const CornerAttributes& corner) { return corner.tangent != Vec4(0); });
    mesh.uv_sets.resize(CornerAttributes::uv_set_count);
    for (const CornerAttributes& corner : corners) {
        mesh.normals.push_back(corner.normal);
        mesh.colors.push_back(corner.color);
        for (std::size_t set = 0; set < corner.uvs.size(); ++set) mesh.uv_sets[set].push_back(corner.uvs[set]);
        if (!tangents) continue;
        mesh.tangents.push_back(corner.tangent != Vec4(0) ? corner.tangent : Vec4(perpendicular(corner.normal), 1));
    }
    clear_if_all(mesh.colors, Vec4(1));
    while (!mesh.uv_sets.empty() && is_all(mesh.uv_sets.back(), Vec2(0))) mesh.uv_sets.pop_back();
}

Status check_uv_set(std::uint8_t uv_set) {
    return require_between("the UV set", uv_set, 0, CornerAttributes::uv_set_count - 1);
}

Status check_attributes(const Mesh& mesh) {
    if (mesh.uv_sets.size() > CornerAttributes::uv_set_count) {
        return fail(ErrorCode::limit_exceeded, "an editable mesh has at most ", CornerAttributes::uv_set_count,
                    " UV sets");
    }
    const auto finite = [](const auto& list) {
        return std::ranges::all_of(list, [](const auto& value) { return is_finite(value); });
    };
    if (finite(mesh.normals) && finite(mesh.tangents) && finite(mesh.colors) &&
        std::ranges::all_of(mesh.uv_sets, finite)) {
        return {};
    }
    return fail(ErrorCode::bad_mesh, "the mesh has a normal, tangent, colour or UV that is NaN or infinite");
}

}  // namespace

Mesh EditableMesh::State::flatten(std::span<const TriangleId> ids) const {
    Mesh mesh;
    std::vector<CornerAttributes> corners;
    std::vector<std::uint32_t> last_copy(vertices.slot_count(), no_index);
    std::vector<std::uint32_t> earlier_copy;
    const auto index_of = [&](VertexId vertex, const CornerAttributes& corner) {
        std::uint32_t copy = last_copy[vertex.index];
        while (copy != no_index && corners[copy] != corner) copy = earlier_copy[copy];
        if (copy != no_index) return copy;
        earlier_copy.push_back(std::exchange(last_copy[vertex.index], static_cast<std::uint32_t>(corners.size())));
        corners.push_back(corner);
        mesh.positions.push_back(vertices.find(vertex)->position);
        return last_copy[vertex.index];
    };

    for (const TriangleId id : ids) {
        TriangleDef def = *triangles.find(id);
        std::array<Vec3, 3> at{};
        for (std::size_t k = 0; k < 3; ++k) at[k] = vertices.find(def.vertices[k])->position;
        Triangle& indices = mesh.triangles.emplace_back();
        for (std::size_t k = 0; k < 3; ++k) {
            Vec3& normal = def.corners[k].normal;
            if (normal == Vec3(0)) normal = Vec3(normalize_or(area_normal(at, {0, 1, 2}), DVec3(0, 1, 0)));
            indices[k] = index_of(def.vertices[k], def.corners[k]);
        }
        mesh.materials.push_back(def.material);
        mesh.groups.push_back(def.group);
    }
    write_corners(mesh, corners);
    clear_if_all(mesh.materials, std::uint16_t{0});
    clear_if_all(mesh.groups, std::uint16_t{0});
    return mesh;
}

Mesh EditableMesh::to_mesh() const {
    Mesh mesh = state_->flatten(triangles());
    sort_by_material(mesh);
    return mesh;
}

Result<std::vector<TriangleId>> EditableMesh::append(const Mesh& mesh) {
    SUNDER_TRY(validate(mesh));
    SUNDER_TRY(check_attributes(mesh));
    if (triangle_count() + mesh.triangles.size() > limits::triangles) {
        return fail(ErrorCode::limit_exceeded, "a mesh may have at most ", limits::triangles, " triangles");
    }
    const std::vector<std::uint32_t> firsts = first_equal(mesh.positions);
    std::vector<VertexId> names;
    names.reserve(firsts.size());
    for (std::uint32_t v = 0; v < firsts.size(); ++v) {
        names.push_back(firsts[v] == v ? state_->vertices.add({mesh.positions[v], {}}) : names[firsts[v]]);
    }
    std::vector<TriangleId> ids(mesh.triangles.size());
    for (std::size_t t = 0; t < ids.size(); ++t) {
        const auto [a, b, c] = mesh.triangles[t];
        if (is_collapsed({firsts[a], firsts[b], firsts[c]})) continue;
        ids[t] = state_->triangles.add({{names[a], names[b], names[c]},
                                        {corner_at(mesh, a), corner_at(mesh, b), corner_at(mesh, c)},
                                        mesh.material_of(t),
                                        mesh.group_of(t)});
        state_->link(ids[t]);
    }
    return ids;
}

Status EditableMesh::recompute_normals(float crease_angle) {
    SUNDER_TRY(require_between("the crease angle", crease_angle, 0, static_cast<float>(pi)));
    state_->update_corners(
        triangles(), [&](Mesh& mesh) { sunder::recompute_normals(mesh, crease_angle); },
        [](CornerAttributes& corner, const Mesh& mesh, std::uint32_t vertex) { corner.normal = mesh.normals[vertex]; });
    return {};
}

Status EditableMesh::recompute_tangents(std::uint8_t uv_set) {
    SUNDER_TRY(check_uv_set(uv_set));
    state_->update_corners(
        triangles(), [&](Mesh& mesh) { sunder::recompute_tangents(mesh, uv_set); },
        [&](CornerAttributes& corner, const Mesh& mesh, std::uint32_t vertex) {
            corner.tangent = mesh.tangents[vertex];
            corner.uvs[uv_set] = mesh.uv_sets[uv_set][vertex];
        });
    return {};
}

Status EditableMesh::recompute_uvs(float repeats_per_metre, std::uint8_t uv_set) {
    SUNDER_TRY(require_between("the repeats in a metre", repeats_per_metre, -limits::coordinate, limits::coordinate));
    SUNDER_TRY(check_uv_set(uv_set));
    state_->update_corners(
        triangles(), [&](Mesh& mesh) { sunder::recompute_uvs(mesh, repeats_per_metre, uv_set); },
        [&](CornerAttributes& corner, const Mesh& mesh, std::uint32_t v) {
            corner.uvs[uv_set] = mesh.uv_sets[uv_set][v];
        });
    return {};
}

void sort_by_material(Mesh& mesh) {
    if (std::ranges::is_sorted(mesh.materials)) return;
    std::vector<std::uint32_t> order(mesh.triangles.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t t) { return std::pair(mesh.materials[t], t); });
    keep_triangles(mesh, order);
}

std::vector<MaterialRun> material_runs(const Mesh& mesh) {
    std::vector<MaterialRun> runs;
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        if (runs.empty() || runs.back().material != mesh.material_of(t)) runs.push_back({mesh.material_of(t), t, 0});
        ++runs.back().count;
    }
    return runs;
}

}  // namespace sunder

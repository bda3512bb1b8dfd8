#include "sunder/mesh/mesh.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

Status check_length(const char* name, std::size_t length, std::size_t expected) {
    if (length == 0 || length == expected) return {};
    return fail(ErrorCode::bad_mesh, "the mesh has ", length, " ", name, " where ", expected, " or none are needed");
}

/// Extends a list that may be empty on either side.
template <class T>
void append_list(std::vector<T>& list, std::size_t count, const std::vector<T>& other, std::size_t other_count,
                 const T& fill) {
    if (list.empty() && other.empty()) return;
    list.resize(count, fill);
    list.insert(list.end(), other.begin(), other.end());
    list.resize(count + other_count, fill);
}

/// Gives the vertices whose normal is zero the mean normal of their triangles.
void fill_missing_normals(Mesh& mesh) {
    std::vector<Vec3> sums(mesh.positions.size(), Vec3(0));
    for (const Triangle& t : mesh.triangles) {
        const Vec3& a = mesh.positions[t[0]];
        const Vec3 normal = glm::cross(mesh.positions[t[1]] - a, mesh.positions[t[2]] - a);
        for (const std::uint32_t vertex : t) sums[vertex] += normal;
    }
    for (std::size_t v = 0; v < sums.size(); ++v) {
        if (mesh.normals[v] == Vec3(0)) mesh.normals[v] = normalize_or(sums[v], Vec3(0, 1, 0));
    }
}

}  // namespace

Status validate(const Mesh& mesh) {
    const std::size_t vertices = mesh.positions.size();
    if (mesh.triangles.size() > limits::triangles || vertices > std::size_t{3} * limits::triangles) {
        return fail(ErrorCode::limit_exceeded, "the mesh has ", mesh.triangles.size(), " triangles and ", vertices,
                    " vertices; the limit is ", limits::triangles, " triangles");
    }
    SUNDER_TRY(check_length("normals", mesh.normals.size(), vertices));
    SUNDER_TRY(check_length("tangents", mesh.tangents.size(), vertices));
    SUNDER_TRY(check_length("colours", mesh.colors.size(), vertices));
    SUNDER_TRY(check_length("material indices", mesh.materials.size(), mesh.triangles.size()));
    SUNDER_TRY(check_length("groups", mesh.groups.size(), mesh.triangles.size()));
    for (const std::vector<Vec2>& uvs : mesh.uv_sets) {
        if (uvs.size() != vertices) {
            return fail(ErrorCode::bad_mesh, "a UV set has ", uvs.size(), " entries for ", vertices, " vertices");
        }
    }
    const auto in_range = [](const Vec3& p) {
        constexpr float most = limits::coordinate;
        return std::abs(p.x) <= most && std::abs(p.y) <= most && std::abs(p.z) <= most;
    };
    if (const auto stray = std::ranges::find_if_not(mesh.positions, in_range); stray != mesh.positions.end()) {
        const auto v = stray - mesh.positions.begin();
        if (!is_finite(*stray)) return fail(ErrorCode::bad_mesh, "vertex ", v, " is NaN or infinite");
        return fail(ErrorCode::limit_exceeded, "vertex ", v, " is over ", limits::coordinate, " m from the origin");
    }
    const auto fits = [&](const Triangle& t) { return t[0] < vertices && t[1] < vertices && t[2] < vertices; };
    if (const auto stray = std::ranges::find_if_not(mesh.triangles, fits); stray != mesh.triangles.end()) {
        return fail(ErrorCode::bad_mesh, "triangle ", stray - mesh.triangles.begin(), " uses vertex ",
                    std::ranges::max(*stray), ", but there are ", vertices);
    }
    return {};
}

Aabb bounds(const Mesh& mesh) {
    Aabb box;
    for (const Vec3& position : mesh.positions) box.include(position);
    return box;
}

void append(Mesh& mesh, const Mesh& other) {
    const std::size_t base = mesh.positions.size();
    const std::size_t added = other.positions.size();
    const bool normals_differ = base > 0 && added > 0 && mesh.normals.empty() != other.normals.empty();

    mesh.positions.insert(mesh.positions.end(), other.positions.begin(), other.positions.end());
    append_list(mesh.normals, base, other.normals, added, Vec3(0));
    append_list(mesh.tangents, base, other.tangents, added, Vec4(1, 0, 0, 1));
    append_list(mesh.colors, base, other.colors, added, Vec4(1));
    mesh.uv_sets.resize(std::max(mesh.uv_sets.size(), other.uv_sets.size()));
    for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
        if (set < other.uv_sets.size()) append_list(mesh.uv_sets[set], base, other.uv_sets[set], added, Vec2(0));
        mesh.uv_sets[set].resize(base + added, Vec2(0));
    }

    append_list(mesh.materials, mesh.triangles.size(), other.materials, other.triangles.size(), std::uint16_t{0});
    append_list(mesh.groups, mesh.triangles.size(), other.groups, other.triangles.size(), std::uint16_t{0});
    const auto shift = static_cast<std::uint32_t>(base);
    for (const Triangle& t : other.triangles) mesh.triangles.push_back({t[0] + shift, t[1] + shift, t[2] + shift});
    if (normals_differ) fill_missing_normals(mesh);
}

void transform(Mesh& mesh, const Mat4& matrix) {
    const DMat3 axes{Mat3(matrix)};
    const DVec3 shift{Vec3(matrix[3])};
    const double handedness = glm::dot(glm::cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
    const DMat3 for_normals =
        handedness * DMat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1]));

    for (Vec3& position : mesh.positions) position = Vec3(axes * DVec3(position) + shift);
    for (Vec3& normal : mesh.normals) normal = Vec3(normalize_or(for_normals * DVec3(normal), DVec3(normal)));
    for (Vec4& tangent : mesh.tangents) {
        const DVec3 along{Vec3(tangent)};
        tangent = Vec4(Vec3(normalize_or(axes * along, along)), tangent.w * static_cast<float>(handedness));
    }
    if (handedness < 0) {
        for (Triangle& t : mesh.triangles) std::swap(t[1], t[2]);
    }
}

}  // namespace sunder

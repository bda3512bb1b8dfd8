#include "bridge/meshes.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace sunder::godot {
namespace {

/// Godot's Mesh.ArrayType.
enum ArrayType : std::uint8_t {
    vertex_array,
    normal_array,
    tangent_array,
    color_array,
    uv_array,
    second_uv_array,
    bone_array = 10,
    weight_array,
    index_array,
    array_count,
};

constexpr int triangle_list = 3;
constexpr int triangle_strip = 4;

std::vector<Triangle> read_triangles(const Var& arrays, std::size_t vertex_count, bool strip) {
    std::vector indices = arrays[index_array].unpacked<std::uint32_t>();
    if (indices.empty()) {
        indices.resize(vertex_count);
        std::iota(indices.begin(), indices.end(), 0U);
    }
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i + 2 < indices.size(); i += strip ? 1 : 3) {
        const std::size_t odd = strip ? i % 2 : 0;
        triangles.push_back({indices[i], indices[i + 2 - odd], indices[i + 1 + odd]});
    }
    return triangles;
}

void read_weights(const Var& arrays, std::size_t vertex_count, std::vector<BoneWeights>& all) {
    const std::vector bones = arrays[bone_array].unpacked<std::int32_t>();
    const std::vector shares = arrays[weight_array].unpacked<float>();
    const std::size_t each = std::min(bones.size(), shares.size()) / vertex_count;  // None, four or eight.
    for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) {
        BoneWeights& made = all.emplace_back(BoneWeights{.weights = Vec4(0)});
        for (std::size_t i = vertex * each; i < (vertex + 1) * each; ++i) {
            int weakest = 0;
            for (int k = 1; k < 4; ++k) weakest = made.weights[k] < made.weights[weakest] ? k : weakest;
            if (shares[i] <= made.weights[weakest]) continue;
            made.bones[weakest] = static_cast<std::uint16_t>(bones[i]);
            made.weights[weakest] = shares[i];
        }
    }
}

/// The vertices of one surface, as numbers in the whole mesh, and its triangles over those.
struct Surface {
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> indices;
};

std::map<std::uint16_t, Surface> split_by_material(const Mesh& mesh) {
    std::map<std::uint16_t, Surface> surfaces;
    std::vector<std::uint32_t> places(mesh.positions.size(), no_index);
    for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
        Surface& surface = surfaces[mesh.material_of(t)];
        for (const int corner : {0, 2, 1}) {
            const std::uint32_t vertex = mesh.triangles[t][corner];
            std::uint32_t& place = places[vertex];
            if (place >= surface.vertices.size() || surface.vertices[place] != vertex) {
                place = static_cast<std::uint32_t>(surface.vertices.size());
                surface.vertices.push_back(vertex);
            }
            surface.indices.push_back(place);
        }
    }
    return surfaces;
}

Var surface_arrays(const Mesh& mesh, std::span<const BoneWeights> weights, const Surface& surface) {
    Var arrays = Var::array();
    arrays.call("resize", array_count);
    const auto gather = [&](ArrayType array, Type type, const auto& values, const auto& pick) {
        if (values.empty()) return;
        std::vector<std::decay_t<decltype(pick(values[0]))>> picked;
        picked.reserve(surface.vertices.size());
        for (const std::uint32_t vertex : surface.vertices) picked.push_back(pick(values[vertex]));
        arrays.set(array, Var::packed(type, picked));
    };
    const std::identity same;
    gather(vertex_array, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, mesh.positions, same);
    gather(normal_array, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY, mesh.normals, same);
    if (!mesh.normals.empty())
        gather(tangent_array, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, mesh.tangents, same);
    gather(color_array, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY, mesh.colors, same);
    for (std::size_t set = 0; set < mesh.uv_sets.size() && set < 2; ++set) {
        gather(set == 0 ? uv_array : second_uv_array, GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY, mesh.uv_sets[set],
               same);
    }
    gather(bone_array, GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, weights, [](const BoneWeights& vertex) {
        return std::array<std::int32_t, 4>{vertex.bones[0], vertex.bones[1], vertex.bones[2], vertex.bones[3]};
    });
    gather(weight_array, GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, weights,
           [](const BoneWeights& vertex) { return vertex.weights; });
    arrays.set(index_array, Var::packed(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY, surface.indices));
    return arrays;
}

}  // namespace

Mesh read_mesh(const Var& mesh, std::vector<BoneWeights>* weights) {
    Mesh whole;
    const int count = mesh.call("get_surface_count").as<int>();
    for (int surface = 0; surface < count; ++surface) {
        const int primitive =
            mesh.is("ArrayMesh") ? mesh.call("surface_get_primitive_type", surface).as<int>() : triangle_list;
        if (primitive != triangle_list && primitive != triangle_strip) continue;
        const Var arrays = mesh.call("surface_get_arrays", surface);
        Mesh part{.positions = arrays[vertex_array].unpacked<Vec3>(),
                  .normals = arrays[normal_array].unpacked<Vec3>(),
                  .tangents = arrays[tangent_array].unpacked<Vec4>(),
                  .colors = arrays[color_array].unpacked<Vec4>()};
        if (part.positions.empty()) continue;
        for (const ArrayType set : {uv_array, second_uv_array}) {
            if (!arrays[set]) break;
            part.uv_sets.push_back(arrays[set].unpacked<Vec2>());
        }
        part.triangles = read_triangles(arrays, part.positions.size(), primitive == triangle_strip);
        part.materials.assign(part.triangles.size(), static_cast<std::uint16_t>(surface));
        if (weights != nullptr) read_weights(arrays, part.positions.size(), *weights);
        append(whole, part);
    }
    return whole;
}

Surfaces make_surfaces(const Mesh& mesh, std::span<const BoneWeights> weights) {
    Surfaces made{Var::create("ArrayMesh")};
    for (const auto& [material, surface] : split_by_material(mesh)) {
        made.mesh.call("add_surface_from_arrays", triangle_list, surface_arrays(mesh, weights, surface));
        made.materials.push_back(material);
    }
    return made;
}

}  // namespace sunder::godot

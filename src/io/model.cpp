#include "sunder/io/model.h"

#include "core/errors.h"
#include "io/far_origin.h"
#include "io/imported_scene.h"
#include "io/text_lines.h"
#include "sunder/core/id.h"
#include "sunder/core/limits.h"
#include "sunder/io/cooked_file.h"
#include "sunder/mesh/attributes.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <span>

namespace sunder {
namespace {

bool is_collision_mesh(std::string_view name) {
    return name.starts_with("UCX_") || name.starts_with("UBX_") || name.starts_with("USP_") || name.starts_with("UCP_");
}

double determinant(const DMat4& m) {
    return glm::dot(glm::cross(DVec3(m[0]), DVec3(m[1])), DVec3(m[2]));
}

struct PlacedNode {
    const aiNode* node;
    DMat4 transform;
    bool chosen;

    DVec3 place(const Vec3& position) const { return DVec3(transform * glm::dvec4(position, 1)); }
};

/// The chosen nodes that have meshes, parents first.
Result<std::vector<PlacedNode>> choose_nodes(const ImportedScene& imported, const ModelDef& def) {
    DMat4 scaling(1);
    for (int axis = 0; axis < 3; ++axis) scaling[axis][axis] = def.scale[axis];
    std::vector<PlacedNode> chosen;
    std::vector<std::string> names;
    std::vector<PlacedNode> pending{{imported.scene->mRootNode, scaling, false}};
    while (!pending.empty()) {
        PlacedNode placed = pending.back();
        pending.pop_back();
        const std::string& name = names.emplace_back(placed.node->mName.C_Str());
        placed.transform *= imported.local_transform(*placed.node);
        placed.chosen |= std::ranges::any_of(def.nodes, [&](const auto& pattern) { return matches(pattern, name); });
        // A scale of zero is how a file hides a node.
        const bool is_wanted = def.nodes.empty() ? !is_collision_mesh(name) : placed.chosen;
        if (is_wanted && placed.node->mNumMeshes > 0 && determinant(placed.transform) != 0) chosen.push_back(placed);
        for (std::uint32_t k = placed.node->mNumChildren; k-- > 0;) {
            pending.push_back({placed.node->mChildren[k], placed.transform, placed.chosen});
        }
    }
    for (const std::string& pattern : def.nodes) {
        if (std::ranges::any_of(names, [&](const auto& name) { return matches(pattern, name); })) continue;
        return unknown_name("node", pattern, names);
    }
    return chosen;
}

/// Joins vertices that are alike in every attribute, and drops those that no triangle uses.
void share_vertices(Mesh& mesh) {
    const auto for_each_list = [&](auto visit) {
        visit(mesh.positions);
        if (!mesh.normals.empty()) visit(mesh.normals);
        if (!mesh.tangents.empty()) visit(mesh.tangents);
        if (!mesh.colors.empty()) visit(mesh.colors);
        for (std::vector<Vec2>& uvs : mesh.uv_sets) visit(uvs);
    };
    std::vector<meshopt_Stream> streams;
    for_each_list([&](const auto& list) { streams.push_back({list.data(), sizeof list[0], sizeof list[0]}); });
    std::vector<std::uint32_t> remap(mesh.positions.size());
    std::uint32_t* indices = mesh.triangles.front().data();
    const std::size_t corners = 3 * mesh.triangles.size();
    const std::size_t kept =
        meshopt_generateVertexRemapMulti(remap.data(), indices, corners, remap.size(), streams.data(), streams.size());
    meshopt_remapIndexBuffer(indices, indices, corners, remap.data());
    for_each_list([&](auto& list) {
        meshopt_remapVertexBuffer(list.data(), list.data(), list.size(), sizeof list[0], remap.data());
        list.resize(kept);
    });
}

void fill_zero_normals(Mesh& mesh) {
    for (const Triangle& t : mesh.triangles) {
        for (const std::uint32_t v : t) {
            if (mesh.normals[v] != Vec3(0)) continue;
            const Vec3& a = mesh.positions[t[0]];
            mesh.normals[v] =
                normalize_or(glm::cross(mesh.positions[t[1]] - a, mesh.positions[t[2]] - a), Vec3(0, 1, 0));
        }
    }
}

/// All of a node's meshes as one, in the node's own space.
Result<Mesh> gather_meshes(const ImportedScene& imported, const aiNode& node) {
    Mesh shaded;
    Mesh bare;
    for (const unsigned int index : std::span(node.mMeshes, node.mNumMeshes)) {
        if (index >= imported.scene->mNumMeshes) return fail(ErrorCode::bad_data, "mesh ", index, " is missing");
        Result<Mesh> part = convert_mesh(imported, *imported.scene->mMeshes[index]);
        SUNDER_TRY(part);
        if (part->empty()) continue;
        if (std::ranges::all_of(part->normals, [](const Vec3& n) { return n == Vec3(0); })) part->normals.clear();
        if (!part->normals.empty()) fill_zero_normals(*part);
        share_vertices(*part);
        append(part->normals.empty() ? bare : shaded, *part);
    }
    if (bare.empty()) return shaded;
    recompute_normals(bare);
    append(shaded, bare);
    return shaded;
}

Status place_mesh(Mesh& mesh, const PlacedNode& placed, const DVec3& origin) {
    // Only directions go through a float matrix. Adding zero makes -0 the same bits as 0.
    std::vector<Vec3> positions = std::exchange(mesh.positions, {});
    transform(mesh, Mat4(placed.transform));
    for (Vec3& position : positions) position = Vec3(placed.place(position) - origin) + 0.0F;
    mesh.positions = std::move(positions);
    return validate(mesh);
}

/// Numbers the materials in order of use, and returns the scene's index for each.
std::vector<std::uint32_t> renumber_materials(std::vector<ModelNode>& nodes, std::uint32_t scene_materials) {
    std::vector<std::uint32_t> numbers(scene_materials, no_index);
    std::vector<std::uint32_t> used;
    for (ModelNode& node : nodes) {
        for (std::uint16_t& material : node.mesh.materials) {
            if (numbers[material] == no_index) {
                numbers[material] = static_cast<std::uint32_t>(used.size());
                used.push_back(material);
            }
            material = static_cast<std::uint16_t>(numbers[material]);
        }
    }
    return used;
}

Result<Model> read_nodes(const ImportedScene& imported, const std::vector<PlacedNode>& chosen) {
    Model model;
    std::vector<PlacedNode> kept;
    FarOrigin points;
    std::size_t triangles = 0;
    for (const PlacedNode& placed : chosen) {
        Result<Mesh> mesh = gather_meshes(imported, *placed.node);
        if (!mesh) return within(text("node ", quoted_text(placed.node->mName.C_Str())), mesh.error());
        if (mesh->empty()) continue;
        triangles += mesh->triangles.size();
        if (triangles > limits::triangles) {
            return fail(ErrorCode::limit_exceeded, "there are more triangles than the limit, ", limits::triangles);
        }
        for (const Vec3& position : mesh->positions) points.include(placed.place(position));
        model.nodes.push_back({placed.node->mName.C_Str(), *std::move(mesh)});
        kept.push_back(placed);
    }
    if (kept.empty()) return fail(ErrorCode::bad_mesh, "it has no triangles to read");
    model.origin = points.origin();
    SUNDER_TRY(require_between("its distance from the origin", glm::length(model.origin), 0, 2.0 * limits::coordinate));
    for (std::size_t i = 0; i < kept.size(); ++i) {
        const Status placed = place_mesh(model.nodes[i].mesh, kept[i], model.origin);
        if (!placed) return within(text("node ", quoted_text(model.nodes[i].name)), placed.error());
    }
    return model;
}

Result<Model> unbroken_model(const std::string& path, const ModelDef& def) {
    if (!def.nodes.empty()) return invalid(path, ": a cooked asset has no nodes; choose them when it is cooked");
    const Result<AssetPtr> asset = load_cooked_file(path, def.decode_textures);
    SUNDER_TRY(asset);
    const AssetData& data = (*asset)->data();
    if (data.whole.empty()) return fail(ErrorCode::bad_mesh, path, ": it was cooked without its unbroken mesh");
    Model model{.nodes = {{"whole", data.whole}}, .palette = data.palette ? *data.palette : Palette()};
    Mesh& mesh = model.nodes[0].mesh;
    if (def.scale != DVec3(1)) transform(mesh, to_matrix(Transform{.scale = def.scale}));
    if (const Status sound = validate(mesh); !sound) return within(path, sound.error());
    if (mesh.normals.empty()) recompute_normals(mesh);
    model.palette.resize(mesh.materials.empty() ? 1 : std::ranges::max(mesh.materials) + 1);
    return model;
}

}  // namespace

Result<Model> load_model(const std::string& path, const ModelDef& def) {
    for (int axis = 0; axis < 3; ++axis) {
        SUNDER_TRY(require_between("the size of a model's scale", std::abs(def.scale[axis]), 1e-9, 1e9));
    }
    if (is_cooked_path(path)) return unbroken_model(path, def);
    Result<ImportedScene> imported = import_scene(path);
    SUNDER_TRY(imported);
    const Result<std::vector<PlacedNode>> chosen = choose_nodes(*imported, def);
    if (!chosen) return within(path, chosen.error());
    Result<Model> model = read_nodes(*imported, *chosen);
    if (!model) return within(path, model.error());

    const std::vector<std::uint32_t> used = renumber_materials(model->nodes, imported->scene->mNumMaterials);
    model->palette = convert_materials(*imported, used, def.decode_textures);
    model->warnings = std::move(imported->warnings);
    return model;
}

Mesh merge_nodes(const Model& model) {
    Mesh merged;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const std::size_t first = merged.triangles.size();
        append(merged, model.nodes[i].mesh);
        if (model.nodes.size() == 1) break;
        merged.groups.resize(first);
        merged.groups.resize(merged.triangles.size(),
                             static_cast<std::uint16_t>(std::min<std::size_t>(i, cut_group - 1)));
    }
    return merged;
}

}  // namespace sunder

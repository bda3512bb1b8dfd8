#include "sunder/io/model.h"

#include "core/errors.h"
#include "io/far_origin.h"
#include "io/file_mesh.h"
#include "io/model_file.h"
#include "io/node_pose.h"
#include "io/text_lines.h"
#include "sunder/core/id.h"
#include "sunder/core/limits.h"
#include "sunder/io/cooked_file.h"
#include "sunder/mesh/attributes.h"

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

/// A node's mesh, still in its own space.
struct PlacedMesh {
    ModelNode node;
    DMat4 transform;

    DVec3 place(const Vec3& position) const { return DVec3(transform * glm::dvec4(position, 1)); }
};

/// The chosen nodes that have meshes, parents first.
Result<std::vector<std::uint32_t>> choose_nodes(const std::vector<FileNode>& nodes, const ModelDef& def) {
    std::vector<std::uint32_t> chosen;
    std::vector<std::string> names;
    std::vector<bool> is_named;
    for (const FileNode& node : nodes) {
        const auto names_it = [&](const std::string& pattern) { return matches(pattern, node.name); };
        is_named.push_back((node.parent != no_index && is_named[node.parent]) ||
                           std::ranges::any_of(def.nodes, names_it));
        const bool is_wanted = def.nodes.empty() ? !is_collision_mesh(node.name) : is_named.back();
        if (is_wanted && node.has_mesh()) chosen.push_back(static_cast<std::uint32_t>(names.size()));
        names.push_back(node.name);
    }
    for (const std::string& pattern : def.nodes) {
        if (std::ranges::any_of(names, [&](const auto& name) { return matches(pattern, name); })) continue;
        return unknown_name("node", pattern, names);
    }
    return chosen;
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

Result<Mesh> join_submeshes(std::span<Submesh> submeshes, PaletteBuilder& palette) {
    Mesh shaded;
    Mesh bare;
    for (Submesh& submesh : submeshes) {
        Mesh& mesh = submesh.mesh;
        if (mesh.empty()) continue;
        SUNDER_TRY(palette.paint(submesh));
        if (std::ranges::all_of(mesh.normals, [](const Vec3& n) { return n == Vec3(0); })) mesh.normals.clear();
        if (!mesh.normals.empty()) fill_zero_normals(mesh);
        share_vertices(mesh);
        append(mesh.normals.empty() ? bare : shaded, mesh);
    }
    if (bare.empty()) return shaded;
    recompute_normals(bare);
    append(shaded, bare);
    return shaded;
}

class ModelReader {
public:
    ModelReader(Import& import, ModelFile& file, const DVec3& scale) : import_(import), file_(file) {
        DMat4 scaling(1);
        for (int axis = 0; axis < 3; ++axis) scaling[axis][axis] = scale[axis];
        worlds_ = world_transforms(file.nodes, scaling);
    }

    Status add_node(std::uint32_t index) {
        Result<std::vector<Submesh>> submeshes = file_.submeshes(index);
        SUNDER_TRY(submeshes);
        DMat4 world = worlds_[index];
        if (std::ranges::any_of(*submeshes, [](const Submesh& submesh) { return !submesh.joints.empty(); })) {
            import_.drop("the skin (its joints and weights)");
            if (file_.skins_ignore_their_nodes) world = pose_skinned_submeshes(*submeshes, world, worlds_);
        }
        // A scale of zero is how a file hides a node.
        std::vector<DMat4> shown;
        for (const DMat4& instance : file_.nodes[index].instances) {
            if (determinant(world * instance) != 0) shown.push_back(world * instance);
        }
        const Result<Mesh> mesh = shown.empty() ? Mesh() : join_submeshes(*submeshes, palette_);
        SUNDER_TRY(mesh);
        if (mesh->empty()) return {};
        triangles_ += mesh->triangles.size() * shown.size();
        if (triangles_ > limits::triangles) {
            return fail(ErrorCode::limit_exceeded, "there are more triangles than the limit, ", limits::triangles);
        }
        for (const DMat4& transform : shown) meshes_.push_back({{file_.nodes[index].name, *mesh}, transform});
        return {};
    }

    Result<Model> finish() {
        if (meshes_.empty()) return fail(ErrorCode::bad_mesh, "it has no triangles to read");
        FarOrigin points;
        for (const PlacedMesh& placed : meshes_) {
            for (const Vec3& position : placed.node.mesh.positions) points.include(placed.place(position));
        }
        Model model{.origin = points.origin()};
        SUNDER_TRY(
            require_between("its distance from the origin", glm::length(model.origin), 0, 2.0 * limits::coordinate));
        for (PlacedMesh& placed : meshes_) {
            const Status sound = move_into_place(placed, model.origin);
            if (!sound) return within(text("node ", quoted_text(placed.node.name)), sound.error());
            model.nodes.push_back(std::move(placed.node));
        }
        model.palette = palette_.finish(file_);
        if (file_.has_animations) import_.drop("animations");
        model.warnings = import_.warnings();
        return model;
    }

private:
    static Status move_into_place(PlacedMesh& placed, const DVec3& origin) {
        // Only directions go through a float matrix. Adding zero makes -0 the same bits as 0.
        Mesh& mesh = placed.node.mesh;
        std::vector<Vec3> positions = std::exchange(mesh.positions, {});
        transform(mesh, Mat4(placed.transform));
        for (Vec3& position : positions) position = Vec3(placed.place(position) - origin) + 0.0F;
        mesh.positions = std::move(positions);
        return validate(mesh);
    }

    Import& import_;
    ModelFile& file_;
    std::vector<DMat4> worlds_;
    std::vector<PlacedMesh> meshes_;
    PaletteBuilder palette_;
    std::size_t triangles_ = 0;
};

Result<Model> read_model(Import& import, ModelFile& file, const ModelDef& def) {
    const Result<std::vector<std::uint32_t>> chosen = choose_nodes(file.nodes, def);
    SUNDER_TRY(chosen);
    ModelReader reader(import, file, def.scale);
    for (const std::uint32_t node : *chosen) {
        const Status added = reader.add_node(node);
        if (!added) return within(text("node ", quoted_text(file.nodes[node].name)), added.error());
    }
    return reader.finish();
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
    Import import(path, def.root, def.decode_textures);
    const Result<std::unique_ptr<ModelFile>> file = open_model_file(import);
    SUNDER_TRY(file);
    Result<Model> model = read_model(import, **file, def);
    if (!model) return within(path, model.error());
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

#include "nodes/model.h"

#include "bridge/hosts.h"
#include "bridge/member.h"
#include "bridge/shared.h"
#include "core/errors.h"
#include "mesh/hollow/hollow.h"
#include "sunder/asset/presets.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>

namespace sunder::godot {
namespace {

struct ReadMesh {
    Mesh mesh;
    std::uint64_t hash = 0;
};

Shared<ReadMesh> read_meshes;
Shared<Asset> fractures;

/// Reading a mesh waits for the graphics card, so it is done once for all its copies.
std::shared_ptr<const ReadMesh> shared_mesh(const Var& resource) {
    return *read_meshes.get(current_revision(resource), [&] {
        ReadMesh read{read_mesh(resource)};
        Hasher hash;
        const auto add = [&](const auto& list) { hash.add_bytes(std::as_bytes(std::span(list))); };
        add(read.mesh.positions);
        add(read.mesh.normals);
        add(read.mesh.colors);
        add(read.mesh.triangles);
        add(read.mesh.materials);
        std::ranges::for_each(read.mesh.uv_sets, add);
        read.hash = hash.value();
        return std::make_shared<const ReadMesh>(std::move(read));
    });
}

/// Sunder's own words name the flag of its command.
Error explained(const Error& error, const FractureDef& def) {
    if (error.code != ErrorCode::bad_mesh || def.thickness > 0 ||
        error.message.find("thickness") == std::string::npos) {
        return error;
    }
    return {error.code, "its mesh is flat or open, and has no inside: set `thickness` to make a wall of it"};
}

/// `def`, with the materials that are drawn from behind or are seen through. A shader is taken to be neither.
RepairDef with_looks(RepairDef def, const std::vector<Var>& materials) {
    constexpr int cull_disabled = 2;
    for (std::uint32_t m = 0; m < materials.size(); ++m) {
        if (!materials[m] || !materials[m].is("BaseMaterial3D")) continue;
        if (materials[m].call("get_cull_mode").as<int>() == cull_disabled) def.double_sided.push_back(m);
        if (materials[m].call("get_transparency").as<int>() != 0) def.see_through.push_back(m);
    }
    return def;
}

}  // namespace

void FractureDef::add_recipe(Hasher& recipe) const {
    recipe.add(pieces.value_or(-1), thickness, precut, scale, hollow.value_or(0), floors.value_or(0));
    recipe.add(split ? static_cast<int>(*split) : -1, preset ? static_cast<int>(*preset) : -1);
    substance.add_recipe(recipe);
    if (pattern != nullptr) pattern->add_recipe(recipe);
    for (const Rule* rule : rules) rule->add_recipe(recipe);
}

std::uint64_t current_revision(const Var& mesh) {
    // A primitive mesh says that it has changed only once it has been asked for.
    if (mesh) mesh.call("get_rid");
    return revision_of(mesh);
}

Model::Model(const Var& node) : root_(node.number()) {
    collect(node, Mat4(1));
}

void Model::collect(const Var& node, const Mat4& transform) {
    const bool csg = node.is("CSGShape3D");
    Var mesh = node.is("MeshInstance3D") ? node.call("get_mesh") : Var();
    if (csg && node.call("is_root_shape")) mesh = csg_mesh(node);
    if (mesh) sources_.push_back({node.number(), mesh, transform, mesh.call("get_surface_count").as<int>()});
    for (const Var& child : node.call("get_children").items()) {
        if (!child.is("Node3D") || !child.call("is_visible") || child.call("is_set_as_top_level")) continue;
        if (Member::of(child) != nullptr || (child.is("PhysicsBody3D") && !child.is("StaticBody3D"))) continue;
        collect(child, transform * child.call("get_transform").as<Mat4>());
    }
}

void Model::show_nodes(bool shown) const {
    for (const Source& source : sources_) {
        const Var node = Var::find(source.node);
        if (!node) continue;
        rendering_server().call("instance_set_layer_mask", node.call("get_instance"),
                                shown ? node.call("get_layer_mask") : Var(0));
    }
}

std::vector<Var> Model::materials() const {
    if (sources_.empty()) return {Var::find(root_).call("get_material_override")};
    std::vector<Var> all;
    for (const Source& source : sources_) {
        const Var node = Var::find(source.node);
        const bool current = node.is("MeshInstance3D") && node.call("get_mesh").number() == source.mesh.number();
        const int count = source.mesh.call("get_surface_count").as<int>();
        for (int i = 0; i < source.surfaces; ++i) {
            Var material = node ? node.call("get_material_override") : Var();
            if (!material && i < count) {
                material = current ? node.call("get_active_material", i) : source.mesh.call("surface_get_material", i);
            }
            all.push_back(material);
        }
    }
    return all;
}

std::uint64_t Model::revision() const {
    Hasher hash;
    for (const Source& source : sources_) hash.add(current_revision(source.mesh), source.transform);
    return hash.value();
}

template <class Visit>
void Model::for_each_fit(const FractureDef& def, Visit visit) const {
    const std::vector<Var> all = def.rules.empty() ? std::vector<Var>() : materials();
    for (std::size_t rule = 0; rule < def.rules.size(); ++rule) {
        std::uint16_t surface = 0;
        for (const Source& source : sources_) {
            for (int i = 0; i < source.surfaces; ++i, ++surface) {
                if (def.rules[rule]->fits(Var::find(source.node), all[surface])) visit(rule, surface);
            }
        }
    }
}

std::uint64_t Model::hash(const FractureDef& def) const {
    Hasher hash;
    for (const Source& source : sources_) hash.add(shared_mesh(source.mesh)->hash, source.transform, source.surfaces);
    def.add_recipe(hash);
    const RepairDef looks = with_looks({}, materials());
    for (const std::uint32_t material : looks.double_sided) hash.add(material, true);
    for (const std::uint32_t material : looks.see_through) hash.add(material, false);
    for_each_fit(def,
                 [&](std::size_t rule, std::uint16_t surface) { hash.add(static_cast<std::uint32_t>(rule), surface); });
    return hash.value();
}

Status Model::make_defs(const FractureDef& def, const Aabb& box, PatternDef& pattern, AssetDef& asset) const {
    if (def.preset && !def.precut) SUNDER_TRY(apply_preset(*def.preset, box, pattern, asset));
    const int pieces = def.pieces.value_or(static_cast<int>(pattern.pieces));
    pattern.pieces = static_cast<std::uint32_t>(std::max(pieces, 0));
    if (def.pattern != nullptr) {
        pattern = def.pattern->def(pieces, box, def.scale);
        asset.cut = def.pattern->cut();
    }
    asset.material = def.substance.material();
    asset.split = def.split.value_or(asset.split);
    asset.repair.thickness = def.thickness;
    asset.repair.hollow = def.hollow.value_or(asset.repair.hollow);
    asset.repair.floors = def.floors.value_or(asset.repair.floors);
    asset.repair = with_looks(asset.repair, materials());
    if (asset.repair.hollow > 0) asset.colliders.max_hulls = hollow_max_hulls;
    const auto inner = static_cast<std::uint16_t>(materials().size());
    asset.cut.inner_material = inner;
    for_each_fit(def, [&](std::size_t number, std::uint16_t surface) {
        const Rule& rule = *def.rules[number];
        if (const Substance* substance = rule.substance())
            asset.material_rules.push_back(
                {surface, {}, substance->material(), static_cast<std::uint16_t>(inner + 1 + number)});
        if (const std::optional<PartRule> part = rule.part())
            asset.part_rules.emplace_back(*part).render_material = surface;
    });
    return {};
}

std::vector<Mesh> Model::parts(const Vec3& scale) const {
    if (sources_.empty()) return {box_mesh(glm::abs(scale))};
    std::vector<Mesh> all;
    int first_material = 0;
    for (const Source& source : sources_) {
        Mesh& mesh = all.emplace_back(shared_mesh(source.mesh)->mesh);
        for (std::uint16_t& material : mesh.materials) material += first_material;
        first_material += source.surfaces;
        if (validate(mesh)) transform(mesh, to_matrix(Transform{.scale = scale}) * source.transform);
    }
    return all;
}

Mesh Model::whole(const Vec3& scale) const {
    Mesh all;
    for (const Mesh& part : parts(scale)) append(all, part);
    return all;
}

Result<AssetPtr> Model::fracture(const FractureDef& def, Executor* executor) const {
    return fractures.get(hash(def), [&]() -> Result<AssetPtr> {
        SUNDER_TRY(check_scale(def.scale));
        const Mesh mesh = whole(def.scale);
        SUNDER_TRY(validate(mesh));
        PatternDef pattern;
        AssetDef made_of;
        SUNDER_TRY(make_defs(def, bounds(mesh), pattern, made_of));
        std::vector<PrecutPiece> pieces;
        for (Mesh& part : def.precut ? parts(def.scale) : std::vector<Mesh>()) pieces.push_back({std::move(part)});
        const Result<AssetPtr> asset = def.precut ? Asset::from_pieces(pieces, made_of, executor)
                                                  : Asset::shatter(mesh, pattern, made_of, executor);
        return asset ? asset : explained(asset.error(), def);
    });
}

Status Model::check_solid(const FractureDef& def) const {
    SUNDER_TRY(check_scale(def.scale));
    const Result<RepairedMesh> repaired = repair(whole(def.scale), with_looks({def.thickness}, materials()));
    if (repaired && !repaired->report.warnings.empty())
        print_warning("`thickness` does nothing to a closed mesh: set `hollow` to leave only a wall inside it");
    return repaired ? Status() : explained(repaired.error(), def);
}

Status check_scale(const Vec3& scale) {
    if (is_finite(scale) && scale.x != 0 && scale.y != 0 && scale.z != 0) return {};
    return invalid("its scale is zero along an axis, or is not a number: give it and the nodes above it another");
}

}  // namespace sunder::godot

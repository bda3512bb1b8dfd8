#include "scene/geometry.h"

#include "core/errors.h"
#include "sunder/io/looks.h"
#include "sunder/mesh/attributes.h"

#include <algorithm>

namespace sunder {
namespace {

RenderMaterial colored(RenderMaterial look, const std::optional<Vec4>& color) {
    if (!color) return look;
    look.base_color = Vec4(Vec3(*color), color->a < 1 ? color->a : look.base_color.a);
    if (color->a < 1) look.alpha_mode = AlphaMode::blend;
    return look;
}

Result<Model> shapes_as_model(const GeometryKeys& form, const CommonKeys& common) {
    const RenderMaterial look = outer_look(common.material.name);
    Model model;
    for (std::size_t i = 0; i < form.meshes.size(); ++i) {
        const auto own = form.colors.find(i);
        const RenderMaterial wanted = colored(look, own != form.colors.end() ? own->second : common.color);
        const auto index = static_cast<std::uint16_t>(
            std::ranges::find(model.palette, wanted.base_color, &RenderMaterial::base_color) - model.palette.begin());
        if (index == model.palette.size()) model.palette.push_back(wanted);

        Mesh mesh = form.meshes[i];
        if (index > 0) mesh.materials.assign(mesh.triangles.size(), index);
        if (common.scale != Vec3(1)) transform(mesh, to_matrix(Transform{.scale = common.scale}));
        SUNDER_TRY(validate(mesh));
        model.nodes.push_back({text("shape_", i), std::move(mesh)});
    }
    return model;
}

/// Returns whether floats still hold its shape well.
bool move_to_own_space(Model& model) {
    constexpr float most_sizes_away = 1000;
    const Vec3 shift(std::exchange(model.origin, DVec3(0)));
    Aabb box;
    for (ModelNode& node : model.nodes) {
        box.include(bounds(node.mesh));
        for (Vec3& position : node.mesh.positions) position += shift;
    }
    return glm::length(shift) < most_sizes_away * glm::length(box.size());
}

bool has_own_look(const Model& model) {
    return std::ranges::any_of(model.palette, [](const RenderMaterial& look) { return look.name != "default"; }) ||
           std::ranges::any_of(model.nodes, [](const ModelNode& node) { return !node.mesh.colors.empty(); });
}

void dress(Model& model, const CommonKeys& common) {
    if (has_own_look(model)) {
        for (RenderMaterial& material : model.palette) tint(material, common.color.value_or(Vec4(1)));
        return;
    }
    model.palette.assign(model.palette.size(), colored(outer_look(common.material.name), common.color));
    for (ModelNode& node : model.nodes) {
        if (node.mesh.uv_sets.empty()) recompute_uvs(node.mesh);
    }
}

}  // namespace

GeometryKeys read_geometry(const JsonField& keys, const SceneNames& terms) {
    GeometryKeys form;
    terms.read_path(keys["model"].help("A model file, in place of `shape`.").otherwise("none"), form.model_path);
    keys["nodes"]
        .help("Names of the model's nodes to read. `*` stands for any text.")
        .otherwise("all")
        .read(form.nodes);
    terms.read_path(
        keys["root"].help("A folder from which the model may read the files that it names.").otherwise("none"),
        form.root);
    if (keys["shape"])
        read_shapes(
            keys["shape"].help("One shape, or a list that makes one object. Either this or `model` must be given."),
            form);
    if (keys["shape"] && keys["model"]) keys.refuse(invalid("it has both a shape and a model; keep one"));
    if (!keys["shape"] && !keys["model"]) keys.missing("a \"shape\" or a \"model\"");
    if (keys["nodes"] && keys["shape"]) keys["nodes"].refuse(invalid("only a model has nodes; leave this out"));
    if (keys["root"] && keys["shape"]) keys["root"].refuse(invalid("only a model has a root; leave this out"));
    return form;
}

Result<Model> load_geometry(SceneContext& context, const GeometryKeys& form, const CommonKeys& common) {
    if (form.model_path.empty()) return shapes_as_model(form, common);
    Result<Model> model = load_model(form.model_path, {DVec3(common.scale), form.nodes, context.draws(), form.root});
    SUNDER_TRY(model);
    adopt_model(*model, form.model_path, common);
    for (std::string& warning : std::exchange(model->warnings, {})) context.warn(std::move(warning));
    return model;
}

void adopt_model(Model& model, const std::string& path, const CommonKeys& common) {
    if (model.origin != DVec3(0) && !move_to_own_space(model)) {
        model.warnings.push_back(text(path, ": it lies so far from its origin that it is blurred; move it nearer"));
    }
    dress(model, common);
}

void tint(RenderMaterial& look, const Vec4& color) {
    look.base_color *= color;
    if (color.a < 1) look.alpha_mode = AlphaMode::blend;
}

}  // namespace sunder

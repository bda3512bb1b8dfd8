#include "glass_model.h"

#include "console.h"
#include "core/errors.h"
#include "glass/curved/face_tree.h"
#include "model_options.h"
#include "sunder/io/selection.h"

#include <algorithm>

namespace sunder {
namespace {

/// The greatest z at which a surface covers a point of the XY plane.
std::optional<double> front_at(const Mesh& surface, const DVec2& point) {
    const double reach = 1e-6 * glm::length(bounds(surface).size());
    std::optional<double> front;
    for (const Triangle& t : surface.triangles) {
        const auto shadow = [&](std::size_t k) { return DVec3(DVec2(surface.positions[t[k]]), 0); };
        const FaceCorners corners{shadow(0), shadow(1), shadow(2)};
        const DVec3 weights = nearest_weights(corners, DVec3(point, 0));
        if (glm::distance(DVec2(weighted(corners, weights)), point) > reach) continue;
        const double z =
            glm::dot(weights, DVec3(surface.positions[t[0]].z, surface.positions[t[1]].z, surface.positions[t[2]].z));
        front = std::max(front.value_or(z), z);
    }
    return front;
}

}  // namespace

void GlassModel::declare(Options& options) {
    options.start_group("Model");
    options.optional_input("--model", path_, "The pane is this model's surface, flat or curved, in place of --size");
    declare_model_def(options, model_);
    const auto take_material = [this](const std::string& name) {
        render_materials_.push_back(name);
        return Status();
    };
    options.add("--render-material", "NAME", "Take only the triangles of this; * stands for any text", take_material)
        .repeatable();
}

Status GlassModel::load(bool decode_textures, GlassDef& def) {
    if (path_.empty()) {
        const bool is_plain =
            render_materials_.empty() && model_.nodes.empty() && model_.root.empty() && model_.scale == DVec3(1);
        return is_plain ? Status() : invalid("--scale, --nodes, --root and --render-material need --model");
    }
    model_.decode_textures = decode_textures;
    Result<Model> model = load_model(path_, model_);
    SUNDER_TRY(model);
    print_warnings(model->warnings);
    Result<Mesh> surface = select_by_material(*model, render_materials_);
    if (!surface) return within(path_, surface.error());
    for (RenderMaterial& look : model->palette) {
        if (look.name == "default") look = palette[glass_face_material];
    }
    palette = glass_palette(std::move(model->palette));
    origin = model->origin;
    def.surface = std::make_shared<const Mesh>(*std::move(surface));
    return {};
}

Status GlassModel::aim(const GlassDef& def, std::span<const double> point, GlassHit& hit) const {
    const DVec2 across = DVec2(point[0], point[1]) - DVec2(origin);
    hit.point = Vec2(across);
    if (!def.surface) return point.size() == 2 ? Status() : invalid("--hit: a flat pane takes X,Y; Z is for --model");
    const std::optional<double> z = point.size() == 3 ? point[2] - origin.z : front_at(*def.surface, across);
    if (!z) return invalid("--hit: a shot along -Z at ", point[0], ',', point[1], " misses the glass; give X,Y,Z");
    hit.z = static_cast<float>(*z);
    return {};
}

}  // namespace sunder

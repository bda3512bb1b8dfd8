#include "sunder/io/selection.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {

Result<Mesh> select_by_material(const Model& model, std::span<const std::string> render_materials) {
    Mesh mesh = merge_nodes(model);
    if (render_materials.empty()) return mesh;
    std::vector<std::string> names(model.palette.size());
    std::ranges::transform(model.palette, names.begin(), &RenderMaterial::name);
    std::vector<bool> is_chosen(names.size());
    for (const std::string& pattern : render_materials) {
        bool fits = false;
        for (std::size_t material = 0; material < names.size(); ++material) {
            if (matches(pattern, names[material])) is_chosen[material] = fits = true;
        }
        if (!fits) return unknown_name("render material", pattern, names);
    }
    std::vector<std::uint32_t> kept;
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        if (mesh.material_of(t) < names.size() && is_chosen[mesh.material_of(t)]) kept.push_back(t);
    }
    return submesh(std::move(mesh), kept);
}

}  // namespace sunder

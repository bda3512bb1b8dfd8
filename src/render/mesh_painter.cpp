#include "render/mesh_painter.h"

#include "core/portable_math.h"
#include "mesh/textures.h"
#include "sunder/core/id.h"

namespace sunder {
namespace {

GLenum primitive(const Draw& draw) {
    return draw.range.outline ? GL_LINES : GL_TRIANGLES;
}

bool same_state(const Draw& a, const Draw& b) {
    return a.material == b.material && a.mirrored == b.mirrored && a.range.outline == b.range.outline;
}

std::uint32_t features_of(const Draw& draw, const MeshPass& pass) {
    if (draw.range.outline) return feature::outline;
    const RenderMaterial& material = *draw.material;
    std::uint32_t features = material.alpha_mode == AlphaMode::mask ? feature::mask : 0;
    const auto textures = textures_of(material);
    for (std::size_t i = 0; i < textures.size(); ++i) features |= is_drawable(*textures[i]) ? 1U << i : 0;
    if (!(material.transmission > 0)) features &= ~feature::transmission_map;
    if (pass.shader == Shader::shadow) {
        const std::uint32_t cut_out = (features & feature::mask) != 0 ? feature::mask | feature::base_map : 0;
        return features & (cut_out | feature::transmission_map);
    }
    if (material.unlit) features |= feature::unlit;
    return features | pass.features | (is_glass(material) && !draw.is_solid_part ? feature::glass : 0);
}

}  // namespace

void MeshPainter::paint(std::span<const Draw> draws, const MeshPass& pass) {
    const Draw* current = nullptr;
    for (const Draw& draw : draws) {
        if (!draw.visible && pass.shader != Shader::shadow) continue;
        if (current == nullptr || !same_state(*current, draw)) {
            if (current != nullptr) flush(*current);
            set_material(draw, pass);
            current = &draw;
        }
        const void* offset = as_pointer(draw.range.first * sizeof(std::uint32_t));
        if (draw.first_instance == no_index) {
            counts_.push_back(draw.range.count);
            offsets_.push_back(offset);
            base_vertices_.push_back(draw.mesh->base_vertex);
        } else {
            flush(draw);
            programs_.set("first_instance", static_cast<int>(draw.first_instance));
            glDrawElementsInstancedBaseVertex(primitive(draw), draw.range.count, GL_UNSIGNED_INT, offset,
                                              draw.instance_count, draw.mesh->base_vertex);
            ++stats_.draw_calls;
        }
        if (pass.shader == Shader::surface && !draw.range.outline) {
            stats_.triangles += std::uint64_t{draw.range.count / 3} * draw.instance_count;
        }
    }
    if (current != nullptr) flush(*current);
}

void MeshPainter::set_material(const Draw& draw, const MeshPass& pass) {
    const RenderMaterial& material = *draw.material;
    const std::uint32_t features = features_of(draw, pass);
    programs_.use(pass.shader, features);
    programs_.set("to_clip", {&pass.to_clip, 1});
    const float alpha = material.alpha_mode == AlphaMode::opaque ? 1 : material.base_color.a;
    programs_.set(
        "material",
        std::array{Vec4(Vec3(material.base_color), alpha),
                   Vec4(material.metallic, material.roughness, material.normal_scale, material.occlusion_strength),
                   Vec4(material.emissive, material.alpha_cutoff), Vec4(material.transmission, 0, 0, 0)});

    std::array<Vec4, 12> uv_rows{};
    const auto textures = textures_of(material);
    for (GLuint unit = 0; unit < textures.size(); ++unit) {
        if ((features >> unit & 1U) == 0) continue;
        const Texture& texture = *textures[unit];
        textures_.bind(unit, texture,
                       &texture == &material.base_color_texture || &texture == &material.emissive_texture);
        const Vec2 along = portable::cos(texture.rotation) * texture.scale;
        const Vec2 across = portable::sin(texture.rotation) * texture.scale;
        uv_rows[2 * unit] = Vec4(along.x, across.y, texture.offset.x, texture.uv_set == 0 ? 0 : 1);
        uv_rows[2 * unit + 1] = Vec4(-across.x, along.y, texture.offset.y, 0);
    }
    programs_.set("uv_rows", uv_rows);

    // Cracks in glass are seen from behind, through the glass.
    set_gl_enabled(GL_CULL_FACE, pass.shader == Shader::surface && !material.double_sided && !is_glass(material));
    glFrontFace(draw.mirrored ? GL_CW : GL_CCW);
}

void MeshPainter::flush(const Draw& like) {
    if (counts_.empty()) return;
    programs_.set("first_instance", -1);
    glMultiDrawElementsBaseVertex(primitive(like), counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                                  static_cast<GLsizei>(counts_.size()), base_vertices_.data());
    ++stats_.draw_calls;
    counts_.clear();
    offsets_.clear();
    base_vertices_.clear();
}

}  // namespace sunder

#pragma once

#include "render/mesh_painter.h"
#include "render/targets.h"
#include "sunder/render/renderer.h"

#include <optional>

namespace sunder {

/// The passes of one frame: shadows, opaque meshes, sky, transparent meshes, dust, lines, occlusion, resolve.
class Pipeline {
public:
    Pipeline();

    /// Leaves the result in the bound framebuffer: the window's, or else one of its own.
    Status render(const RenderList& list, const ViewDef& view, bool to_window);
    const RenderStats& stats() const { return stats_; }

private:
    Draw ground_draw(DrawPlan& plan, const StoredMesh& mesh, const ViewDef& view, float reach);
    void draw_shadows(const DrawPlan& plan, const FrameUniforms& frame);
    void draw_meshes(const DrawPlan& plan, const MeshPass& pass);
    void draw_puffs(std::vector<Puff> puffs, const Vec3& eye);
    void draw_lines(std::span<const Line> lines, const Vec3& eye);
    void resolve(std::uint32_t features, GLuint framebuffer);

    void set_records(std::span<const std::byte> records);
    /// For shaders that make their own vertices.
    void draw_vertices(std::size_t count);

    RenderStats stats_;
    Programs programs_;
    MeshArena arena_;
    MeshPainter painter_;
    std::optional<RenderTargets> targets_;
    GlObject no_vertices_;
    GlObject record_buffer_;
    GlObject record_texture_;
    Drawable ground_;
    RenderMaterial ground_material_{.base_color = Vec4(1), .roughness = 1};
};

}  // namespace sunder

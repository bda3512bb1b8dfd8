#pragma once

#include "render/draw_plan.h"
#include "render/programs.h"
#include "render/texture_cache.h"
#include "sunder/render/renderer.h"

namespace sunder {

/// How a list of draws is to be drawn.
struct MeshPass {
    Shader shader = Shader::surface;
    std::uint32_t features = 0;
    Mat4 to_clip{1};
};

/// Sets materials and issues draw calls. The mesh arena and the plan's instances must be bound.
class MeshPainter {
public:
    MeshPainter(Programs& programs, RenderStats& stats) : programs_(programs), stats_(stats) {}

    void begin_frame() { textures_.drop_dead(); }
    void paint(std::span<const Draw> draws, const MeshPass& pass);

private:
    void set_material(const Draw& draw, const MeshPass& pass);
    void flush(const Draw& like);

    Programs& programs_;
    RenderStats& stats_;
    TextureCache textures_;

    // Draws that wait to go in one call.
    std::vector<GLsizei> counts_;
    std::vector<const void*> offsets_;
    std::vector<GLint> base_vertices_;
};

}  // namespace sunder

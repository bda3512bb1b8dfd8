#pragma once

#include "render/gl.h"
#include "sunder/render/renderer.h"

namespace sunder {

/// The textures that a frame is drawn into, each with its framebuffer.
struct RenderTargets {
    RenderTargets(const ViewDef& view);

    bool suits(const ViewDef& view) const;
    void bind_textures() const;

    GLsizei width;
    GLsizei height;
    GLsizei shadow_size;  ///< Of each of the two maps, which lie side by side.
    bool multisampled;
    bool complete = true;  ///< False if the driver refused one.

    GlObject color, depth, scene_buffer;
    GlObject shadow, shadow_buffer;
    GlObject occlusion, occlusion_buffer;
    GlObject picture, picture_buffer;
};

}  // namespace sunder

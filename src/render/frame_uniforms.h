#pragma once

#include "render/projection.h"
#include "render/shaders.h"
#include "sunder/render/renderer.h"

namespace sunder {

/// Fits the shadow maps and the haze to a view of things that fill `bounds`, in eye space.
FrameUniforms frame_uniforms(const ViewDef& view, const Projection& projection, const Aabb& bounds, int shadow_size);

}  // namespace sunder

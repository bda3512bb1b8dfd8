// Things to draw, as plain data for Sunder's renderer or a game's own.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <memory>

namespace sunder {

/// One placed mesh. Drawables that share a mesh and a palette can be drawn as instances.
struct Drawable {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Palette> palette;  ///< Null, or too short for an index, gives plain grey.
    Mat4 transform{1};
    Vec4 tint{1};  ///< Multiplies the base colour.
};

/// One line of an overlay, in world space.
struct Line {
    Vec3 from{0};
    Vec3 to{0};
    Vec4 color{1};  ///< Linear RGBA.
};

}  // namespace sunder

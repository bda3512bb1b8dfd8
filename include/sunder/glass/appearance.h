// A look for glass, for those who bring none of their own.
#pragma once

#include "sunder/glass/glass.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <span>

namespace sunder {

/// Clear faces and bright green edges, at glass_face_material and glass_edge_material.
Palette glass_palette();

/// For a pane with a surface: the palette of its model, with that of broken edges put in at glass_edge_material.
Palette glass_palette(Palette modelled);

/// Cracks as flat ribbons in the edge material, on the pane's middle plane and moved by minus `origin`. A real crack
/// shines from every side, whereas a shard's edge cannot be seen from straight ahead. They swell and thin
/// about a mean of `width`. Those of a pane with a surface lie just above it.
Mesh crack_ribbons(std::span<const Crack> cracks, float width, const Vec2& origin = Vec2(0), float origin_z = 0);

}  // namespace sunder

// From glass as it was modelled to the one side of it on which cracks are drawn.
#pragma once

#include "mesh/repair/surface.h"

#include <vector>

namespace sunder {

struct GlassFront {
    /// Welded and wound one way, with normals. Closed shells face out.
    Surface surface;
    /// For each face, how far behind it the back was modelled. Zero in a single sheet.
    std::vector<double> depths;
    /// For each face, its share of the volume between a front and a back that were closed. Else zero.
    std::vector<double> volumes;
};

/// Of a valid mesh. Where that has a front and a back, the back and the rims between them are left out. The surface
/// is empty if no triangle has three corners.
GlassFront front_of(Mesh mesh);

}  // namespace sunder

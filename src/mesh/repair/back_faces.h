#pragma once

#include "sunder/mesh/mesh.h"

#include <span>
#include <vector>

namespace sunder {

/// Exporters often split the front and the back of one polygon along different diagonals, which makes a flat pillow.
/// Gives the mesh's triangles with each such back split as its front is. `names` welds the vertices.
std::vector<Triangle> with_matching_backs(const Mesh& mesh, std::span<const std::uint32_t> names);

}  // namespace sunder

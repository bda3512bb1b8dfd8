#pragma once

#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// The triangles of each thing that was modelled by itself, in a mesh that is valid but not repaired. Solids that only
/// touch stay apart, and a cavity stays with its solid. Triangles with no area are left out.
std::vector<std::vector<std::uint32_t>> find_shells(const Mesh& mesh);

}  // namespace sunder

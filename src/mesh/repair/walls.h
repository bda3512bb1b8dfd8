#pragma once

#include "mesh/repair/two_sided.h"

namespace sunder {

/// Closes open shells with walls behind their faces, which stay where they are. `thicknesses` has an entry for each
/// triangle. A wall is thinner where it would come out through its own shell.
Surface with_walls(Surface sheets, std::span<const double> thicknesses, const TwoSided& two_sided, const Scale& scale);

}  // namespace sunder

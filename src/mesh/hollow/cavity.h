#pragma once

#include "mesh/probe.h"
#include "mesh/repair/surface.h"

#include <optional>

namespace sunder {

/// The surface round all that lies deeper than `wall` in a closed solid, facing out. It is empty if nothing does.
/// Gives nothing if the wall is too thin for a solid of that size and detail.
std::optional<Surface> find_cavity(const Probe& solid, const Aabb& box, double wall);

}  // namespace sunder

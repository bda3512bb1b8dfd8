#pragma once

#include "mesh/hollow/tet_grid.h"
#include "mesh/repair/surface.h"

namespace sunder {

/// Says whether a point may be the hub of triangles whose other corners are the `rim`, in order round it.
using FanRule = std::function<bool(const DVec3& hub, std::span<const DVec3> rim)>;

/// The contour in few triangles, within about `tolerance` of its planes. Where planes meet, it gets back the sharp
/// edges and corners that the grid cut off. The surface has positions alone, and may pass through itself where it is
/// thinner than the tolerance.
Surface simplified(Contour contour, double tolerance, const FanRule& allows);

}  // namespace sunder

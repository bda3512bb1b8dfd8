#pragma once

#include "mesh/hollow/tet_grid.h"
#include "mesh/repair/surface.h"

namespace sunder {

/// What the true surface can tell about a simpler one. Both functions may be null.
struct SurfaceGuide {
    /// May a point be the hub of triangles whose other corners are the `rim`, in order round it? With `shrinks`, the
    /// surface would then hold less. It is not asked while the surface has hardly moved.
    std::function<bool(const DVec3& hub, std::span<const DVec3> rim, bool shrinks)> allows{};
    /// How far a point is inside the true surface.
    std::function<double(const DVec3& point)> depth{};
};

/// The contour in few triangles, within about `tolerance` of its planes. Where planes meet, it gets back the sharp
/// edges and corners that the grid cut off. The surface has positions alone, and may pass through itself where it is
/// thinner than the tolerance.
Surface simplified(Contour contour, double tolerance, const SurfaceGuide& guide);

}  // namespace sunder

#pragma once

#include "fracture/cut_surface.h"
#include "sunder/fracture/solid.h"

namespace sunder {

struct SolidData {
    ClosedMesh closed;  ///< It has normals and a UV set.
    RepairReport repairs;
    CutSurface surface;
    CutSurface detail;  ///< In the same space as `surface`.

    Aabb bounds;
    DVec3 half_size{0};  ///< The box in the surface's space reaches this far each way.
    double volume = 0;
    std::uint16_t inner_material = 0;  ///< For cut faces, unless the caller names one.

    /// The point is in the surface's space.
    bool holds(const DVec3& point) const { return winding_at(closed.mesh, surface, point) > 0; }
};

}  // namespace sunder

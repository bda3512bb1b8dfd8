// Volume, centre of mass and inertia of solids.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/shape.h"

namespace sunder {

/// Of a solid whose density is one. Multiply `volume` and `inertia` by a density to get kg and kg m².
struct VolumeProperties {
    double volume = 0;  ///< Below zero for a surface that is inside out.
    DVec3 center{0};
    DMat3 inertia{0};  ///< About `center`.
};

/// The mesh must be valid and closed.
VolumeProperties volume_properties(const Mesh& mesh);
VolumeProperties volume_properties(const Hull& hull);

double surface_area(const Mesh& mesh);

}  // namespace sunder

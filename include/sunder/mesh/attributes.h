// Makes normals, tangents and UVs from a valid mesh's shape. Each call splits vertices where the new values differ
// round them, and leaves the triangles in their order.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>

namespace sunder {

/// Smooth across seams, and sharp where faces meet at more than `crease_angle` radians.
void recompute_normals(Mesh& mesh, float crease_angle = radians(40.0F));

/// Tangents that follow U of one UV set. Normals and that set are made first if the mesh has none.
void recompute_tangents(Mesh& mesh, std::uint8_t uv_set = 0);

/// Projects each triangle along the axis that it faces most.
void recompute_uvs(Mesh& mesh, float repeats_per_metre = 1, std::uint8_t uv_set = 0);

}  // namespace sunder

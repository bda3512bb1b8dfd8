// Closed meshes of simple shapes, centred on the origin, with normals and with UVs in metres. Sizes are used as
// they are given, and counts of segments are clamped to between 3 and 1,024.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/shape.h"

#include <cstdint>
#include <span>

namespace sunder {

/// `size` is the full length of each side.
Mesh box_mesh(const Vec3& size);
Mesh sphere_mesh(float radius, std::uint32_t segments = 32);

/// Along Y. `length` is between the centres of the two ends.
Mesh capsule_mesh(float radius, float length, std::uint32_t segments = 32);

/// Along Y.
Mesh cylinder_mesh(float radius, float height, std::uint32_t segments = 32);

/// Round the Y axis. `radius` reaches the middle of the tube.
Mesh torus_mesh(float radius, float tube_radius, std::uint32_t segments = 48, std::uint32_t tube_segments = 24);

/// Spins a closed outline of (distance from the axis, height) points round Y. The outline may run either way round
/// and may touch the axis. Its corners are shaded as sharp where it turns by more than `crease_angle` radians.
Mesh lathe_mesh(std::span<const Vec2> outline, std::uint32_t segments = 32, float crease_angle = radians(40.0F));

/// The surface of a valid hull, with flat normals.
Mesh to_mesh(const Hull& hull);

/// The surface of a valid shape, moved by its pose. A height field's is open.
Mesh to_mesh(const Shape& shape);

}  // namespace sunder

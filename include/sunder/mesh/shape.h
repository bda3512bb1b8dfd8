// Collision shapes as plain data, for Sunder's physics or a game's own.
#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <variant>
#include <vector>

namespace sunder {

struct Sphere {
    float radius = 0.5F;
};

/// Centred on the origin.
struct Box {
    Vec3 size{1};  ///< The full length of each side.
};

/// Centred on the origin, along Y.
struct Capsule {
    float radius = 0.25F;
    float length = 1;  ///< Between the centres of the two ends.
};

struct HullFace {
    Vec3 normal{0};           ///< Outward, of unit length.
    float offset = 0;         ///< `dot(normal, p)` for a point on the face.
    std::uint16_t first = 0;  ///< Into Hull::corners.
    std::uint16_t count = 0;
    bool operator==(const HullFace&) const = default;
};

/// A convex polyhedron with its faces, so that physics need not search for them.
struct Hull {
    std::vector<Vec3> points;
    std::vector<HullFace> faces;
    std::vector<std::uint16_t> corners;  ///< Indices of points, counter-clockwise round each face.
    bool operator==(const Hull&) const = default;
};

/// For static and kinematic bodies, and for exact queries.
struct TriangleMesh {
    std::vector<Vec3> positions;
    std::vector<Triangle> triangles;
};

/// Terrain. The sample in column `x` and row `z` lies at (x * spacing.x, height, z * spacing.y).
struct HeightField {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    Vec2 spacing{1};
    std::vector<float> heights;  ///< Row by row.
};

using Geometry = std::variant<Sphere, Box, Capsule, Hull, TriangleMesh, HeightField>;

/// Geometry, placed in the space of what owns it.
struct Shape {
    Geometry geometry;
    Pose pose;
};

}  // namespace sunder

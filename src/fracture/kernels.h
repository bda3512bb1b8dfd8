// The vector loops of fracture. Every lane does the same arithmetic at every width, so the results never differ.
#pragma once

#include "mesh/half_space.h"
#include "sunder/core/math.h"

#include <array>
#include <cstdint>
#include <vector>

namespace sunder {

/// Points, an array an axis. The arrays may be read up to `padding` entries past `count`.
struct PointLanes {
    static constexpr std::uint32_t padding = 8;

    const double* x;
    const double* y;
    const double* z;
    std::uint32_t count;
};

/// Half-spaces in single precision, to sort most triangles out cheaply. Whatever is within `margin` of a plane counts
/// as crossing it, and is left for the clipper to decide.
struct PlaneLanes {
    static constexpr std::uint32_t capacity = 64;

    alignas(64) std::array<float, capacity> x{};
    alignas(64) std::array<float, capacity> y{};
    alignas(64) std::array<float, capacity> z{};
    alignas(64) std::array<float, capacity> offset{};
    std::uint32_t count = 0;
    float margin = 0;
};

/// Triangles: for each corner, an array an axis. The arrays may be read a whole batch past the last triangle.
struct TriangleLanes {
    static constexpr std::uint32_t batch = 16;

    std::array<std::array<std::vector<float>, 3>, 3> corners;
};

struct BoxSides {
    bool outside;           ///< Of at least one half-space.
    std::uint64_t crossed;  ///< A bit for each plane.
};

struct Kernels {
    /// Writes every point's height over the plane, lists those above it, and returns how many they are.
    std::uint32_t (*points_above)(const PointLanes& points, const HalfSpace& plane, double* heights,
                                  std::uint32_t* above);

    /// Is some point nearer to the box than to `site`?
    bool (*any_nearer_to_box)(const PointLanes& points, const DVec3& site, const Aabb& box);

    /// A bit for each of up to eight `others` that some point is at least as near to as to `site`.
    std::uint32_t (*nearer_sites)(const PointLanes& points, const DVec3& site, const PointLanes& others);

    BoxSides (*box_sides)(const PlaneLanes& planes, const Aabb& box);

    /// For a batch of triangles from `first` and each of the `chosen` planes, writes a bit for each triangle that
    /// crosses the plane to `crossing[plane]`. Returns the bits of those that are outside one.
    std::uint32_t (*triangle_sides)(const PlaneLanes& planes, std::uint64_t chosen, const TriangleLanes& triangles,
                                    std::uint32_t first, std::uint32_t* crossing);
};

/// The widest that this processor runs.
Kernels best_kernels();

}  // namespace sunder

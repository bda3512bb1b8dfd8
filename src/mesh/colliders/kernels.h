// The vector loops of colliders. Every lane does the same arithmetic at every width, so the results never differ.
#pragma once

#include "mesh/box_tree.h"
#include "sunder/core/math.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// How far past its end a kernel may read or write an array.
inline constexpr std::uint32_t hull_padding = 8;

/// Makes room for `count` values and the padding. It never shrinks, so nothing is cleared twice.
template <class T>
T* room_for(std::vector<T>& values, std::size_t count) {
    if (values.size() < count + hull_padding) values.resize(2 * count + hull_padding);
    return values.data();
}

/// Points, an array an axis.
template <class T>
struct Columns {
    std::vector<T> x, y, z;
    std::uint32_t count = 0;

    void resize(std::size_t size) {
        count = static_cast<std::uint32_t>(size);
        if (x.size() >= size + hull_padding) return;
        for (std::vector<T>* axis : {&x, &y, &z}) room_for(*axis, size);
    }
    glm::vec<3, T> operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }
    void set(std::size_t i, const glm::vec<3, T>& point) {
        x[i] = point.x;
        y[i] = point.y;
        z[i] = point.z;
    }
};

/// The plane of a triangle whose corners are whole numbers.
struct GridPlane {
    DVec3 normal;  ///< As long as twice the area.
    double offset;
    double twice_area;

    /// The height above the plane, times `twice_area`.
    double lift(const DVec3& point) const { return glm::dot(normal, point) - offset; }
};

/// The points that are above one plane.
struct OutsideRun {
    std::uint32_t end;      ///< The next run starts here.
    std::int32_t height;    ///< The greatest, or zero.
    std::int32_t furthest;  ///< The last point that is so high.
};

/// Three levels of a BoxTree, numbered as a heap: the children of 1, the top, are 2 and 3, and the last are 8 to 15.
struct WideNode {
    /// A run of up to `hull_padding` triangles or, if `count` is zero, the node that `first` names.
    struct Child {
        std::uint32_t first;
        std::uint32_t count;
    };

    /// Of children that a walk down the tree has yet to enter.
    static constexpr std::size_t most_waiting = 8 * (BoxTree::most_depth / 3 + 1);

    /// Siblings are eight lanes apart, so that one comparison orders all seven pairs.
    static constexpr std::uint32_t lane_of(std::uint32_t number) { return number % 2 * 8 + number / 2; }

    using Lanes = std::array<std::array<float, 16>, 3>;
    Lanes min, max;
    std::array<Child, 8> children;
};

using TriangleColumns = std::array<Columns<float>, 3>;

enum class DistanceFrom : std::uint8_t { point, line, plane };

struct HullKernels {
    static constexpr int plane_bits = 8;

    /// The first of the points that are furthest from `origin`, or from the line or plane through it with that `axis`.
    /// The padding must repeat a point.
    std::uint32_t (*furthest)(const Columns<double>& points, DistanceFrom from, const DVec3& origin, const DVec3& axis);

    /// Replaces each point with `(point - origin) * axes + shift`, rounded to whole numbers.
    void (*snap)(Columns<double>& points, const DVec3& origin, const DMat3& axes, double shift);

    /// For each point, its greatest whole height over any plane, above `plane_bits` for the last plane that gives it.
    void (*highest_planes)(const Columns<double>& points, std::span<const GridPlane> planes, std::int32_t* ranks);

    /// Writes to `sorted` the points that those `ranks` put at least `least_height` above a plane, in a run for each
    /// plane. The padding of the ranks must be zero, and `sorted` needs room for all points.
    void (*sort_by_plane)(std::span<const std::int32_t> ranks, const std::int32_t* points, std::int32_t least_height,
                          std::span<OutsideRun> runs, std::int32_t* sorted);

    /// The padding must be no greater.
    double (*greatest)(const double* values, std::uint32_t count);

    /// For each value, how many are greater.
    void (*count_greater)(const double* values, std::uint32_t count, std::int64_t* greater);

    /// How far the points reach along each direction.
    void (*reaches)(const Columns<float>& directions, std::span<const Vec3> points, float* reaches);

    /// As TriangleTree::approach(). Of two siblings, the nearer is searched first.
    float (*approach)(const WideNode* nodes, const TriangleColumns& triangles, const Vec3& point, float enough,
                      std::uint32_t& triangle);

    /// A bit for each triangle or lane of `child` whose box a ray crosses, or passes just beside.
    std::uint32_t (*boxes_on_ray)(const WideNode* nodes, const TriangleColumns& triangles, WideNode::Child child,
                                  const Vec3& from, const Vec3& direction);
};

/// The widest that this processor runs.
HullKernels best_hull_kernels();

}  // namespace sunder

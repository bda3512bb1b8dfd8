#pragma once

#include "mesh/box_tree.h"
#include "mesh/half_space.h"
#include "sunder/mesh/mesh.h"

#include <array>
#include <limits>
#include <span>
#include <vector>

namespace sunder {

/// Answers what is near a point or along a ray, for its own copy of a mesh's triangles.
class Probe {
public:
    struct Nearest {
        std::uint32_t triangle;
        DVec3 point;
        double distance;
    };

    struct Hit {
        double distance;  ///< In lengths of the ray's direction.
        std::uint32_t triangle;
        bool front;  ///< The ray met the triangle's front.
    };

    explicit Probe(const Mesh& mesh);

    bool empty() const { return corners_.empty(); }

    /// As long as twice the area.
    DVec3 normal_of(std::uint32_t triangle) const;
    DVec3 middle_of(std::uint32_t triangle) const;

    /// There must be a triangle. A good `guess` makes it quicker.
    Nearest nearest(const DVec3& point, std::uint32_t guess = 0) const;
    bool is_within(const DVec3& point, double distance) const;

    /// The nearest first.
    std::vector<Hit> hits(const DVec3& from, const DVec3& direction, double reach = double{infinity}) const;

    /// How many times a closed surface goes round the point.
    int winding(const DVec3& point) const;

    /// True if no triangle comes within `distance` of the convex hull of the points. It looks for a gap only along the
    /// axes and both ways along the unit `directions`, so it may say false of a hull that is a little further off.
    bool is_clear(std::span<const DVec3> points, std::span<const DVec3> directions, double distance) const;

private:
    DVec3 nearest_on(std::uint32_t triangle, const DVec3& point) const;

    std::vector<std::array<Vec3, 3>> corners_;
    BoxTree tree_;
};

}  // namespace sunder

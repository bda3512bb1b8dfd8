// Sums over tetrahedra, after Blow and Binstock, "How to find the inertia tensor of a 3D solid body" (2004).
#include "sunder/mesh/mass.h"

#include "mesh/half_edges.h"

namespace sunder {
namespace {

DMat3 outer_square(const DVec3& v) {
    return {v * v.x, v * v.y, v * v.z};
}

/// Measures from a point on the solid, so that one far from the origin loses no precision.
class Integrator {
public:
    explicit Integrator(const Vec3& origin) : origin_(origin) {}

    void add(const Vec3& first, const Vec3& second, const Vec3& third) {
        const DVec3 a = DVec3(first) - origin_;
        const DVec3 b = DVec3(second) - origin_;
        const DVec3 c = DVec3(third) - origin_;
        const DVec3 sum = a + b + c;
        const double weight = glm::dot(a, glm::cross(b, c));
        weight_ += weight;
        first_ += weight * sum;
        second_ += weight * (outer_square(a) + outer_square(b) + outer_square(c) + outer_square(sum));
    }

    VolumeProperties result() const {
        if (weight_ == 0) return {.center = origin_};
        const double volume = weight_ / 6;
        const DVec3 center = first_ / (4 * weight_);
        const DMat3 spread = second_ / 120.0 - volume * outer_square(center);
        return {volume, origin_ + center, DMat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread};
    }

private:
    DVec3 origin_;
    double weight_ = 0;
    DVec3 first_{0};
    DMat3 second_{0};
};

}  // namespace

VolumeProperties volume_properties(const Mesh& mesh) {
    if (mesh.empty()) return {};
    Integrator sum(mesh.positions[mesh.triangles[0][0]]);
    for (const Triangle& t : mesh.triangles) sum.add(mesh.positions[t[0]], mesh.positions[t[1]], mesh.positions[t[2]]);
    return sum.result();
}

VolumeProperties volume_properties(const Hull& hull) {
    if (hull.points.empty()) return {};
    Integrator sum(hull.points[0]);
    for (const HullFace& face : hull.faces) {
        const auto corner = [&](std::size_t k) { return hull.points[hull.corners[face.first + k]]; };
        for (std::size_t k = 2; k < face.count; ++k) sum.add(corner(0), corner(k - 1), corner(k));
    }
    return sum.result();
}

double surface_area(const Mesh& mesh) {
    double twice = 0;
    for (const Triangle& t : mesh.triangles) twice += glm::length(area_normal(mesh.positions, t));
    return twice / 2;
}

}  // namespace sunder

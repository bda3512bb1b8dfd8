// Sums over tetrahedra, after Blow and Binstock, "How to find the inertia tensor of a 3D solid body" (2004).
#include "sunder/mesh/mass.h"

#include "mesh/half_edges.h"

namespace sunder {
namespace {

/// xy, yz and zx.
DVec3 mixed_products(const DVec3& v) {
    return v * DVec3(v.y, v.z, v.x);
}

/// Measures from `origin`, a point on the solid, so that one far away loses no precision. `for_each_triangle` hands
/// every triangle's corners to its argument.
template <class ForEachTriangle>
VolumeProperties integrate(const DVec3& origin, ForEachTriangle for_each_triangle) {
    double weights = 0;
    DVec3 first(0);
    DVec3 squares(0);
    DVec3 mixed(0);
    for_each_triangle([&](const Vec3& p, const Vec3& q, const Vec3& r) {
        const DVec3 a = DVec3(p) - origin;
        const DVec3 b = DVec3(q) - origin;
        const DVec3 c = DVec3(r) - origin;
        const DVec3 sum = a + b + c;
        const double weight = glm::dot(a, glm::cross(b, c));
        weights += weight;
        first += weight * sum;
        squares += weight * (a * a + b * b + c * c + sum * sum);
        mixed += weight * (mixed_products(a) + mixed_products(b) + mixed_products(c) + mixed_products(sum));
    });
    if (weights == 0) return {.center = origin};

    const double volume = weights / 6;
    const DVec3 center = first / (4 * weights);
    const DVec3 spread = squares / 120.0 - volume * center * center;
    const DVec3 skew = volume * mixed_products(center) - mixed / 120.0;
    return {volume, origin + center,
            DMat3({spread.y + spread.z, skew.x, skew.z}, {skew.x, spread.z + spread.x, skew.y},
                  {skew.z, skew.y, spread.x + spread.y})};
}

}  // namespace

VolumeProperties volume_properties(const Mesh& mesh) {
    if (mesh.empty()) return {};
    return integrate(mesh.positions[mesh.triangles[0][0]], [&](auto add) {
        for (const Triangle& t : mesh.triangles) add(mesh.positions[t[0]], mesh.positions[t[1]], mesh.positions[t[2]]);
    });
}

VolumeProperties volume_properties(const Hull& hull) {
    if (hull.points.empty()) return {};
    return integrate(hull.points[0], [&](auto add) {
        for (const HullFace& face : hull.faces) {
            const auto corner = [&](std::size_t k) { return hull.points[hull.corners[face.first + k]]; };
            for (std::size_t k = 2; k < face.count; ++k) add(corner(0), corner(k - 1), corner(k));
        }
    });
}

double surface_area(const Mesh& mesh) {
    double twice = 0;
    for (const Triangle& t : mesh.triangles) twice += glm::length(area_normal(mesh.positions, t));
    return twice / 2;
}

}  // namespace sunder

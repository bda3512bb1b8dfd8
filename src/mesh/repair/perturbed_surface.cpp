// The wide arithmetic is that of Dekker, "A floating-point technique for extending the available precision" (1971).
#include "mesh/repair/perturbed_surface.h"

#include "core/random.h"
#include "mesh/projection.h"
#include "mesh/triangulator.h"

#include <algorithm>

namespace sunder {
namespace {

/// A number of about 32 digits, as a sum.
struct Wide {
    double high;
    double low;
};

Wide halves(double x) {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return {high, x - high};
}

Wide product(double a, double b) {
    const Wide x = halves(a);
    const Wide y = halves(b);
    const double high = a * b;
    return {high, ((x.high * y.high - high) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

Wide operator+(const Wide& a, const Wide& b) {
    const double high = a.high + b.high;
    const double from_b = high - a.high;
    return {high, (a.high - (high - from_b)) + (b.high - from_b) + a.low + b.low};
}

Wide operator*(const Wide& a, double b) {
    const Wide whole = product(a.high, b);
    return {whole.high, whole.low + a.low * b};
}

}  // namespace

double orientation(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) {
    const DVec3 u = b - a;
    const DVec3 v = c - a;
    const DVec3 w = d - a;
    const double quick = glm::dot(glm::cross(u, v), w);
    if (quick * quick > 1e-12 * length_squared(u) * length_squared(v) * length_squared(w)) return quick;

    const auto term = [&](int i, int j, int k) { return (product(u[i], v[j]) + product(-u[j], v[i])) * w[k]; };
    const Wide sum = term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1);
    return sum.high + sum.low;
}

double orientation_sign(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) {
    const DVec3 u = b - a;
    const DVec3 v = c - a;
    const DVec3 w = d - a;
    const double quick = glm::dot(glm::cross(u, v), w);
    const bool is_sure = quick * quick > 1e-27 * length_squared(u) * length_squared(v) * length_squared(w);
    return is_sure ? quick : orientation(a, b, c, d);
}

PerturbedSurface::PerturbedSurface(const Surface& surface, const Components& shells, const Scale& scale,
                                   std::uint64_t seed)
    : swell(std::max(2e-6 * scale.size, 2 * scale.noise)) {
    Points found = find_points(surface);
    const std::vector<DVec3> normals = point_normals(found);
    triangles = std::move(found.triangles);
    true_points = std::move(found.positions);

    Random random(seed);
    std::vector<double> amounts(shells.count);
    for (double& amount : amounts) amount = random.between(1.0, 2.5);
    for (std::size_t t = 0; t < triangles.size(); ++t) {
        Aabb box;
        for (const std::uint32_t p : triangles[t]) {
            // Points are numbered as they are first met.
            if (p == points.size()) {
                const DVec3 step = amounts[shells.of_triangle[t]] * normals[p] + 0.15 * random.in_ball();
                const DVec3 moved = (DVec3(true_points[p]) - scale.center + swell * step) / scale.size;
                points.push_back(glm::floor(moved * 0x1p50) * 0x1p-50);
            }
            box.include(Vec3(points[p]));
        }
        boxes.push_back(box);
    }
    tree = BoxTree(boxes);
}

double PerturbedSurface::height(std::uint32_t triangle, std::uint32_t point) const {
    const auto [a, b, c] = triangles[triangle];
    return point == a || point == b || point == c ? 0 : orientation(points[a], points[b], points[c], points[point]);
}

double PerturbedSurface::height_sign(std::uint32_t triangle, std::uint32_t point) const {
    const auto [a, b, c] = triangles[triangle];
    if (point == a || point == b || point == c) return 0;
    return orientation_sign(points[a], points[b], points[c], points[point]);
}

DVec3 PerturbedSurface::middle(std::uint32_t triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return (points[a] + points[b] + points[c]) / 3.0;
}

std::vector<PerturbedSurface::Passage> PerturbedSurface::passages(std::uint32_t triangle, const DVec3& from) const {
    const AxisProjection flat(area_normal(points, triangles[triangle]));
    Vec3 far(from);
    far[flat.axis()] = static_cast<float>(flat.sign()) * infinity;
    std::vector<std::uint32_t> found;
    tree.find({glm::min(Vec3(from), far), glm::max(Vec3(from), far)}, found);

    std::vector<Passage> passed;
    for (const std::uint32_t t : found) {
        const auto [a, b, c] = triangles[t];
        const auto side = [&](std::uint32_t p, std::uint32_t q) {
            return turn(flat(from), flat(points[p]), flat(points[q])) > 0;
        };
        const bool faces_on = side(a, b);
        if (t == triangle || side(b, c) != faces_on || side(c, a) != faces_on) continue;
        if ((orientation(points[a], points[b], points[c], from) < 0) == faces_on)
            passed.push_back({t, faces_on ? 1 : -1});
    }
    return passed;
}

}  // namespace sunder

// Parallel rays on a grid add up their lengths at each winding number. Each triangle finds its own rays, as a
// rasteriser would, so no tree is needed.
#include "mesh/projection.h"
#include "mesh/repair/self_intersections.h"
#include "mesh/triangulator.h"

#include <algorithm>
#include <tuple>

namespace sunder {

bool counts_twice(const Mesh& mesh) {
    const Aabb box = bounds(mesh);
    const DVec3 size(box.size());
    if (!(size.x * size.y * size.z > 0)) return false;
    const int axis = largest_axis(1.0 / size);
    const double side = std::floor(std::clamp(2 * std::sqrt(static_cast<double>(mesh.triangles.size())), 16.0, 96.0));
    // Rays pass through whole numbers. The odd shift keeps them off edges.
    std::vector<DVec3> points;
    points.reserve(mesh.positions.size());
    const DVec3 rates = side / size;
    for (const Vec3& position : mesh.positions) {
        const DVec3 p = (DVec3(position) - DVec3(box.min)) * rates;
        points.emplace_back(p[(axis + 1) % 3] + 0.43127, p[(axis + 2) % 3] + 0.57913, p[axis]);
    }

    std::vector<std::tuple<int, double, int>> passages;  // The ray, the depth, and the change of winding number.
    for (const Triangle& t : mesh.triangles) {
        const DVec2 a(points[t[0]]);
        const DVec2 b(points[t[1]]);
        const DVec2 c(points[t[2]]);
        const glm::ivec2 low(glm::min(a, glm::min(b, c)));
        const glm::ivec2 high(glm::max(a, glm::max(b, c)));
        for (int y = low.y + 1; y <= high.y; ++y) {
            for (int x = low.x + 1; x <= high.x; ++x) {
                const DVec2 ray(x, y);
                const DVec3 shares(turn(ray, b, c), turn(ray, c, a), turn(ray, a, b));
                const double area = shares.x + shares.y + shares.z;
                if ((shares.x > 0) != (shares.y > 0) || (shares.x > 0) != (shares.z > 0) || area == 0) continue;
                const double depth = glm::dot(shares, DVec3(points[t[0]].z, points[t[1]].z, points[t[2]].z)) / area;
                passages.emplace_back(y << 8 | x, depth, area < 0 ? 1 : -1);
            }
        }
    }
    std::ranges::sort(passages);

    double solid = 0;
    double surplus = 0;
    int winding = 0;
    for (std::size_t i = 1; i < passages.size(); ++i) {
        const auto [ray, depth, step] = passages[i - 1];
        winding = ray == std::get<0>(passages[i]) ? winding + step : 0;
        const double length = std::get<1>(passages[i]) - depth;
        if (winding > 0) solid += length;
        if (winding != 0) surplus += (winding > 0 ? winding - 1 : -winding) * length;
    }
    return surplus > 1e-3 * solid;
}

}  // namespace sunder

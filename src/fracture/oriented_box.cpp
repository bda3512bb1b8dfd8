#include "fracture/oriented_box.h"

#include "mesh/half_edges.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

namespace sunder {
namespace {

/// The eigenvectors of a symmetric matrix, by Jacobi's rotations.
DMat3 eigenvectors_of(DMat3 matrix) {
    constexpr int rotations = 15;
    DMat3 vectors(1);
    for (int i = 0; i < rotations; ++i) {
        const int p = i % 3;
        const int q = (i + 1) % 3;
        const double apart = (matrix[q][q] - matrix[p][p]) / 2;
        if (std::abs(matrix[p][q]) <= 1e-9 * (std::abs(matrix[p][p]) + std::abs(matrix[q][q]))) continue;
        const double tangent =
            matrix[p][q] / (apart + std::copysign(std::sqrt(apart * apart + matrix[p][q] * matrix[p][q]), apart));
        DMat3 rotation(1);
        rotation[p][p] = rotation[q][q] = 1 / std::sqrt(1 + tangent * tangent);
        rotation[q][p] = tangent * rotation[p][p];
        rotation[p][q] = -rotation[q][p];
        matrix = glm::transpose(rotation) * matrix * rotation;
        vectors = vectors * rotation;
    }
    return vectors;
}

OrientedBox box_along(const DMat3& axes, std::span<const Vec3> points) {
    DVec3 low(infinity);
    DVec3 high(-infinity);
    for (const Vec3& point : points) {
        const DVec3 local = DVec3(point) * axes;
        low = glm::min(low, local);
        high = glm::max(high, local);
    }
    // Of sides that are about as long, the upright one counts as the longer: the boards of a square wall stand.
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int k) { return std::pair((low - high)[k] * (10 + std::abs(axes[k].y)), k); });
    OrientedBox box{.center = axes * ((low + high) / 2.0)};
    for (int k = 0; k < 3; ++k) {
        box.axes[k] = axes[order[k]];
        box.size[k] = (high - low)[order[k]];
    }
    return box;
}

}  // namespace

OrientedBox principal_box(std::span<const Vec3> points) {
    DVec3 mean(0);
    for (const Vec3& point : points) mean += DVec3(point);
    mean /= static_cast<double>(points.size());
    DMat3 spread(0);
    for (const Vec3& point : points) spread += glm::outerProduct(DVec3(point) - mean, DVec3(point) - mean);
    const OrientedBox principal = box_along(eigenvectors_of(spread), points);

    // A square has no principal axes of its own.
    OrientedBox best = principal;
    for (const double slope : {0.2, 0.41, 0.67, 1.0, 1.5, 2.4, 5.0}) {
        const DVec3 first = glm::normalize(principal.axes[0] + slope * principal.axes[1]);
        const OrientedBox box = box_along({first, glm::cross(principal.axes[2], first), principal.axes[2]}, points);
        if (box.size[0] * box.size[1] < best.size[0] * best.size[1]) best = box;
    }
    return best;
}

OrientedBox oriented_box(const Mesh& mesh) {
    constexpr std::size_t most_faces = 4;
    OrientedBox best = box_along(DMat3(1), mesh.positions);
    const auto consider = [&](const OrientedBox& box) {
        if (1.05 * box.size.x * box.size.y * box.size.z < best.size.x * best.size.y * best.size.z) best = box;
    };

    std::vector<std::pair<double, Triangle>> largest;
    largest.reserve(mesh.triangles.size());
    for (const Triangle& t : mesh.triangles) largest.emplace_back(-length_squared(area_normal(mesh.positions, t)), t);
    const std::size_t count = std::min(largest.size(), most_faces);
    std::ranges::partial_sort(largest, largest.begin() + static_cast<std::ptrdiff_t>(count));
    for (const auto& [minus_area, t] : std::span(largest).first(count)) {
        if (minus_area == 0) break;
        const DVec3 normal = glm::normalize(area_normal(mesh.positions, t));
        for (std::size_t k = 0; k < 3; ++k) {
            const DVec3 edge = glm::normalize(DVec3(mesh.positions[t[(k + 1) % 3]]) - DVec3(mesh.positions[t[k]]));
            consider(box_along({edge, glm::cross(normal, edge), normal}, mesh.positions));
        }
    }
    consider(principal_box(mesh.positions));
    return best;
}

}  // namespace sunder

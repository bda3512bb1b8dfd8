#include "glass/curved/face_tree.h"

#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {
namespace {

/// For where a point lies over the triangle, each times the square of twice its area.
DVec3 unscaled_weights(const FaceCorners& corners, const DVec3& point) {
    const DVec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    DVec3 weights{0};
    for (int k = 0; k < 3; ++k) {
        weights[k] = glm::dot(normal, glm::cross(corners[(k + 1) % 3] - point, corners[(k + 2) % 3] - point));
    }
    return weights;
}

bool ray_meets(const Aabb& box, const DVec3& from, const DVec3& direction, double least, double most) {
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - from[axis];
        const double high = box.max[axis] - from[axis];
        if (direction[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        least = std::max(least, std::min(low / direction[axis], high / direction[axis]));
        most = std::min(most, std::max(low / direction[axis], high / direction[axis]));
    }
    return least <= most + 1e-9;
}

}  // namespace

DVec3 nearest_weights(const FaceCorners& corners, const DVec3& point) {
    const DVec3 over = unscaled_weights(corners, point);
    if (over.x > 0 && over.y > 0 && over.z > 0) return over / (over.x + over.y + over.z);
    DVec3 best(1, 0, 0);
    double least = std::numeric_limits<double>::infinity();
    for (int k = 0; k < 3; ++k) {
        const DVec3 side = corners[(k + 1) % 3] - corners[k];
        const double squared = length_squared(side);
        const double share = squared > 0 ? std::clamp(glm::dot(point - corners[k], side) / squared, 0.0, 1.0) : 0;
        const double distance = length_squared(corners[k] + side * share - point);
        if (distance >= least) continue;
        least = distance;
        best = DVec3(0);
        best[k] = 1 - share;
        best[(k + 1) % 3] = share;
    }
    return best;
}

FaceTree::FaceTree(std::span<const Vec3> positions, std::span<const Triangle> triangles) {
    std::vector<Aabb> boxes(triangles.size());
    for (std::size_t face = 0; face < triangles.size(); ++face) {
        const Triangle& t = triangles[face];
        const DVec3 normal = area_normal(positions, t);
        corners_.push_back({DVec3(positions[t[0]]), DVec3(positions[t[1]]), DVec3(positions[t[2]])});
        normals_.push_back(normalize_or(normal, DVec3(0)));
        areas_.push_back(glm::length(normal) / 2);
        for (const std::uint32_t vertex : t) boxes[face].include(positions[vertex]);
    }
    tree_ = BoxTree(boxes, 4);
}

FaceTree::Found FaceTree::nearest(const DVec3& point) const {
    Found found;
    tree_.descend([&](const BoxTree::Node& node) {
        if (distance_squared(node.box, point) > found.distance * found.distance) return false;
        for (std::uint32_t i = 0; node.is_leaf() && i < node.count; ++i) {
            const std::uint32_t face = tree_.order[node.first + i];
            const double distance =
                glm::distance(weighted(corners_[face], nearest_weights(corners_[face], point)), point);
            if (distance < found.distance) found = {face, distance};
        }
        return true;
    });
    return found;
}

FaceTree::Found FaceTree::way_out(const DVec3& from, const DVec3& direction, double least, double most) const {
    Found found;
    tree_.descend([&](const BoxTree::Node& node) {
        if (!ray_meets(node.box, from, direction, least, most)) return false;
        for (std::uint32_t i = 0; node.is_leaf() && i < node.count; ++i) {
            const std::uint32_t face = tree_.order[node.first + i];
            const double slope = glm::dot(normals_[face], direction);
            if (slope <= 0) continue;
            const double distance = glm::dot(normals_[face], corners_[face][0] - from) / slope;
            if (distance < least || distance >= most) continue;
            const DVec3 over = unscaled_weights(corners_[face], from + direction * distance);
            // A ray through an edge must not slip between its two faces.
            if (std::min({over.x, over.y, over.z}) < -1e-6 * areas_[face] * areas_[face]) continue;
            found = {face, distance};
            most = distance;
        }
        return true;
    });
    return found;
}

}  // namespace sunder

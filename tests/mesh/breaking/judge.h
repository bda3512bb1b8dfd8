// What the pieces of a repaired mesh must satisfy, judged against the mesh as it was given.
#pragma once

#include "fracture/solids.h"

namespace sunder::test {

/// Half anywhere in the mesh's box, and half just under its surface, where thin walls are.
inline std::vector<DVec3> sample_points(const Mesh& mesh, int count) {
    const Aabb box = bounds(mesh);
    std::vector<double> areas{0};
    for (const Triangle& t : mesh.triangles) {
        const auto [a, b, c] = corners_from(DVec3(0), mesh, t);
        areas.push_back(areas.back() + glm::length(glm::cross(b - a, c - a)));
    }
    Random random(1);
    std::vector<DVec3> points;
    for (int i = 0; i < count; i += 2) {
        points.push_back(DVec3(box.min) + DVec3(box.size()) * DVec3{random.unit(), random.unit(), random.unit()});
        const auto chosen = std::ranges::upper_bound(areas, random.unit() * areas.back()) - areas.begin() - 1;
        const auto [a, b, c] = corners_from(DVec3(0), mesh, mesh.triangles[chosen]);
        const DVec3 shares = 0.1 + DVec3{random.unit(), random.unit(), random.unit()};
        const DVec3 step = 1e-3 * glm::length(box.size()) * glm::normalize(glm::cross(b - a, c - a));
        points.push_back((shares.x * a + shares.y * b + shares.z * c) / (shares.x + shares.y + shares.z) - step);
    }
    return points;
}

/// The share of points that are clearly inside or outside `source`, and on which `solid` says otherwise.
inline double share_misplaced(const Mesh& solid, const Mesh& source, int samples) {
    double judged = 0;
    double wrong = 0;
    for (const DVec3& point : sample_points(source, samples)) {
        const double winding = std::abs(winding_number(source, point));
        if (winding > 0.1 && winding < 0.9) continue;
        ++judged;
        wrong += std::abs(winding_number(solid, point) - (winding > 0.5 ? 1 : 0)) > 0.01 ? 1 : 0;
    }
    return wrong / judged;
}

inline testing::AssertionResult breaks_soundly(const Solid& solid, std::uint32_t pieces, std::uint64_t seed,
                                               double tolerance = 1e-5) {
    const Result<Fragments> fragments = shatter(solid, {.pieces = pieces, .seed = seed});
    if (!fragments) return ok(fragments);
    for (const Piece& piece : fragments->pieces) {
        if (!(volume_of(piece.mesh) > 0)) return testing::AssertionFailure() << "a piece is empty or inside out";
    }
    // A crumb of one part may ride on a piece of another that is near it.
    return are_sound(*fragments, solid.volume(), tolerance, solid.repairs().parts > 1);
}

}  // namespace sunder::test

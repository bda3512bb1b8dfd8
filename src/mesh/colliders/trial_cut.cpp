#include "mesh/colliders/trial_cut.h"

#include <algorithm>

namespace sunder {

FittedHull with_volume(Hull hull) {
    double volume = 0;
    for (const HullFace& face : hull.faces) {
        const auto corner = [&](std::size_t k) {
            return DVec3(hull.points[hull.corners[face.first + k]] - hull.points[0]);
        };
        for (std::size_t k = 2; k < face.count; ++k)
            volume += glm::dot(corner(0), glm::cross(corner(k - 1), corner(k)));
    }
    return {std::move(hull), volume / 6};
}

void TrialCut::start(const ClippedSolid& clipped, const ClipPlane& plane, float slack, double twice_full_area) {
    share_along_ = splitter_.start(clipped, plane, slack) / twice_full_area;
}

bool TrialCut::start_hulls(const HullErrorMeter& solid, std::uint32_t max_points) {
    const std::array<std::span<const Vec3>, 2> points = splitter_.split_points(solid);
    if (points[0].empty() || points[1].empty()) return false;
    for (std::size_t side = 0; side < 2; ++side) {
        builders_[side].start(points[side], max_points);
        hulls_[side].volume = builders_[side].least_volume();
    }
    is_finished_ = false;
    return true;
}

void TrialCut::refine() {
    constexpr int points_at_a_time = 3;
    is_finished_ = true;
    for (std::size_t side = 0; side < 2; ++side) {
        for (int i = 0; i < points_at_a_time && builders_[side].grow(); ++i) is_finished_ = false;
        hulls_[side].volume = builders_[side].least_volume();
    }
    if (!is_finished_) return;
    for (std::size_t side = 0; side < 2; ++side) hulls_[side] = with_volume(builders_[side].finish());
}

/// Even halves, and cuts along a wide face, are favoured: they may save nothing yet, but they let the next cut do so.
double TrialCut::cost() const {
    return (volume() + 0.2 * std::max(hulls_[0].volume, hulls_[1].volume)) / (1 + 4 * share_along_);
}

}  // namespace sunder

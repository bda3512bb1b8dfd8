#pragma once

#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"

#include <algorithm>
#include <array>
#include <span>

namespace sunder {

/// What is left of a triangle behind some planes.
class ClippedTriangle {
public:
    ClippedTriangle(const Vec3& a, const Vec3& b, const Vec3& c) : points_{a, b, c} {}

    bool empty() const { return count_ == 0; }
    std::span<const Vec3> points() const { return {points_.data(), count_}; }

    /// Keeps the points for which dot(normal, point) <= offset.
    void clip(const Vec3& normal, float offset) {
        std::array<Vec3, capacity> kept;
        std::size_t count = 0;
        for (std::size_t i = 0; i < count_ && count + 2 <= capacity; ++i) {
            const Vec3& from = points_[i];
            const Vec3& to = points_[i + 1 == count_ ? 0 : i + 1];
            const float from_height = glm::dot(normal, from) - offset;
            const float to_height = glm::dot(normal, to) - offset;
            if (from_height <= 0) kept[count++] = from;
            if ((from_height <= 0) != (to_height <= 0)) {
                kept[count++] = from + (to - from) * (from_height / (from_height - to_height));
            }
        }
        std::copy_n(kept.begin(), count, points_.begin());
        count_ = count;
    }

private:
    static constexpr std::size_t capacity = 24;

    std::array<Vec3, capacity> points_;
    std::size_t count_ = 3;
};

/// A triangle of a mesh, moved by `pose`.
inline ClippedTriangle placed_triangle(const Mesh& mesh, const Triangle& corners, const Pose& pose) {
    return {pose.apply(mesh.positions[corners[0]]), pose.apply(mesh.positions[corners[1]]),
            pose.apply(mesh.positions[corners[2]])};
}

}  // namespace sunder

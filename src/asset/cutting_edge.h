#pragma once

#include "sunder/asset/wreck.h"

#include <algorithm>
#include <vector>

namespace sunder {

/// A valid blade, as a plane and the sides that bound it.
class CuttingEdge {
public:
    explicit CuttingEdge(const Blade& blade);

    const Vec3& normal() const { return normal_; }
    float height_of(const Vec3& point) const { return glm::dot(normal_, point - point_); }

    bool covers(const Vec3& point) const {
        return std::ranges::all_of(sides_, [&](const Vec4& side) { return glm::dot(Vec3(side), point) <= side.w; });
    }

    /// Whether it passes through a piece, and would take more than a shaving off it.
    bool cuts(const Piece& piece, const Aabb& box) const;

private:
    Vec3 point_;
    Vec3 normal_;
    std::vector<Vec4> sides_;
};

}  // namespace sunder

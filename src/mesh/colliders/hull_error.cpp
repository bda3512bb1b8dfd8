#include "mesh/colliders/hull_error.h"

#include <algorithm>
#include <span>

namespace sunder {
namespace {

Vec3 nearest_on_segment(const Vec3& a, const Vec3& b, const Vec3& point) {
    const float along = glm::dot(point - a, b - a);
    const float whole = length_squared(b - a);
    if (along <= 0) return a;
    return along >= whole ? b : a + (along / whole) * (b - a);
}

std::span<const std::uint16_t> ring_of(const Hull& hull, const HullFace& face) {
    return std::span(hull.corners).subspan(face.first, face.count);
}

}  // namespace

void HullErrorMeter::reset(const Mesh& mesh, float tolerance, bool hasty) {
    hasty_ = hasty;
    tree_.reset(mesh);
    last_near_ = tree_.first_of_mesh();
    room_inside_ = 0;
    tolerance_ = tolerance;
    spacing_ = std::max(1.4F * tolerance, glm::length(tree_.bounds().size()) / 40);
}

Vec3 HullErrorMeter::nearest_on(std::uint32_t triangle, const Vec3& point) const {
    const std::array<Vec3, 3> at = tree_.corners_of(triangle);
    const Vec3 normal = glm::cross(at[1] - at[0], at[2] - at[0]);
    Vec3 nearest = at[0];
    float least = infinity;
    for (std::size_t from = 2, to = 0; to < 3; from = to++) {
        if (glm::dot(glm::cross(at[to] - at[from], point - at[from]), normal) > 0) continue;
        const Vec3 on_side = nearest_on_segment(at[from], at[to], point);
        if (const float squared = length_squared(on_side - point); squared < least) {
            least = squared;
            nearest = on_side;
        }
    }
    return least < infinity ? nearest : point - normal * (glm::dot(normal, point - at[0]) / length_squared(normal));
}

bool HullErrorMeter::contains(const Vec3& point) const {
    constexpr Vec3 askew(0.5377F, 0.7071F, 0.4592F);
    return tree_.cast(point, askew).winding != 0;
}

/// The square of the radius up to which a face, or half an edge, is too small to try.
float HullErrorMeter::squared_limit(const HullError& widest) const {
    const float limit = hasty_ ? std::max(tolerance_, widest.depth) : tolerance_;
    return limit * limit;
}

float HullErrorMeter::spacing_for(const HullError& widest) const {
    return hasty_ ? 1.5F * std::max(spacing_, widest.depth) : spacing_;
}

void HullErrorMeter::try_point(const Vec3& point, const Vec3& normal, HullError& widest) {
    const float enough = std::max(tolerance_, widest.depth) * std::max(tolerance_, widest.depth);
    if (length_squared(point - last_inside_) < room_inside_) return;
    // On a dense mesh a corner is about as near as its triangle, and much cheaper.
    if (length_squared(point - tree_.corners_of(last_near_)[0]) <= enough) return;
    const float least = tree_.approach(point, enough, last_near_);
    if (least <= enough) return;
    if (contains(point)) {
        last_inside_ = point;
        room_inside_ = least;
    } else {
        widest = {std::sqrt(least), point, normal, last_near_};
    }
}

void HullErrorMeter::try_edges(const Hull& hull, const HullFace& face, HullError& widest) {
    std::uint16_t from = ring_of(hull, face).back();
    for (const std::uint16_t to : ring_of(hull, face)) {
        const Vec3 edge = hull.points[to] - hull.points[from];
        if (from < to && length_squared(edge) > 4 * squared_limit(widest)) {
            const int steps =
                2 * static_cast<int>(std::min(glm::length(edge) / (2 * spacing_for(widest)) + 0.75F, 32.0F));
            for (int i = 1; i < steps; ++i) {
                try_point(hull.points[from] + edge * (static_cast<float>(i) / static_cast<float>(steps)), face.normal,
                          widest);
            }
        }
        from = to;
    }
}

/// A grid of points, about the middle of the face.
void HullErrorMeter::try_inside(const Hull& hull, const HullFace& face, HullError& widest) {
    const auto ring = ring_of(hull, face);
    Vec3 middle(0);
    for (const std::uint16_t corner : ring) middle += hull.points[corner];
    middle /= static_cast<float>(ring.size());
    float reach = 0;
    for (const std::uint16_t corner : ring) reach = std::max(reach, length_squared(hull.points[corner] - middle));
    if (reach <= squared_limit(widest)) return;
    try_point(middle, face.normal, widest);

    const float spacing = spacing_for(widest);
    const int steps = static_cast<int>(std::min(std::sqrt(reach) / spacing - 0.5F, 40.0F));
    if (steps < 1) return;
    const Vec3 u = spacing * perpendicular(face.normal);
    const Vec3 v = glm::cross(face.normal, u);
    for (int row = -steps; row <= steps; ++row) {
        const Vec3 start = middle + static_cast<float>(row) * v;
        auto low = static_cast<float>(-steps);
        auto high = static_cast<float>(steps);
        for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
            const Vec3 inward = glm::cross(face.normal, hull.points[ring[to]] - hull.points[ring[from]]);
            const float room = glm::dot(inward, start - hull.points[ring[from]]);
            const float rate = glm::dot(inward, u);
            const float end = -room / rate;
            low = std::max(low, rate > 0 ? end : low);
            high = std::min(high, rate < 0 ? end : high);
            if (rate == 0 && room < 0) high = -infinity;
        }
        if (low > high) continue;
        auto column = static_cast<int>(low);
        for (column += static_cast<float>(column) < low ? 1 : 0; static_cast<float>(column) <= high; ++column)
            try_point(start + static_cast<float>(column) * u, face.normal, widest);
    }
}

HullError HullErrorMeter::widest_gap(const Hull& hull) {
    HullError widest;
    if (!(spacing_ > 0)) return widest;
    for (const HullFace& face : hull.faces) {
        try_inside(hull, face, widest);
        try_edges(hull, face, widest);
    }
    return widest;
}

}  // namespace sunder

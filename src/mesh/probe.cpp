// The nearest point of a triangle follows Ericson, "Real-Time Collision Detection" (2005), section 5.1.5.
#include "mesh/probe.h"

#include "mesh/ray_crossing.h"

#include <algorithm>

namespace sunder {
namespace {

/// `rates` are the reciprocals of the ray's direction.
bool ray_meets(const Aabb& box, const DVec3& from, const DVec3& rates, double reach) {
    double enter = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = (box.min[axis] - from[axis]) * rates[axis];
        const double high = (box.max[axis] - from[axis]) * rates[axis];
        enter = std::max(enter, std::min(low, high));
        reach = std::min(reach, std::max(low, high));
    }
    return enter <= reach * (1 + 1e-12);
}

/// A convex region between pairs of planes.
class Slabs {
public:
    static constexpr std::size_t most = 16;

    Slabs(std::span<const DVec3> points, double margin) : points_(points), margin_(margin) {}

    void add(const DVec3& direction) {
        Slab& slab = slabs_[count_++] = {direction, double{infinity}, -double{infinity}};
        for (const DVec3& point : points_) {
            slab.low = std::min(slab.low, glm::dot(direction, point) - margin_);
            slab.high = std::max(slab.high, glm::dot(direction, point) + margin_);
        }
    }

    /// It goes by the first slab alone.
    bool may_meet(const Aabb& box) const {
        const Slab& slab = slabs_[0];
        const DVec3 half = 0.5 * (DVec3(box.max) - DVec3(box.min));
        const double middle = glm::dot(slab.direction, DVec3(box.min) + half);
        const double radius = glm::dot(glm::abs(slab.direction), half);
        return middle + radius >= slab.low && middle - radius <= slab.high;
    }

    bool meets(const std::array<Vec3, 3>& corners) const {
        const std::array<DVec3, 3> at{corners[0], corners[1], corners[2]};
        for (const Slab& slab : std::span(slabs_).first(count_)) {
            const auto along = [&](std::size_t k) { return glm::dot(slab.direction, at[k]); };
            const auto [low, high] = std::minmax({along(0), along(1), along(2)});
            if (high < slab.low || low > slab.high) return false;
        }
        const auto holds = [&](const DVec3& point) {
            return std::ranges::all_of(std::span(slabs_).first(count_), [&](const Slab& slab) {
                return glm::dot(slab.direction, point) >= slab.low && glm::dot(slab.direction, point) <= slab.high;
            });
        };
        if (std::ranges::any_of(at, holds)) return true;
        std::vector<DVec3> ring(at.begin(), at.end());
        for (const Slab& slab : std::span(slabs_).first(count_)) {
            clip(ring, {slab.direction, slab.high});
            clip(ring, {-slab.direction, -slab.low});
        }
        return !ring.empty();
    }

private:
    struct Slab {
        DVec3 direction;
        double low;
        double high;
    };

    static void clip(std::vector<DVec3>& ring, const HalfSpace& plane) {
        if (std::ranges::all_of(ring, [&](const DVec3& point) { return plane.height_of(point) <= 0; })) return;
        std::vector<DVec3> kept;
        kept.reserve(ring.size() + 1);
        for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
            const double a = plane.height_of(ring[from]);
            const double b = plane.height_of(ring[to]);
            if ((a > 0) != (b > 0)) kept.push_back(glm::mix(ring[from], ring[to], a / (a - b)));
            if (b <= 0) kept.push_back(ring[to]);
        }
        ring = std::move(kept);
    }

    std::span<const DVec3> points_;
    double margin_;
    std::array<Slab, most> slabs_;
    std::size_t count_ = 0;
};

}  // namespace

Probe::Probe(const Mesh& mesh) {
    std::vector<Aabb> boxes(mesh.triangles.size());
    corners_.reserve(boxes.size());
    for (const auto [a, b, c] : mesh.triangles) {
        for (const std::uint32_t vertex : {a, b, c}) boxes[corners_.size()].include(mesh.positions[vertex]);
        corners_.push_back({mesh.positions[a], mesh.positions[b], mesh.positions[c]});
    }
    tree_ = BoxTree(boxes, 4);
}

DVec3 Probe::normal_of(std::uint32_t triangle) const {
    const auto& [a, b, c] = corners_[triangle];
    return glm::cross(DVec3(b) - DVec3(a), DVec3(c) - DVec3(a));
}

DVec3 Probe::middle_of(std::uint32_t triangle) const {
    const auto& [a, b, c] = corners_[triangle];
    return (DVec3(a) + DVec3(b) + DVec3(c)) / 3.0;
}

DVec3 Probe::nearest_on(std::uint32_t triangle, const DVec3& point) const {
    const DVec3 a(corners_[triangle][0]);
    const DVec3 ab = DVec3(corners_[triangle][1]) - a;
    const DVec3 ac = DVec3(corners_[triangle][2]) - a;
    const double d1 = glm::dot(ab, point - a);
    const double d2 = glm::dot(ac, point - a);
    if (d1 <= 0 && d2 <= 0) return a;
    const double across = glm::dot(ab, ac);
    const double d3 = d1 - length_squared(ab);
    const double d4 = d2 - across;
    if (d3 >= 0 && d4 <= d3) return a + ab;
    const double d5 = d1 - across;
    const double d6 = d2 - length_squared(ac);
    if (d6 >= 0 && d5 <= d6) return a + ac;
    const DVec3 weights{d3 * d6 - d5 * d4, d5 * d2 - d1 * d6, d1 * d4 - d3 * d2};
    if (weights.z <= 0 && d1 > 0 && d3 < 0) return a + d1 / (d1 - d3) * ab;
    if (weights.y <= 0 && d2 > 0 && d6 < 0) return a + d2 / (d2 - d6) * ac;
    if (weights.x <= 0 && d4 > d3 && d5 > d6) return a + ab + (d4 - d3) / (d4 - d3 + d5 - d6) * (ac - ab);
    const DVec3 shares = glm::max(weights, 0.0);
    const double sum = shares.x + shares.y + shares.z;
    return sum > 0 ? a + (shares.y * ab + shares.z * ac) / sum : a;
}

Probe::Nearest Probe::nearest(const DVec3& point, std::uint32_t guess) const {
    Nearest best{guess, nearest_on(guess, point), 0};
    // The faces of one wall are all about as near, and need not all be tried.
    constexpr double worthwhile = 1 - 1e-5;
    double least = worthwhile * length_squared(best.point - point);
    tree_.search(point, least, [&](std::uint32_t t, double) {
        const DVec3 on = nearest_on(t, point);
        if (length_squared(on - point) >= least) return;
        least = worthwhile * length_squared(on - point);
        best = {t, on, 0};
    });
    best.distance = glm::distance(best.point, point);
    return best;
}

bool Probe::is_within(const DVec3& point, double distance) const {
    if (empty()) return false;
    double limit = distance * distance;
    tree_.search(point, limit, [&](std::uint32_t t, double) {
        if (length_squared(nearest_on(t, point) - point) < limit) limit = -1;
    });
    return limit < 0;
}

std::vector<Probe::Hit> Probe::hits(const DVec3& from, const DVec3& direction, double reach) const {
    DVec3 rates;
    for (int axis = 0; axis < 3; ++axis) rates[axis] = std::abs(direction[axis]) > 1e-100 ? 1 / direction[axis] : 1e100;
    std::vector<Hit> found;
    const auto try_triangle = [&](std::uint32_t t) {
        const auto& [a, b, c] = corners_[t];
        const auto crossing = ray_crossing(DVec3(a) - from, DVec3(b) - from, DVec3(c) - from, direction);
        if (crossing && crossing->distance <= reach) found.push_back({crossing->distance, t, !crossing->leaving});
    };
    tree_.descend([&](const BoxTree::Node& node) {
        if (!ray_meets(node.box, from, rates, reach)) return false;
        for (std::uint32_t i = 0; node.is_leaf() && i < node.count; ++i) try_triangle(tree_.order[node.first + i]);
        return true;
    });
    std::ranges::sort(found, {}, [](const Hit& hit) { return std::pair(hit.distance, hit.triangle); });
    return found;
}

int Probe::winding(const DVec3& point) const {
    constexpr DVec3 askew(0.537719, 0.707131, 0.459173);
    int turns = 0;
    for (const Hit& hit : hits(point, askew)) turns += hit.front ? -1 : 1;
    return turns;
}

bool Probe::is_clear(std::span<const DVec3> points, std::span<const DVec3> directions, double distance) const {
    Slabs region(points, distance);
    for (const DVec3& direction : directions.first(std::min(directions.size(), Slabs::most - 3))) region.add(direction);
    for (const DVec3& axis : {DVec3(1, 0, 0), DVec3(0, 1, 0), DVec3(0, 0, 1)}) region.add(axis);
    Aabb box;
    for (const DVec3& point : points) box.include({Vec3(point - distance), Vec3(point + distance)});

    bool clear = true;
    tree_.descend([&](const BoxTree::Node& node) {
        if (!clear || !node.box.overlaps(box) || !region.may_meet(node.box)) return false;
        for (std::uint32_t i = node.first; node.is_leaf() && clear && i < node.first + node.count; ++i)
            clear = !tree_.boxes[i].overlaps(box) || !region.meets(corners_[tree_.order[i]]);
        return true;
    });
    return clear;
}

}  // namespace sunder

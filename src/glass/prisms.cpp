// A concave ring is cut at its deepest notch until every part is nearly convex: Lien and Amato, "Approximate convex
// decomposition of polygons", 2006.
#include "glass/prisms.h"

#include "glass/plane_geometry.h"
#include "sunder/mesh/polygon.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <tuple>

namespace sunder {
namespace {

using flat::cross;
using Outline = std::vector<DVec2>;

constexpr std::size_t max_corners = 16;

Hull prism(std::span<const DVec2> corners, float thickness) {
    const auto count = static_cast<std::uint16_t>(corners.size());
    const float half = thickness / 2;
    Hull hull{std::vector<Vec3>(2 * count), std::vector<HullFace>(count + 2), std::vector<std::uint16_t>(6 * count)};
    hull.faces[0] = {{0, 0, 1}, half, 0, count};
    hull.faces[1] = {{0, 0, -1}, half, count, count};
    for (std::uint16_t i = 0; i < count; ++i) {
        const std::uint16_t next = i + 1 < count ? i + 1 : 0;
        const std::uint16_t first = 2 * count + 4 * i;
        const DVec2 normal = glm::normalize(flat::left_of(corners[i] - corners[next]));
        hull.points[i] = Vec3(corners[i], half);
        hull.points[count + i] = Vec3(corners[i], -half);
        hull.faces[2 + i] = {Vec3(normal, 0), static_cast<float>(glm::dot(normal, corners[i])), first, 4};
        hull.corners[i] = i;
        hull.corners[count + i] = 2 * count - 1 - i;
        hull.corners[first] = i;
        hull.corners[first + 1] = count + i;
        hull.corners[first + 2] = count + next;
        hull.corners[first + 3] = next;
    }
    return hull;
}

/// Most shards are convex and have few corners. False for any other.
bool add_if_convex(std::span<const DVec2> ring, const PrismDef& def, std::vector<Hull>& hulls) {
    std::array<DVec2, max_corners> corners;
    std::size_t count = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const DVec2& before = count > 0 ? corners[count - 1] : ring.back();
        const DVec2& after = i + 1 < ring.size() ? ring[i + 1] : count > 0 ? corners[0] : ring[0];
        const double turn = cross(ring[i] - before, after - ring[i]);
        const bool is_straight = turn * turn <= def.straight * def.straight * length_squared(after - before);
        if (is_straight && glm::dot(ring[i] - before, after - ring[i]) >= 0) continue;
        if (turn <= 0 || count == max_corners) return false;
        corners[count++] = ring[i];
    }
    if (count < 3) return false;
    hulls.push_back(prism(std::span(corners).first(count), def.thickness));
    return true;
}

struct Notch {
    std::size_t corner = 0;
    double depth = 0;
    DVec2 inward{0};
};

Notch deepest_notch(const Outline& ring, std::span<const std::size_t> hull) {
    Notch deepest;
    for (std::size_t side = 0; side < hull.size(); ++side) {
        const std::size_t from = hull[side];
        const std::size_t to = hull[(side + 1) % hull.size()];
        const DVec2 inward = glm::normalize(flat::left_of(ring[to] - ring[from]));
        for (std::size_t i = (from + 1) % ring.size(); i != to; i = (i + 1) % ring.size()) {
            const double depth = glm::dot(inward, ring[i] - ring[from]);
            if (depth > deepest.depth) deepest = {i, depth, inward};
        }
    }
    return deepest;
}

/// Cuts from a notch straight across to the far side, and adds the two parts to `rings`.
bool cut_at(Outline& ring, const Notch& notch, std::vector<Outline>& rings) {
    std::ranges::rotate(ring, ring.begin() + static_cast<std::ptrdiff_t>(notch.corner));
    double nearest = std::numeric_limits<double>::infinity();
    std::size_t side = 0;
    for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
        const double distance = flat::exit_through(ring[0], notch.inward, ring[i], ring[i + 1]).value_or(0);
        if (distance > 0 && distance < nearest) std::tie(nearest, side) = std::pair(distance, i);
    }
    if (side == 0) return false;
    const DVec2 far = ring[0] + notch.inward * nearest;
    const auto split = ring.begin() + static_cast<std::ptrdiff_t>(side + 1);
    rings.emplace_back(ring.begin(), split).push_back(far);
    Outline& rest = rings.emplace_back(split, ring.end());
    rest.insert(rest.end(), {ring[0], far});
    return true;
}

/// A part that would have no width once it is rounded to floats becomes a narrow strip.
Outline with_width(Outline ring, const PrismDef& def) {
    const auto farthest_from = [&](const DVec2& from) {
        return *std::ranges::max_element(ring, {}, [&](const DVec2& point) { return length_squared(point - from); });
    };
    const DVec2 one = farthest_from(ring[0]);
    const DVec2 other = farthest_from(one);
    const double length = glm::distance(one, other);
    if (signed_area(ring) > length * def.straight / 2) return ring;
    const DVec2 along = normalize_or(other - one, DVec2(1, 0)) * def.straight;
    const DVec2 left = flat::left_of(along);
    return {one - along - left, other + along - left, other + along + left, one - along + left};
}

/// Leaves out corners that hardly matter, and halves what still has too many.
void add_convex(Outline corners, const PrismDef& def, std::vector<Hull>& hulls) {
    const double slight = std::max(def.straight, def.tolerance / 8);
    for (std::size_t i = 0; i < corners.size() && corners.size() > 4; ++i) {
        const DVec2& before = corners[(i + corners.size() - 1) % corners.size()];
        // Stepping over the next corner keeps two neighbours from both going, so errors do not add up.
        if (flat::is_near_segment(corners[i], before, corners[(i + 1) % corners.size()], slight)) {
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    if (corners.size() <= max_corners) {
        if (!add_if_convex(corners, def, hulls)) hulls.push_back(prism(with_width(corners, def), def.thickness));
        return;
    }
    const auto middle = corners.begin() + static_cast<std::ptrdiff_t>(corners.size() / 2);
    Outline rest(middle, corners.end());
    rest.push_back(corners[0]);
    add_convex(Outline(corners.begin(), middle + 1), def, hulls);
    add_convex(std::move(rest), def, hulls);
}

}  // namespace

// Andrew's monotone chain.
std::vector<std::size_t> hull_corners(std::span<const DVec2> ring) {
    std::vector<std::size_t> order(ring.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::tuple(ring[i].x, ring[i].y, i); });
    std::vector<std::size_t> hull;
    hull.reserve(ring.size() + 1);
    for (int side = 0; side < 2; ++side) {
        const std::size_t floor = hull.size();
        for (const std::size_t i : order) {
            while (hull.size() >= floor + 2 &&
                   cross(ring[hull.back()] - ring[hull[hull.size() - 2]], ring[i] - ring[hull.back()]) <= 0) {
                hull.pop_back();
            }
            hull.push_back(i);
        }
        hull.pop_back();
        std::ranges::reverse(order);
    }
    std::ranges::rotate(hull, std::ranges::min_element(hull));
    return hull;
}

void add_prisms(std::span<const DVec2> ring, const PrismDef& def, std::vector<Hull>& hulls) {
    if (add_if_convex(ring, def, hulls)) return;
    std::vector<Outline> rings(1, Outline(ring.begin(), ring.end()));
    for (std::size_t cuts = 0; !rings.empty(); ++cuts) {
        Outline part = std::move(rings.back());
        rings.pop_back();
        const std::vector<std::size_t> hull = hull_corners(part);
        if (hull.size() < 3) {
            hulls.push_back(prism(with_width(part, def), def.thickness));
            continue;
        }
        Outline corners;
        corners.reserve(hull.size());
        for (const std::size_t corner : hull) corners.push_back(part[corner]);
        const Notch notch = deepest_notch(part, hull);
        if (notch.depth > def.tolerance && cuts < 4 * ring.size() && cut_at(part, notch, rings)) continue;
        add_convex(std::move(corners), def, hulls);
    }
}

}  // namespace sunder

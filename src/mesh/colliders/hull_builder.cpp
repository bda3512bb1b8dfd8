// Points are stretched along their own axes until they fill a cube, so that a sliver is as easy as a block.
#include "mesh/colliders/hull_builder.h"

#include "sunder/core/id.h"

#include <algorithm>
#include <bit>

namespace sunder {
namespace {

/// Four points that span as much as can be found quickly, and the axes that they give: long, wide and thin.
struct Spread {
    std::array<std::uint32_t, 4> corners{};
    DMat3 axes{1};
    DVec3 reach{0};  ///< How far each further corner is from the span of those before it.
};

template <class Measure>
std::uint32_t furthest(std::span<const Vec3> points, const DVec3& origin, Measure measure) {
    std::uint32_t best = 0;
    double most = 0;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (const double value = measure(DVec3(points[i]) - origin); value > most) {
            most = value;
            best = i;
        }
    }
    return best;
}

Spread spread_of(std::span<const Vec3> points) {
    Spread spread;
    auto& [a, b, c, d] = spread.corners;
    DMat3& axes = spread.axes;
    a = furthest(points, DVec3(points[0]), [](const DVec3& v) { return length_squared(v); });
    const DVec3 origin(points[a]);
    const auto offset = [&](std::uint32_t i) { return DVec3(points[i]) - origin; };

    b = furthest(points, origin, [](const DVec3& v) { return length_squared(v); });
    axes[0] = normalize_or(offset(b), DVec3(1, 0, 0));
    c = furthest(points, origin, [&](const DVec3& v) { return length_squared(glm::cross(axes[0], v)); });
    const DVec3 normal = glm::cross(axes[0], offset(c));
    const bool in_line = length_squared(normal) <= 1e-18 * length_squared(offset(b));
    axes[2] = in_line ? perpendicular(axes[0]) : glm::normalize(normal);
    axes[1] = glm::cross(axes[2], axes[0]);
    d = furthest(points, origin, [&](const DVec3& v) { return std::abs(glm::dot(axes[2], v)); });
    spread.reach =
        glm::abs(DVec3(glm::dot(axes[0], offset(b)), glm::dot(axes[1], offset(c)), glm::dot(axes[2], offset(d))));
    return spread;
}

/// The thinnest that a hull may be: a small share of its length, and well above the spacing of floats where it is.
double least_thickness(const Spread& spread, const Vec3& place) {
    const double length = spread.reach.x > 1e-9 ? spread.reach.x : 1;
    return std::max(1e-4 * length, 1e-6 * glm::length(DVec3(place)));
}

/// Doubles the points along each axis on which they are too thin.
void thicken(std::vector<Vec3>& points, const Spread& spread, double thickness) {
    for (int axis = 0; axis < 3; ++axis) {
        if (spread.reach[axis] >= thickness) continue;
        const Vec3 step(thickness * spread.axes[axis]);
        const std::size_t count = points.size();
        for (std::size_t i = 0; i < count; ++i) {
            points.push_back(points[i] + step);
            points[i] -= step;
        }
    }
}

/// Puts the plane outside every point, and gives how far it then is from the face's lowest corner.
float fit_plane(const Hull& hull, const DVec3& normal, HullFace& face) {
    face.normal = Vec3(normal);
    face.offset = -infinity;
    for (const Vec3& point : hull.points) face.offset = std::max(face.offset, glm::dot(face.normal, point));
    float lowest = face.offset;
    for (const std::uint16_t corner : std::span(hull.corners).subspan(face.first, face.count)) {
        lowest = std::min(lowest, glm::dot(face.normal, hull.points[corner]));
    }
    return face.offset - lowest;
}

/// The corners give the truest plane, but for a needle of a face, where rounding may tip it.
void set_plane(const Hull& hull, const DVec3& grid_normal, HullFace& face) {
    const auto corner = [&](std::size_t k) { return DVec3(hull.points[hull.corners[face.first + k]]); };
    DVec3 sum(0);
    for (std::size_t k = 2; k < face.count; ++k) sum += glm::cross(corner(k - 1) - corner(0), corner(k) - corner(0));
    const DVec3 safe = glm::normalize(grid_normal);
    const float gap = fit_plane(hull, glm::dot(sum, safe) > 0 ? normalize_or(sum, safe) : safe, face);
    if (gap * gap <= 1e-8 * length_squared(corner(1) - corner(0))) return;
    if (HullFace other = face; fit_plane(hull, safe, other) < gap) face = other;
}

}  // namespace

Hull HullBuilder::build(std::span<const Vec3> points, std::uint32_t max_points) {
    drop_repeats(points);
    const std::array<std::uint32_t, 4> start = snap_to_grid(points);
    quickhull_.build(grid_points_, start, max_points);
    merge_facets();
    return assemble(points);
}

/// A mesh has most corners three times over. A repeat that slips through this small table does no harm.
void HullBuilder::drop_repeats(std::span<const Vec3>& points) {
    using Bits = std::array<std::uint32_t, 3>;
    std::array<std::uint32_t, 512> recent{};
    distinct_.resize(points.size() + 1);
    distinct_[0] = points[0];
    std::uint32_t count = 1;
    for (const Vec3& point : points) {
        const auto bits = std::bit_cast<Bits>(point);
        std::uint32_t& seen = recent[(bits[0] * 0x9E3779B1 + bits[1] * 0x85EBCA77 + bits[2] * 0xC2B2AE3D) >> 23];
        const auto other = std::bit_cast<Bits>(distinct_[seen]);
        const std::uint32_t is_new = ((bits[0] ^ other[0]) | (bits[1] ^ other[1]) | (bits[2] ^ other[2])) != 0 ? 1 : 0;
        distinct_[count] = point;
        seen += is_new * (count - seen);
        count += is_new;
    }
    points = std::span(distinct_).first(count);
}

std::array<std::uint32_t, 4> HullBuilder::snap_to_grid(std::span<const Vec3>& points) {
    Spread spread = spread_of(points);
    if (const double thickness = least_thickness(spread, points[0]);
        std::min({spread.reach.x, spread.reach.y, spread.reach.z}) < thickness) {
        thickened_.assign(points.begin(), points.end());
        thicken(thickened_, spread, thickness);
        points = thickened_;
        spread = spread_of(points);
    }

    // No point is further than `reach` from the first corner along any axis, so those bounds need no search.
    const DVec3 origin(points[spread.corners[0]]);
    constexpr double middle = Quickhull::grid_size / 2;
    constexpr double rounder = 0x1.8p52;
    for (int axis = 0; axis < 3; ++axis) grid_axes_[axis] = spread.axes[axis] * (middle / spread.reach[axis]);
    grid_points_.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        grid_points_[i] = ((DVec3(points[i]) - origin) * grid_axes_ + (middle + rounder)) - rounder;
    }
    return spread.corners;
}

void HullBuilder::merge_facets() {
    const auto facets = quickhull_.facets();
    by_area_.clear();
    for (std::uint32_t f = 0; f < facets.size(); ++f) {
        if (facets[f].alive) by_area_.push_back(f);
    }
    std::ranges::sort(by_area_, {}, [&](std::uint32_t f) { return std::pair(-facets[f].twice_area, f); });

    regions_.clear();
    outlines_.clear();
    region_of_facet_.assign(facets.size(), no_index);
    last_region_of_point_.assign(grid_points_.size(), no_index);
    next_on_outline_.resize(grid_points_.size());
    for (const std::uint32_t seed : by_area_) {
        if (region_of_facet_[seed] == no_index) grow_region(seed);
    }
}

/// The region stays a disc: a facet joins if it brings a new point, or if it fills a notch in the outline.
void HullBuilder::grow_region(std::uint32_t seed) {
    const auto facets = quickhull_.facets();
    const Quickhull::Facet& plane = facets[seed];
    const auto region = static_cast<std::uint32_t>(regions_.size());
    for (std::size_t k = 0; k < 3; ++k) {
        next_on_outline_[plane.corners[k]] = plane.corners[(k + 1) % 3];
        last_region_of_point_[plane.corners[k]] = region;
    }
    std::uint32_t on_outline = plane.corners[0];
    region_of_facet_[seed] = region;
    members_.assign(1, seed);

    for (std::size_t i = 0; i < members_.size(); ++i) {
        const Quickhull::Facet& member = facets[members_[i]];
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t f = member.neighbours[k];
            if (region_of_facet_[f] != no_index) continue;
            const std::uint32_t from = member.corners[k];
            const std::uint32_t to = member.corners[(k + 1) % 3];
            const std::uint32_t apex = facets[f].corners[0] ^ facets[f].corners[1] ^ facets[f].corners[2] ^ from ^ to;
            if (plane.lift(grid_points_[apex]) < -Quickhull::flatness * plane.twice_area) continue;

            if (last_region_of_point_[apex] != region) {
                last_region_of_point_[apex] = region;
                next_on_outline_[from] = apex;
                next_on_outline_[apex] = to;
            } else if (next_on_outline_[to] == apex) {
                next_on_outline_[from] = apex;
            } else if (next_on_outline_[apex] == from) {
                next_on_outline_[apex] = to;
            } else {
                continue;
            }
            on_outline = apex;
            region_of_facet_[f] = region;
            members_.push_back(f);
        }
    }

    const auto first = static_cast<std::uint32_t>(outlines_.size());
    std::uint32_t point = on_outline;
    do {
        outlines_.push_back(point);
        point = next_on_outline_[point];
    } while (point != on_outline);
    regions_.push_back({plane.normal, first, static_cast<std::uint32_t>(outlines_.size()) - first});
}

/// A point at which fewer than three faces meet lies along an edge, and is left out.
Hull HullBuilder::assemble(std::span<const Vec3> points) {
    degrees_.assign(points.size(), 0);
    names_.assign(points.size(), no_index);
    for (const std::uint32_t point : outlines_) ++degrees_[point];
    const auto is_corner = [&](std::uint32_t point) { return degrees_[point] >= 3; };
    const auto outline_of = [&](const Region& region) {
        return std::span(outlines_).subspan(region.first, region.count);
    };
    std::erase_if(regions_,
                  [&](const Region& region) { return std::ranges::count_if(outline_of(region), is_corner) < 3; });

    Hull hull;
    hull.points.reserve(outlines_.size() / 2 + 2 - regions_.size());
    hull.faces.reserve(regions_.size());
    hull.corners.reserve(outlines_.size());
    for (const Region& region : regions_) {
        HullFace& face = hull.faces.emplace_back();
        face.first = static_cast<std::uint16_t>(hull.corners.size());
        for (const std::uint32_t point : outline_of(region)) {
            if (!is_corner(point)) continue;
            if (names_[point] == no_index) {
                names_[point] = static_cast<std::uint32_t>(hull.points.size());
                hull.points.push_back(points[point]);
            }
            hull.corners.push_back(static_cast<std::uint16_t>(names_[point]));
            ++face.count;
        }
    }
    for (std::size_t f = 0; f < regions_.size(); ++f)
        set_plane(hull, grid_axes_ * regions_[f].grid_normal, hull.faces[f]);
    return hull;
}

}  // namespace sunder

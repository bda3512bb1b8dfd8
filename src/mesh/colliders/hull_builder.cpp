// Points are stretched along their own axes until they fill a cube, so that a sliver is as easy as a block.
#include "mesh/colliders/hull_builder.h"

#include "sunder/core/id.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sunder {
namespace {

constexpr std::size_t most_facets = 512;

/// Four points that span as much as can be found quickly, and the axes that they give: long, wide and thin.
struct Spread {
    std::array<std::uint32_t, 4> corners{};
    DMat3 axes{1};
    DVec3 reach{0};  ///< How far each further corner is from the span of those before it.
};

/// Also fills `columns` with the points.
Spread spread_of(std::span<const Vec3> points, const HullKernels& kernels, Columns<double>& columns) {
    columns.resize(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) columns.set(i, points[i]);
    for (std::size_t i = 0; i < hull_padding; ++i) columns.set(points.size() + i, points[0]);

    Spread spread;
    auto& [a, b, c, d] = spread.corners;
    DMat3& axes = spread.axes;
    a = kernels.furthest(columns, DistanceFrom::point, points[0], axes[0]);
    const DVec3 origin(points[a]);
    const auto offset = [&](std::uint32_t i) { return DVec3(points[i]) - origin; };

    b = kernels.furthest(columns, DistanceFrom::point, origin, axes[0]);
    axes[0] = normalize_or(offset(b), DVec3(1, 0, 0));
    c = kernels.furthest(columns, DistanceFrom::line, origin, axes[0]);
    const DVec3 normal = glm::cross(axes[0], offset(c));
    const bool in_line = length_squared(normal) <= 1e-18 * length_squared(offset(b));
    axes[2] = in_line ? perpendicular(axes[0]) : glm::normalize(normal);
    axes[1] = glm::cross(axes[2], axes[0]);
    d = kernels.furthest(columns, DistanceFrom::plane, origin, axes[2]);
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

/// How far a face's plane is from its lowest corner.
float gap_under(const Hull& hull, const HullFace& face) {
    float lowest = face.offset;
    for (const std::uint16_t corner : std::span(hull.corners).subspan(face.first, face.count)) {
        lowest = std::min(lowest, glm::dot(face.normal, hull.points[corner]));
    }
    return face.offset - lowest;
}

}  // namespace

Hull HullBuilder::build(std::span<const Vec3> points, std::uint32_t max_points) {
    start(points, max_points);
    return finish();
}

void HullBuilder::start(std::span<const Vec3> points, std::uint32_t max_points) {
    max_points_ = max_points;
    drop_repeats(points);
    quickhull_.start(grid_points_, snap_to_grid(points));
    points_ = points;
}

Hull HullBuilder::finish() {
    while (grow()) {
    }
    merge_facets();
    return assemble(points_);
}

/// Growth only adds volume. Faces then stay within `flatness` of their facets, and the first four points alone hold a
/// ball of 500 times that radius, so under 1% is lost. The rest allows for rounding across the thinnest of hulls.
double HullBuilder::least_volume() const {
    return 0.975 * cell_volume_ * quickhull_.volume();
}

/// A mesh has most corners three times over. A repeat that slips through this small table does no harm.
void HullBuilder::drop_repeats(std::span<const Vec3>& points) {
    using Bits = std::array<std::uint32_t, 3>;
    std::array<std::uint32_t, 512> recent{};
    Vec3* const distinct = room_for(distinct_, points.size());
    distinct[0] = points[0];
    std::uint32_t count = 1;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const auto bits = std::bit_cast<Bits>(points[i]);
        std::uint32_t& seen = recent[(bits[0] * 0x9E3779B1 + bits[1] * 0x85EBCA77 + bits[2] * 0xC2B2AE3D) >> 23];
        const auto other = std::bit_cast<Bits>(points[std::exchange(seen, i)]);
        distinct[count] = points[i];
        count += ((bits[0] ^ other[0]) | (bits[1] ^ other[1]) | (bits[2] ^ other[2])) != 0 ? 1 : 0;
    }
    points = std::span(distinct_).first(count);
}

std::array<std::uint32_t, 4> HullBuilder::snap_to_grid(std::span<const Vec3>& points) {
    Spread spread = spread_of(points, kernels_, grid_points_);
    if (const double thickness = least_thickness(spread, points[0]);
        std::min({spread.reach.x, spread.reach.y, spread.reach.z}) < thickness) {
        thickened_.assign(points.begin(), points.end());
        thicken(thickened_, spread, thickness);
        points = thickened_;
        spread = spread_of(points, kernels_, grid_points_);
    }

    // No point is further than `reach` from the first corner along any axis, so those bounds need no search.
    const DVec3 origin(points[spread.corners[0]]);
    constexpr double middle = Quickhull::grid_size / 2;
    for (int axis = 0; axis < 3; ++axis) grid_axes_[axis] = spread.axes[axis] * (middle / spread.reach[axis]);
    cell_volume_ = spread.reach.x * spread.reach.y * spread.reach.z / (middle * middle * middle);
    kernels_.snap(grid_points_, origin, grid_axes_, middle);
    return spread.corners;
}

/// The largest facets start regions first.
void HullBuilder::merge_facets() {
    const std::uint32_t all = quickhull_.facet_count();
    std::array<std::uint32_t, most_facets + 1> alive;
    std::array<double, most_facets + hull_padding> areas;
    std::uint32_t count = 0;
    for (std::uint32_t f = 0; f < all; ++f) {
        alive[count] = f;
        areas[count] = quickhull_.plane(f).twice_area;
        count += quickhull_.facet(f).alive;
    }
    std::fill_n(&areas[count], hull_padding, 0);
    std::array<std::int64_t, most_facets + hull_padding> larger;
    kernels_.count_greater(areas.data(), count, larger.data());
    std::array<std::uint32_t, most_facets> by_area;
    std::array<std::uint16_t, most_facets> equals{};
    for (std::uint32_t i = 0; i < count; ++i) by_area[larger[i] + equals[larger[i]]++] = alive[i];

    regions_.clear();
    outlines_.clear();
    region_of_facet_.assign(all, no_index);
    last_region_of_point_.assign(grid_points_.count, no_index);
    room_for(next_on_outline_, grid_points_.count);
    for (const std::uint32_t seed : std::span(by_area).first(count)) {
        if (region_of_facet_[seed] == no_index) grow_region(seed);
    }
}

/// The region stays a disc: a facet joins if it brings a new point, or if it fills a notch in the outline.
void HullBuilder::grow_region(std::uint32_t seed) {
    const GridPlane& plane = quickhull_.plane(seed);
    const auto& corners = quickhull_.facet(seed).corners;
    const auto region = static_cast<std::uint32_t>(regions_.size());
    for (std::size_t k = 0; k < 3; ++k) {
        next_on_outline_[corners[k]] = corners[k + 1];
        last_region_of_point_[corners[k]] = region;
    }
    std::uint32_t on_outline = corners[0];
    region_of_facet_[seed] = region;
    std::array<std::uint32_t, most_facets> members;
    members[0] = seed;

    for (std::size_t i = 0, count = 1; i < count; ++i) {
        for (const std::uint32_t edge : quickhull_.facet(members[i]).twins) {
            const std::uint32_t f = edge / 4;
            const std::uint32_t* const round = &quickhull_.facet(f).corners[edge % 4];
            const std::uint32_t to = round[0];
            const std::uint32_t from = round[1];
            const std::uint32_t apex = round[2];
            // Few are level, so this test is the one that can be predicted.
            if (plane.lift(grid_points_[apex]) < -Quickhull::flatness * plane.twice_area) continue;
            if (region_of_facet_[f] != no_index) continue;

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
            members[count++] = f;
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

    // Each list is written to, and then grows by one or by nothing.
    Hull hull;
    hull.faces.resize(regions_.size());
    std::array<std::uint16_t, 3 * most_facets + 1> corners;
    std::array<std::uint32_t, most_facets> sources;
    std::uint32_t corner_count = 0;
    std::uint32_t point_count = 0;
    for (std::size_t f = 0; f < regions_.size(); ++f) {
        const std::uint32_t first = corner_count;
        for (const std::uint32_t point : outline_of(regions_[f])) {
            const std::uint32_t name = names_[point] = std::min(names_[point], point_count);
            const std::uint32_t kept = is_corner(point) ? 1 : 0;
            sources[point_count] = point;
            point_count += name == point_count ? kept : 0;
            corners[corner_count] = static_cast<std::uint16_t>(name);
            corner_count += kept;
        }
        hull.faces[f].first = static_cast<std::uint16_t>(first);
        hull.faces[f].count = static_cast<std::uint16_t>(corner_count - first);
    }
    hull.corners.assign(corners.data(), corners.data() + corner_count);
    hull.points.resize(point_count);
    for (std::uint32_t i = 0; i < point_count; ++i) hull.points[i] = points[sources[i]];
    set_planes(hull);
    return hull;
}

/// Puts each plane outside every point. The corners give the truest normal, but for a needle of a face, where rounding
/// may tip it: that takes the normal from the grid.
void HullBuilder::set_planes(Hull& hull) {
    const auto corner = [&](const HullFace& face, std::size_t k) {
        return DVec3(hull.points[hull.corners[face.first + k]]);
    };
    const auto safe_normal = [&](std::size_t f) { return glm::normalize(grid_axes_ * regions_[f].grid_normal); };
    normals_.resize(hull.faces.size());
    for (std::size_t f = 0; f < hull.faces.size(); ++f) {
        HullFace& face = hull.faces[f];
        const DVec3 first = corner(face, 0);
        DVec3 sum(0);
        for (std::size_t k = 2; k < face.count; ++k)
            sum += glm::cross(corner(face, k - 1) - first, corner(face, k) - first);
        const DVec3 safe = safe_normal(f);
        face.normal = glm::dot(sum, safe) > 0 ? normalize_or(sum, safe) : safe;
        normals_.set(f, face.normal);
    }
    std::array<float, most_facets + hull_padding> offsets;
    kernels_.reaches(normals_, hull.points, offsets.data());
    for (std::size_t f = 0; f < hull.faces.size(); ++f) {
        HullFace& face = hull.faces[f];
        face.offset = offsets[f];
        const float gap = gap_under(hull, face);
        if (gap * gap <= 1e-8 * length_squared(corner(face, 1) - corner(face, 0))) continue;
        HullFace other{safe_normal(f), -infinity, face.first, face.count};
        for (const Vec3& point : hull.points) other.offset = std::max(other.offset, glm::dot(other.normal, point));
        if (gap_under(hull, other) < gap) face = other;
    }
}

}  // namespace sunder

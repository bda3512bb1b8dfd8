#include "mesh/colliders/clipped_solid.h"

#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {
namespace {

/// The flags of a triangle's corners can be added up without mixing.
constexpr std::uint8_t above = 1;
constexpr std::uint8_t on_plane = 4;

}  // namespace

ClippedSolid whole_of(const Mesh& mesh) {
    const std::vector<std::uint32_t> firsts = first_equal(mesh.positions);
    std::vector<std::uint32_t> names(firsts.size(), no_index);
    ClippedSolid whole{.triangles = mesh.triangles};
    whole.points.reserve(firsts.size());
    for (Triangle& t : whole.triangles) {
        for (std::uint32_t& corner : t) {
            std::uint32_t& name = names[firsts[corner]];
            if (name == no_index) {
                name = static_cast<std::uint32_t>(whole.points.size());
                whole.points.push_back(mesh.positions[firsts[corner]]);
            }
            corner = name;
        }
    }
    return whole;
}

double Splitter::start(const ClippedSolid& clipped, const ClipPlane& plane, float slack) {
    clipped_ = &clipped;
    const ClipPlane own = plane_ = plane;
    std::uint8_t* const flags = room_for(flags_, clipped.points.size());
    std::uint32_t index = 0;
    std::uint32_t count = 0;
    for (const Vec3& point : clipped.points) {
        const float height = own.height_of(point);
        const std::uint8_t side = height > 0 ? above : 0;
        flags[index++] = side + (std::abs(height) < slack ? on_plane : 0);
        count += side;
    }
    counts_ = {index - count, count};

    std::uint32_t* const crossed = room_for(crossed_, clipped.triangles.size());
    double twice_area = 0;
    index = count = 0;
    for (const Triangle& t : clipped.triangles) {
        const std::uint32_t sum = flags[t[0]] + flags[t[1]] + flags[t[2]];
        if (sum >= 3 * on_plane) twice_area += glm::length(area_normal(clipped.points, t));
        crossed[count] = index++;
        count += (sum + 1) / 2 % 2;  // If one or two are above.
    }
    crossed_count_ = count;
    return twice_area;
}

/// A crossed triangle, from the corner that is alone on its side.
SUNDER_INLINE Triangle Splitter::from_lone_corner(std::uint32_t crossed) const {
    const Triangle& t = clipped_->triangles[crossed];
    const std::array<std::uint32_t, 5> round{t[0], t[1], t[2], t[0], t[1]};
    const std::uint32_t lone = (~(flags_[t[0]] ^ flags_[t[2]]) & above) + 2 * (~(flags_[t[0]] ^ flags_[t[1]]) & above);
    return {round[lone], round[lone + 1], round[lone + 2]};
}

/// Where the plane crosses the edges of a cell inside the solid, no surface marks the corner.
void Splitter::find_cell_corners(const HullErrorMeter& solid) {
    const std::vector<ClipPlane>& walls = clipped_->walls;
    cell_corners_.clear();
    for (std::size_t i = 0; i < walls.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const ClipPlane& a = walls[i];
            const ClipPlane& b = walls[j];
            const Vec3 edge = glm::cross(a.normal, b.normal);
            const float slope = glm::dot(edge, plane_.normal);
            if (std::abs(slope) < 1e-3F) continue;
            const Vec3 corner =
                (plane_.offset * edge + glm::cross(a.offset * b.normal - b.offset * a.normal, plane_.normal)) / slope;
            const auto lets_in = [&](const ClipPlane& wall) {
                return &wall == &a || &wall == &b || wall.height_of(corner) <= 0;
            };
            if (std::ranges::all_of(walls, lets_in) && solid.contains(corner)) cell_corners_.push_back(corner);
        }
    }
}

std::array<std::span<const Vec3>, 2> Splitter::split_points(const HullErrorMeter& solid) {
    find_cell_corners(solid);
    const std::span<const Vec3> given = clipped_->points;
    const std::size_t added = 2 * std::size_t{crossed_count_} + cell_corners_.size();
    Vec3* const points = room_for(points_, given.size() + 2 * added);
    const auto second = static_cast<std::uint32_t>(counts_[0] + added);
    sides_ = {std::span(points, second), std::span(points + second, counts_[1] + added)};

    std::uint32_t low = 0;
    std::uint32_t high = second;
    const std::uint8_t* flag = flags_.data();
    for (const Vec3& point : given) {
        const std::uint32_t side = *flag++ & above;
        points[low + side * (high - low)] = point;
        low += 1 - side;
        high += side;
    }
    const auto add_to_both = [&](const Vec3& point) { points[low++] = points[high++] = point; };
    for (const std::uint32_t crossed : std::span(crossed_).first(crossed_count_)) {
        const Triangle t = from_lone_corner(crossed);
        const Vec3 tip = given[t[0]];
        const float height = plane_.height_of(tip);
        for (const std::uint32_t end : {t[1], t[2]})
            add_to_both(glm::mix(tip, given[end], height / (height - plane_.height_of(given[end]))));
    }
    for (const Vec3& corner : cell_corners_) add_to_both(corner);
    return {sides_[0], sides_[1]};
}

std::array<ClippedSolid, 2> Splitter::finish() const {
    std::array<ClippedSolid, 2> sides;
    std::vector<std::uint32_t> names(clipped_->points.size());
    for (std::uint32_t p = 0, high = 0; p < names.size(); ++p) {
        const std::uint32_t side = flags_[p] & above;
        names[p] = p - high + side * (2 * high - p);
        high += side;
    }
    std::array<Triangle*, 2> ends;
    for (std::size_t s = 0; s < 2; ++s) {
        sides[s].points.assign(sides_[s].begin(), sides_[s].end());
        sides[s].walls = clipped_->walls;
        sides[s].walls.push_back(s == 0 ? plane_ : ClipPlane{-plane_.normal, -plane_.offset});
        sides[s].triangles.resize(clipped_->triangles.size() + crossed_count_ + 1);
        ends[s] = sides[s].triangles.data();
    }
    const std::span<const Triangle> given = clipped_->triangles;
    for (std::uint32_t c = 0, index = 0;; ++c, ++index) {
        auto [low, high] = ends;
        for (const std::size_t stop = c < crossed_count_ ? crossed_[c] : given.size(); index < stop; ++index) {
            const Triangle t = given[index];
            const std::uint32_t side = flags_[t[0]] & above;
            *low = *high = {names[t[0]], names[t[1]], names[t[2]]};
            low += 1 - side;
            high += side;
        }
        ends = {low, high};
        if (c == crossed_count_) break;
        const Triangle t = from_lone_corner(index);
        const std::uint32_t tip = flags_[t[0]] & above;
        *ends[tip]++ = {names[t[0]], counts_[tip] + 2 * c, counts_[tip] + 2 * c + 1};
        const std::uint32_t pivot = counts_[1 - tip] + 2 * c;
        *ends[1 - tip]++ = {pivot, names[t[1]], names[t[2]]};
        *ends[1 - tip]++ = {pivot, names[t[2]], pivot + 1};
    }
    for (std::size_t s = 0; s < 2; ++s) sides[s].triangles.resize(ends[s] - sides[s].triangles.data());
    return sides;
}

}  // namespace sunder

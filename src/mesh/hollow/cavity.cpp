// The cavity is a level set of the depth under the surface. Unlike a surface that is pushed inward, that needs no care
// at concave corners, in thin parts or where shells meet. Its accuracy rests on samples, but that it keeps clear of the
// outside is tested against the triangles themselves.
#include "mesh/hollow/cavity.h"

#include "mesh/hollow/simplify.h"

#include <algorithm>

namespace sunder {
namespace {

// As shares of the wall.
constexpr double finest_edge = 1.3;
constexpr double least_wall = 0.75;
constexpr double most_wall = 1.15;
constexpr double flat_within = 0.3;
constexpr double simplify_within = 0.2;

constexpr std::size_t most_grid_nodes = 3'000'000;

class CavityFinder {
public:
    CavityFinder(const Probe& solid, const Aabb& box, double wall)
        : solid_(solid),
          wall_(wall),
          size_(glm::length(DVec3(box.size()))),
          coarse_(std::max(2.2 * wall, size_ / 128)),
          grid_(box, 1.25 * wall) {}

    std::optional<Surface> run() {
        if (!grid_.refine([&](const TetGrid::Corners& tet, double edge) { return judge(tet, edge); }, most_grid_nodes))
            return {};
        Contour contour = grid_.contour([&](std::uint32_t node) { return samples_[node].depth > wall_; },
                                        [&](std::uint32_t in, std::uint32_t out) { return cross(in, out); });
        const auto allows = [&](const DVec3& hub, std::span<const DVec3> rim, bool shrinks) {
            return keeps_clear(hub, rim) && (!shrinks || stays_near(hub, rim));
        };
        const auto depth = [&](const DVec3& point) { return solid_.nearest(point).distance - wall_; };
        return simplified(std::move(contour), simplify_within * wall_, {allows, depth});
    }

private:
    struct Sample {
        DVec3 at{0};
        DVec3 inward{0};   ///< The way in which the depth grows.
        double depth = 0;  ///< Below zero outside.
        std::uint32_t triangle = no_index;
    };

    using Samples = std::array<Sample, 4>;

    void take_sample(std::uint32_t node, const TetGrid::Corners& tet) {
        const DVec3 at = grid_.position(node);
        const Sample* closest = nullptr;
        for (const std::uint32_t other : tet) {
            const Sample& known = samples_[other];
            if (known.triangle == no_index) continue;
            if (closest == nullptr || length_squared(known.at - at) < length_squared(closest->at - at))
                closest = &known;
        }
        const Probe::Nearest nearest = solid_.nearest(at, closest != nullptr ? closest->triangle : 0);
        // Two empty balls that overlap are on one side of the surface.
        const auto is_on_same_side = [&](std::uint32_t other) {
            const Sample& known = samples_[other];
            return known.triangle != no_index &&
                   std::abs(known.depth) + nearest.distance > 1.001 * glm::distance(known.at, at);
        };
        const auto witness = std::ranges::find_if(tet, is_on_same_side);
        const bool inside = witness != tet.end() ? samples_[*witness].depth > 0 : solid_.winding(at) > 0;
        const double sign = inside ? 1 : -1;
        samples_[node] = {at, normalize_or(sign * (at - nearest.point), DVec3(0, 1, 0)), sign * nearest.distance,
                          nearest.triangle};
    }

    TetGrid::Verdict judge(const TetGrid::Corners& tet, double edge) {
        using enum TetGrid::Verdict;
        samples_.resize(grid_.node_count());
        Samples corners;
        for (std::size_t k = 0; k < 4; ++k) {
            if (samples_[tet[k]].triangle == no_index) take_sample(tet[k], tet);
            corners[k] = samples_[tet[k]];
        }
        const auto [least, most] =
            std::minmax({corners[0].depth, corners[1].depth, corners[2].depth, corners[3].depth});
        const double reach = 0.6 * edge;  // No point of it is further from the nearest corner.
        if (most + reach < wall_ || least - reach > wall_) return drop;
        if (edge > size_ / 16) return split;
        if (edge <= finest_edge * wall_ || least - reach > least_wall * wall_) return keep;
        if (least <= wall_) {
            if (edge > coarse_ && !is_linear(corners)) return split;
            if (spans_thin_cavity(corners)) return split;
        }
        return most <= wall_ || keeps_clear(corners) ? keep : split;
    }

    bool is_linear(const Samples& corners) const {
        return std::ranges::all_of(corners, [&](const Sample& a) {
            return std::ranges::all_of(corners, [&](const Sample& b) {
                return std::abs(a.depth + glm::dot(a.inward, b.at - a.at) - b.depth) <= flat_within * wall_;
            });
        });
    }

    /// Between two faces that are a little over two walls apart, the corners may miss the cavity.
    bool spans_thin_cavity(const Samples& corners) const {
        return std::ranges::any_of(corners, [&](const Sample& a) {
            return std::ranges::any_of(corners, [&](const Sample& b) {
                const double width = a.depth + glm::dot(a.inward, b.at - a.at) + b.depth;
                return glm::dot(a.inward, b.inward) < -0.8 && width > 2 * wall_ && width < 4 * wall_;
            });
        });
    }

    DVec3 level_between(const Sample& in, const Sample& out) const {
        return glm::mix(in.at, out.at, std::clamp((in.depth - wall_) / (in.depth - out.depth), 1e-3, 1 - 1e-3));
    }

    /// Of the part of a tetrahedron that would be cavity.
    bool keeps_clear(const Samples& corners) const {
        std::array<DVec3, 6> points;
        std::size_t count = 0;
        std::array<DVec3, 9> directions{};
        for (std::size_t k = 0; k < 4; ++k) {
            const auto at = [&](std::size_t step) { return corners[(k + step) % 4].at; };
            const DVec3 across = glm::cross(at(2) - at(1), at(3) - at(1));
            directions[0] += corners[k].depth * across / glm::dot(across, at(0) - at(1));
            directions[1 + k] = corners[k].inward;
            directions[5 + k] = glm::normalize(across);
            if (corners[k].depth <= wall_) continue;
            points[count++] = corners[k].at;
            for (const Sample& other : corners) {
                if (other.depth <= wall_) points[count++] = level_between(corners[k], other);
            }
        }
        directions[0] = normalize_or(directions[0], directions[1]);
        return solid_.is_clear(std::span(points).first(count), directions, least_wall * wall_);
    }

    /// Most fans are nearly flat, so one test of their hull does for all their triangles.
    bool is_clear_as_one(const DVec3& hub, std::span<const DVec3> rim, double clearance) const {
        DVec3 normal(0);
        for (std::size_t from = rim.size() - 1, to = 0; to < rim.size(); from = to++)
            normal += glm::cross(rim[from] - hub, rim[to] - hub);
        std::vector<DVec3> points(rim.begin(), rim.end());
        points.push_back(hub);
        return solid_.is_clear(points, std::array{normalize_or(normal, DVec3(0, 1, 0))}, clearance);
    }

    bool keeps_clear(const DVec3& hub, std::span<const DVec3> rim) const {
        const double clearance = 0.95 * least_wall * wall_;
        if (solid_.is_within(hub, clearance)) return false;
        if (is_clear_as_one(hub, rim, clearance)) return true;
        for (std::size_t from = rim.size() - 1, to = 0; to < rim.size(); from = to++) {
            const std::array corners{hub, rim[from], rim[to]};
            const std::array sides{rim[from] - hub, rim[to] - rim[from], hub - rim[to]};
            // A small triangle is as clear as its corners.
            if (std::ranges::all_of(sides, [&](const DVec3& side) { return length_squared(side) < wall_ * wall_; }))
                continue;
            std::array<DVec3, 10> directions{normalize_or(glm::cross(sides[0], sides[1]), DVec3(0, 1, 0))};
            for (std::size_t k = 0; k < 3; ++k) {
                const DVec3 outward = normalize_or(glm::cross(sides[k], directions[0]), directions[0]);
                directions[1 + 3 * k] = outward;
                directions[2 + 3 * k] = normalize_or(outward + directions[0], outward);
                directions[3 + 3 * k] = normalize_or(sides[k], outward);
            }
            if (!solid_.is_clear(corners, directions, clearance)) return false;
        }
        return true;
    }

    /// Triangles whose corners are all at the right depth may still cut across a corner of the cavity.
    bool stays_near(const DVec3& hub, std::span<const DVec3> rim) const {
        for (std::size_t from = rim.size() - 1, to = 0; to < rim.size(); from = to++) {
            const bool is_wide = glm::length(glm::cross(rim[from] - hub, rim[to] - hub)) > 2 * coarse_ * wall_;
            if (is_wide && !solid_.is_within((hub + rim[from] + rim[to]) / 3.0, most_wall * wall_)) return false;
        }
        return true;
    }

    TetGrid::Crossing cross(std::uint32_t in, std::uint32_t out) const {
        const DVec3 point = level_between(samples_[in], samples_[out]);
        if (glm::dot(samples_[in].inward, samples_[out].inward) > 1 - 1e-6) {
            const DVec3 outward = -glm::normalize(samples_[in].inward + samples_[out].inward);
            return {point, {outward, glm::dot(outward, point)}};
        }
        const Probe::Nearest nearest = solid_.nearest(point, samples_[out].triangle);
        const DVec3 outward = normalize_or(nearest.point - point, -samples_[in].inward);
        return {point, {outward, glm::dot(outward, nearest.point) - wall_}};
    }

    const Probe& solid_;
    double wall_;
    double size_;
    double coarse_;  ///< An edge no longer than this is split only to keep clear of the outside.
    TetGrid grid_;
    std::vector<Sample> samples_;  ///< By node.
};

}  // namespace

std::optional<Surface> find_cavity(const Probe& solid, const Aabb& box, double wall) {
    return CavityFinder(solid, box, wall).run();
}

}  // namespace sunder

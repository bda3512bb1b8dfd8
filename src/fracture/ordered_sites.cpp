// Sites that are laid out in order: rings, rows and lattices.
#include "core/errors.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "fracture/site_placer.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

using Counts = std::array<std::uint32_t, 3>;

/// Squashing cells this much along Y makes the joint between two courses flat to a part in ten thousand.
constexpr double course_stretch = 0.01;

/// The counts whose cells are nearest to `shape`, and of which about `wanted` are in the solid.
Counts fit_counts(const SolidData& solid, std::uint32_t wanted, const DVec3& shape) {
    const DVec3 size = solid.half_size / shape;
    const double fill = solid.volume / (8 * solid.half_size.x * solid.half_size.y * solid.half_size.z);
    // Cells on the surface are only partly filled, so more hold solid than the fill alone would say.
    const double total = std::min(wanted / std::sqrt(fill), double{limits::pieces} / 2);

    Counts best{1, 1, 1};
    double least = std::numeric_limits<double>::infinity();
    for (std::uint32_t x = 1; x <= total + 1; x += 1 + x / 64) {
        for (std::uint32_t y = 1; x * y <= total + 1; y += 1 + y / 64) {
            const double z = std::max(1.0, std::floor(total / (x * y) + 0.5));
            const DVec3 cell = size / DVec3(x, y, z);
            const double slenderness = std::max({cell.x, cell.y, cell.z}) / std::min({cell.x, cell.y, cell.z});
            const double miss = std::max(x * y * z / total, total / (x * y * z));
            if (const double cost = slenderness * miss * miss * miss * miss; cost < least) {
                least = cost;
                best = {x, y, static_cast<std::uint32_t>(z)};
            }
        }
    }
    return best;
}

}  // namespace

Result<Sites> lattice_sites(const SolidData& solid, const PatternDef& def) {
    const bool bricks = def.kind == Pattern::bricks;
    const int run = solid.half_size.x >= solid.half_size.z ? 0 : 2;
    DVec3 shape(1);
    shape[run] = bricks ? 2.5 : 1;

    const Counts counts = def.counts == Counts{} ? fit_counts(solid, def.pieces, shape) : def.counts;
    const double total = static_cast<double>(counts[0]) * counts[1] * counts[2];
    if (total == 0) return invalid("a grid needs at least 1 cell along each axis");
    if (total > limits::pieces)
        return fail(ErrorCode::limit_exceeded, total, " pieces are too many: the limit is ", limits::pieces);

    const DVec3 cell = 2.0 * solid.half_size / DVec3(counts[0], counts[1], counts[2]);
    Sites sites{{}, {0, 1, 0}, bricks ? course_stretch : 1};
    for (std::uint32_t y = 0; y < counts[1]; ++y) {
        // Every other course starts and ends with half a brick.
        Counts course = counts;
        DVec3 start = 0.5 * cell - solid.half_size;
        if (bricks && y % 2 == 1) {
            ++course[run];
            start[run] -= 0.5 * cell[run];
        }
        for (std::uint32_t z = 0; z < course[2]; ++z) {
            for (std::uint32_t x = 0; x < course[0]; ++x) sites.points.push_back(start + cell * DVec3(x, y, z));
        }
    }
    return sites;
}

std::vector<DVec3> slab_sites(const SolidData& solid, const PatternDef& def, const DVec3& axis) {
    double low = solid.surface.radius;
    double high = -low;
    for (const DVec3& point : solid.surface.probes) {
        low = std::min(low, glm::dot(point, axis));
        high = std::max(high, glm::dot(point, axis));
    }
    Random random(def.seed);
    std::vector<DVec3> sites(def.pieces);
    for (std::uint32_t i = 0; i < def.pieces; ++i) {
        sites[i] = axis * (low + (high - low) * (i + random.between(0.3, 0.7)) / def.pieces);
    }
    return sites;
}

std::vector<DVec3> radial_sites(const SolidData& solid, const PatternDef& def, const DVec3& impact, const DVec3& axis) {
    // The sites lie in one plane across the axis, so their cells are prisms that run right through the solid.
    const DVec3 u = perpendicular(axis);
    const DVec3 v = glm::cross(axis, u);
    const DVec3 hub = impact - axis * glm::dot(impact, axis);
    const auto rings = static_cast<std::uint32_t>(std::max(1.0, std::floor(std::sqrt(def.pieces / 3.0) + 0.5)));
    const std::uint32_t rays = (def.pieces + rings - 1) / rings;

    // How far the solid lies from the hub, and over what arc about the direction of its middle.
    const DVec2 ahead = normalize_or(-DVec2(glm::dot(hub, u), glm::dot(hub, v)), DVec2(1, 0));
    const DVec3 forward = u * ahead.x + v * ahead.y;
    const DVec3 sideways = glm::cross(axis, forward);
    double farthest = 0;
    double behind = 0;
    for (const DVec3& point : solid.surface.probes) {
        const DVec2 flat(glm::dot(point - hub, forward), glm::dot(point - hub, sideways));
        farthest = std::max(farthest, length_squared(flat));
        behind = std::max(behind, -flat.x);
    }
    farthest = std::sqrt(farthest);
    const double arc = behind > 0.02 * farthest ? 2 * pi : pi;
    const double nearest = std::max(0.0, glm::length(hub) - solid.surface.radius);
    const double outermost = def.radius > 0 ? def.radius : 0.7 * (farthest - nearest);

    Random random(def.seed);
    std::vector<double> angles(rays);
    for (std::uint32_t ray = 0; ray < rays; ++ray)
        angles[ray] = arc * ((ray + random.between(0.25, 0.75)) / rays - 0.5);
    std::vector<DVec3> sites(def.pieces);
    for (std::uint32_t i = 0; i < def.pieces; ++i) {
        const std::uint32_t ring = i / rays;
        const double share =
            portable::pow((ring + 0.6) / rings, 1.6) * (1 + random.between(-0.3, 0.3) / (rays / 3.0 + ring));
        const double angle = angles[i % rays];
        sites[i] =
            hub + (nearest + outermost * share) * (forward * portable::cos(angle) + sideways * portable::sin(angle));
    }
    return sites;
}

}  // namespace sunder

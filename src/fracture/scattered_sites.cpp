// Random sites inside a solid. Each has its own stream of numbers, so they can be drawn on any thread.
#include "core/parallel.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "fracture/site_placer.h"
#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {
namespace {

class Sampler {
public:
    explicit Sampler(const SolidData& solid) : solid_(solid) {
        const DVec3& half = solid.half_size;
        thin_ = solid.volume < 0.01 * 8 * half.x * half.y * half.z;
        if (!thin_) return;
        double area = 0;
        for (const Triangle& t : solid.closed.mesh.triangles) {
            areas_.push_back(area += glm::length(area_normal(solid.closed.mesh.positions, t)) / 2);
        }
    }

    DVec3 anywhere(Random& random) const {
        DVec3 point(0);
        for (int attempt = 0; attempt < 4000; ++attempt) {
            point = thin_ ? under_surface(random) : in_box(random, -solid_.half_size, solid_.half_size);
            if (solid_.holds(point)) break;
        }
        return point;
    }

    /// Evenly within `radius` of `center`, and thinning out with the cube of the distance beyond it.
    DVec3 around(Random& random, const DVec3& center, double radius) const {
        const double farthest = glm::length(glm::abs(center) + solid_.half_size);
        double reach = radius * portable::pow(std::max(farthest / radius, 1.0), random.unit());
        while (reach < farthest) {
            const DVec3 low = glm::max(center - reach, -solid_.half_size);
            const DVec3 high = glm::min(center + reach, solid_.half_size);
            for (int attempt = 0; attempt < 100 && low.x < high.x && low.y < high.y && low.z < high.z; ++attempt) {
                const DVec3 point = thin_ ? under_surface(random) : in_box(random, low, high);
                if (length_squared(point - center) < reach * reach && solid_.holds(point)) return point;
            }
            reach *= 1.5;
        }
        return anywhere(random);
    }

private:
    static DVec3 in_box(Random& random, const DVec3& low, const DVec3& high) {
        return {random.between(low.x, high.x), random.between(low.y, high.y), random.between(low.z, high.z)};
    }

    /// Darts thrown at the box seldom hit a thin wall, but all of such a wall is just under the surface.
    DVec3 under_surface(Random& random) const {
        const Mesh& mesh = solid_.closed.mesh;
        const auto found = std::ranges::lower_bound(areas_, random.unit() * areas_.back());
        const Triangle& t = mesh.triangles[found - areas_.begin()];
        DVec2 weights{random.unit(), random.unit()};
        if (weights.x + weights.y > 1) weights = 1.0 - weights;
        const DVec3& first = solid_.surface.probe(t[0]);
        const double depth = random.unit() * 2 * solid_.volume / areas_.back();
        return first + weights.x * (solid_.surface.probe(t[1]) - first) +
               weights.y * (solid_.surface.probe(t[2]) - first) -
               depth * normalize_or(area_normal(mesh.positions, t), DVec3(0));
    }

    const SolidData& solid_;
    bool thin_ = false;
    std::vector<double> areas_;  ///< Running totals over the triangles.
};

/// Neighbours get near numbers, and so lie near each other in memory: here, and in all that is built on the pieces.
std::vector<DVec3> sorted_by_place(const std::vector<DVec3>& sites) {
    std::vector<Aabb> boxes(sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) boxes[i].include(Vec3(sites[i]));
    const BoxTree tree(boxes);
    std::vector<DVec3> sorted(sites.size());
    for (std::size_t i = 0; i < sites.size(); ++i) sorted[i] = sites[tree.order[i]];
    return sorted;
}

}  // namespace

std::vector<DVec3> scatter_sites(const SolidData& solid, const PatternDef& def, Executor* executor) {
    const Sampler sampler(solid);
    const double radius =
        std::max(def.radius > 0 ? def.radius : 0.12 * solid.surface.radius, 100 * solid.surface.tolerance());

    std::vector<DVec3> centers;
    if (def.kind == Pattern::impact)
        centers.push_back(def.impact.value_or(solid.surface.origin) - solid.surface.origin);
    if (def.kind == Pattern::clustered) {
        Random random(def.seed, def.pieces);
        while (centers.size() < std::min(def.clusters, def.pieces)) centers.push_back(sampler.anywhere(random));
    }

    std::vector<DVec3> sites(def.pieces);
    parallel_ranges(executor, def.pieces, 64, [&](std::uint32_t begin, std::uint32_t end, std::uint32_t /*worker*/) {
        for (std::uint32_t i = begin; i < end; ++i) {
            Random random(def.seed, i);
            sites[i] = centers.empty() ? sampler.anywhere(random)
                                       : sampler.around(random, centers[i % centers.size()], radius);
        }
    });
    return sorted_by_place(sites);
}

}  // namespace sunder

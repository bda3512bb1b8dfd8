// Blocks that are stacked face to face are the worst case for a union: all that meets lies in one plane, and swelling
// makes hundreds of crossings at each corner. But two flat patches with one rim, facing each other, bound nothing.
// They are taken out and their rims are sewn together, which changes no winding number.
#include "mesh/repair/stages.h"

#include <algorithm>

namespace sunder {
namespace {

/// Triangles of one shell that lie in one plane.
struct Patch {
    std::vector<std::uint64_t> rim;    ///< The two welded ends of each edge, the lower first. In rising order.
    std::vector<std::uint32_t> edges;  ///< The half-edge for each of those.
    std::vector<std::uint32_t> triangles;
};

class Gluer {
public:
    Gluer(Surface& surface, const Components& shells, const Scale& scale)
        : surface_(surface),
          shells_(shells),
          slack_(2 * scale.noise),
          welded_(renamed(surface.mesh.triangles, first_equal(surface.mesh.positions))) {}

    std::vector<bool> run() {
        const std::vector<Patch> patches = find_patches();
        std::vector<bool> glued(shells_.count);
        std::vector<bool> unwanted(welded_.size());
        for (std::size_t i = 1; i < patches.size(); ++i) {
            const Patch& a = patches[i - 1];
            const Patch& b = patches[i];
            if (unwanted[a.triangles[0]] || !face_each_other(a, b)) continue;
            sew(a, b);
            for (const Patch* patch : {&a, &b}) {
                glued[shell_of(*patch)] = true;
                for (const std::uint32_t t : patch->triangles) unwanted[t] = true;
            }
        }
        surface_.remove(unwanted);
        return glued;
    }

private:
    std::uint32_t shell_of(const Patch& patch) const { return shells_.of_triangle[patch.triangles[0]]; }

    /// The triangles of which every corner is also on another shell.
    std::vector<bool> find_candidates() const {
        constexpr std::uint32_t several = no_index - 1;
        std::vector<std::uint32_t> owners(surface_.mesh.positions.size(), no_index);
        for (std::size_t t = 0; t < welded_.size(); ++t) {
            const std::uint32_t shell = shells_.of_triangle[t];
            for (const std::uint32_t p : welded_[t])
                owners[p] = owners[p] == no_index || owners[p] == shell ? shell : several;
        }
        std::vector<bool> candidates(welded_.size());
        for (std::size_t t = 0; t < welded_.size(); ++t) {
            candidates[t] = std::ranges::all_of(welded_[t], [&](std::uint32_t p) { return owners[p] == several; });
        }
        return candidates;
    }

    /// Those with the same rim come together.
    std::vector<Patch> find_patches() const {
        std::vector<bool> free = find_candidates();
        std::vector<std::uint32_t> seeds(welded_.size(), no_index);
        std::vector<Patch> patches;
        for (std::uint32_t t = 0; t < welded_.size(); ++t) {
            if (!free[t]) continue;
            Patch& patch = patches.emplace_back(Patch{.triangles = flood(t, free)});
            for (const std::uint32_t member : patch.triangles) seeds[member] = t;
            trace_rim(patch, seeds);
        }
        std::ranges::stable_sort(patches, {}, &Patch::rim);
        return patches;
    }

    std::vector<std::uint32_t> flood(std::uint32_t seed, std::vector<bool>& free) const {
        const std::vector<Vec3>& positions = surface_.mesh.positions;
        const DVec3 normal = normalize_or(area_normal(positions, welded_[seed]), DVec3(0));
        const DVec3 origin(surface_.tail(3 * seed));
        std::vector<std::uint32_t> triangles{seed};
        free[seed] = false;
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            for (std::uint32_t k = 0; k < 3; ++k) {
                const std::uint32_t twin = surface_.twins[3 * triangles[i] + k];
                if (!free[twin / 3] || std::abs(glm::dot(normal, DVec3(surface_.apex(twin)) - origin)) > slack_ ||
                    glm::dot(normal, area_normal(positions, welded_[twin / 3])) <= 0)
                    continue;
                free[twin / 3] = false;
                triangles.push_back(twin / 3);
            }
        }
        return triangles;
    }

    void trace_rim(Patch& patch, std::span<const std::uint32_t> seeds) const {
        for (const std::uint32_t t : patch.triangles) {
            for (std::uint32_t edge = 3 * t; edge < 3 * t + 3; ++edge) {
                if (seeds[surface_.twins[edge] / 3] != seeds[t]) patch.edges.push_back(edge);
            }
        }
        const auto ends_of = [&](std::uint32_t edge) {
            const std::uint64_t tail = tail_of(welded_, edge);
            const std::uint64_t head = head_of(welded_, edge);
            return std::min(tail, head) << 32 | std::max(tail, head);
        };
        std::ranges::sort(patch.edges, {}, [&](std::uint32_t edge) { return std::pair(ends_of(edge), edge); });
        patch.rim.resize(patch.edges.size());
        std::ranges::transform(patch.edges, patch.rim.begin(), ends_of);
    }

    bool face_each_other(const Patch& a, const Patch& b) const {
        const auto opposed = [&](std::uint32_t x, std::uint32_t y) {
            return tail_of(welded_, x) == head_of(welded_, y);
        };
        return a.rim == b.rim && shell_of(a) != shell_of(b) && std::ranges::equal(a.edges, b.edges, opposed);
    }

    void sew(const Patch& a, const Patch& b) {
        for (std::size_t i = 0; i < a.edges.size(); ++i) {
            surface_.pair(surface_.twins[a.edges[i]], surface_.twins[b.edges[i]]);
        }
    }

    Surface& surface_;
    const Components& shells_;
    double slack_;
    std::vector<Triangle> welded_;
};

}  // namespace

void glue_shells(Surface& surface, const Scale& scale, RepairReport& report) {
    const Components shells = connected_components(surface.twins);
    if (shells.count < 2) return;
    report.shells_united += static_cast<std::uint32_t>(std::ranges::count(Gluer(surface, shells, scale).run(), true));
}

}  // namespace sunder

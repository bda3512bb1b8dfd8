#include "fracture/shells.h"

#include "core/disjoint_sets.h"
#include "core/sort_unique.h"
#include "fracture/lumps.h"
#include "fracture/mesh_copier.h"
#include "mesh/box_tree.h"
#include "mesh/half_edges.h"

#include <algorithm>

namespace sunder {
namespace {

/// For each vertex, the first that is at its position or, along an open edge, within a hairline crack of it.
std::vector<std::uint32_t> weld_cracks(const Mesh& mesh) {
    std::vector<std::uint32_t> names = first_equal(mesh.positions);
    const std::vector<Triangle> welded = renamed(mesh.triangles, names);
    std::vector<std::uint32_t> open;
    EdgeTable(welded, names.size()).for_each([&](std::span<const std::uint32_t> edges) {
        if (edges.size() == 1) open.insert(open.end(), {tail_of(welded, edges[0]), head_of(welded, edges[0])});
    });
    sort_unique(open);

    std::vector<Aabb> boxes(open.size());
    for (std::size_t i = 0; i < open.size(); ++i) boxes[i].include(mesh.positions[open[i]]);
    const BoxTree tree(boxes);
    const float hairline = 1e-5F * glm::length(bounds(mesh).size());
    DisjointSets points(names.size());
    std::vector<std::uint32_t> near;
    for (std::size_t i = 0; i < open.size(); ++i) {
        tree.find(boxes[i].grown(hairline), near);
        for (const std::uint32_t other : near) points.join(open[i], open[other]);
    }
    for (std::uint32_t& name : names) name = points.find(name);
    return names;
}

/// What a set of triangles is like.
struct ShellStats {
    std::vector<std::uint32_t> triangles;
    Aabb box;
    double volume = 0;  ///< About the middle of its box. Zero if it is flat.
    bool open = false;
};

class ShellFinder {
public:
    explicit ShellFinder(const Mesh& mesh) : bare_{.positions = mesh.positions} {
        const std::vector<Triangle> welded = renamed(mesh.triangles, weld_cracks(mesh));
        for (std::uint32_t t = 0; t < welded.size(); ++t) {
            if (is_collapsed(welded[t])) continue;
            sources_.push_back(t);
            bare_.triangles.push_back(welded[t]);
        }
        sets_.reset(sources_.size());
        on_border_.resize(sources_.size());
    }

    /// Faces may disagree on their winding, but where two lie back to back, each is the side of another thing.
    void join_by_edges() {
        const std::vector<std::uint32_t> twins = find_twins(bare_.triangles, bare_.positions);
        EdgeTable(bare_.triangles, bare_.positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
            for (const std::uint32_t edge : edges) {
                const std::uint32_t other = edges.size() == 2 ? edges[edge == edges[0] ? 1 : 0] : twins[edge];
                if (other == no_index || fold_back(edge, other)) {
                    on_border_[edge / 3] = true;
                } else {
                    sets_.join(edge / 3, other / 3);
                }
            }
        });
    }

    /// T-junctions leave loose faces. They go with the others that share their corners, and then with one open shell.
    void join_flats() {
        std::vector<std::uint32_t> flat_at(bare_.positions.size(), no_index);
        const std::vector<ShellStats> all = sheaves();
        for (const ShellStats& sheaf : all) {
            if (sheaf.volume != 0) continue;
            for_each_corner(sheaf, [&](std::uint32_t t, std::uint32_t point) {
                if (flat_at[point] != no_index) sets_.join(flat_at[point], t);
                flat_at[point] = t;
            });
        }
        DisjointSets flats = sets_;
        std::vector<bool> taken(sources_.size());
        for (const ShellStats& sheaf : all) {
            if (sheaf.volume == 0 || !sheaf.open) continue;
            for_each_corner(sheaf, [&](std::uint32_t t, std::uint32_t point) {
                if (flat_at[point] == no_index || taken[flats.find(flat_at[point])]) return;
                taken[flats.find(flat_at[point])] = true;
                sets_.join(flat_at[point], t);
            });
        }
    }

    /// A shell that faces inward is the cavity, the back or the outline of another, if there is one to suit.
    void join_inward() {
        std::vector<ShellStats> all = sheaves();
        std::ranges::stable_sort(all, {}, &ShellStats::volume);
        const auto outward = std::ranges::find_if(all, [](const ShellStats& sheaf) { return sheaf.volume > 0; });
        MeshCopier copier(bare_);
        for (const ShellStats& inward : all) {
            if (inward.volume >= 0) break;
            const DVec3 corner(bare_.positions[bare_.triangles[inward.triangles[0]][0]]);
            const float slack = 0.05F * glm::length(inward.box.size());
            const auto owner = std::find_if(outward, all.end(), [&](const ShellStats& other) {
                if (glm::distance(other.box.min, inward.box.min) + glm::distance(other.box.max, inward.box.max) < slack)
                    return true;
                return other.box.contains(inward.box.min) && other.box.contains(inward.box.max) &&
                       encloses(copier.extract(other.triangles), corner);
            });
            if (owner != all.end()) sets_.join(inward.triangles[0], owner->triangles[0]);
        }
    }

    std::vector<std::vector<std::uint32_t>> shells() {
        std::vector<std::vector<std::uint32_t>> lists;
        for (ShellStats& sheaf : sheaves()) {
            for (std::uint32_t& t : sheaf.triangles) t = sources_[t];
            lists.push_back(std::move(sheaf.triangles));
        }
        return lists;
    }

private:
    bool fold_back(std::uint32_t edge, std::uint32_t other) const {
        const auto wing = [&](std::uint32_t of) {
            const Triangle t{tail_of(bare_.triangles, edge), head_of(bare_.triangles, edge),
                             tail_of(bare_.triangles, previous_half_edge(of))};
            return normalize_or(area_normal(bare_.positions, t), DVec3(0));
        };
        return glm::dot(wing(edge), wing(other)) > 1 - 1e-6;
    }

    template <class Visit>
    void for_each_corner(const ShellStats& sheaf, Visit visit) const {
        for (const std::uint32_t t : sheaf.triangles) {
            for (const std::uint32_t point : bare_.triangles[t]) visit(t, point);
        }
    }

    std::vector<ShellStats> sheaves() {
        std::vector<ShellStats> all;
        std::vector<std::size_t> number(sources_.size());
        for (std::uint32_t t = 0; t < sources_.size(); ++t) {
            if (sets_.find(t) == t) all.resize((number[t] = all.size()) + 1);
            ShellStats& sheaf = all[number[sets_.find(t)]];
            sheaf.triangles.push_back(t);
            sheaf.open = sheaf.open || on_border_[t];
            for (const std::uint32_t point : bare_.triangles[t]) sheaf.box.include(bare_.positions[point]);
        }
        for (ShellStats& sheaf : all) {
            DVec3 facing(0);
            double area = 0;
            for (const std::uint32_t t : sheaf.triangles) {
                const DVec3 normal = area_normal(bare_.positions, bare_.triangles[t]);
                sheaf.volume +=
                    glm::dot(normal, DVec3(bare_.positions[bare_.triangles[t][0]] - sheaf.box.center())) / 6;
                facing += normal;
                area += glm::length(normal);
            }
            if (glm::length(facing) >= (1 - 1e-6) * area) sheaf.volume = 0;
        }
        return all;
    }

    Mesh bare_;                           ///< Welded, and with no attributes.
    std::vector<std::uint32_t> sources_;  ///< For each of its triangles.
    std::vector<bool> on_border_;
    DisjointSets sets_;
};

}  // namespace

std::vector<std::vector<std::uint32_t>> find_shells(const Mesh& mesh) {
    ShellFinder finder(mesh);
    finder.join_by_edges();
    finder.join_flats();
    finder.join_inward();
    return finder.shells();
}

}  // namespace sunder

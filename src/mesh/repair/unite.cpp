// The union follows Zhou, Grinspun, Zorin and Jacobson, "Mesh arrangements for solid geometry" (2016): cut the faces
// where they cross, and keep what parts winding number zero from one. A perturbed copy stands in for exact arithmetic.
// It decides the topology alone: the vertices then go back to where they truly are.
#include "core/disjoint_sets.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/contacts.h"
#include "mesh/repair/regions.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

using Tile = Regions::Tile;

/// Splits the face on one side of an edge at `middle`. Gives the half-edge from there to the edge's old head.
std::uint32_t split_face(Surface& surface, std::uint32_t edge, const Vec3& middle) {
    const std::uint32_t t = edge / 3;
    Triangle far = surface.mesh.triangles[t];
    far[edge % 3] = add_vertex_within(surface.mesh, far, middle);
    surface.mesh.triangles[t][(edge + 1) % 3] = far[edge % 3];
    const std::uint32_t rest = 3 * surface.add(far, t, surface.origins[t]) + edge % 3;
    surface.pair(next_half_edge(rest), surface.twins[next_half_edge(edge)]);
    surface.pair(previous_half_edge(rest), next_half_edge(edge));
    return rest;
}

/// No shaking can part two edges that join the same two points, so one of them gets a point of its own.
void split_repeated_edges(Surface& surface) {
    for (bool again = true; again;) {
        again = false;
        const Points points = find_points(surface);
        std::vector<bool> changed(surface.triangle_count());
        EdgeTable(points.triangles, points.positions.size()).for_each([&](std::span<const std::uint32_t> edges) {
            if (edges.size() <= 2) return;
            const std::uint32_t edge = edges.back();
            const std::uint32_t twin = surface.twins[edge];
            again = true;
            if (changed[edge / 3] || twin / 3 >= changed.size() || changed[twin / 3]) return;
            changed[edge / 3] = changed[twin / 3] = true;
            const Vec3 middle = 0.5F * (surface.tail(edge) + surface.head(edge));
            const std::uint32_t rest = split_face(surface, edge, middle);
            surface.pair(edge, split_face(surface, twin, middle));
            surface.pair(twin, rest);
        });
    }
}

/// The largest tile of each set of joined regions, with its squared area, from which a ray is safest.
std::vector<std::pair<double, std::uint32_t>> largest_tiles(const Crossings& crossings, const Regions& regions) {
    DisjointSets joined(regions.count);
    for (const auto [from, to, step] : regions.borders) joined.join(from, to);
    std::vector<std::pair<double, std::uint32_t>> largest(regions.count, {-1, no_index});
    for (std::uint32_t t = 0; t < regions.tiles.size(); ++t) {
        const double size = length_squared(area_normal(crossings.nodes, regions.tiles[t].nodes));
        auto& best = largest[joined.find(regions.tiles[t].region)];
        if (size > best.first) best = {size, t};
    }
    return largest;
}

/// The winding number just in front of each region, spread over each shell from one ray. Gives nothing if two ways to
/// a region disagree.
std::optional<std::vector<int>> find_windings(const PerturbedSurface& perturbed, const Crossings& crossings,
                                              const Regions& regions) {
    std::vector<std::vector<std::pair<std::uint32_t, int>>> neighbours(regions.count);
    for (const auto [from, to, step] : regions.borders) {
        neighbours[from].emplace_back(to, step);
        neighbours[to].emplace_back(from, -step);
    }

    constexpr int unknown = std::numeric_limits<int>::max();
    std::vector<int> windings(regions.count, unknown);
    for (const auto& [size, seed] : largest_tiles(crossings, regions)) {
        if (seed == no_index) continue;
        const auto [nodes, region, source] = regions.tiles[seed];
        const DVec3 middle = (crossings.nodes[nodes[0]] + crossings.nodes[nodes[1]] + crossings.nodes[nodes[2]]) / 3.0;
        windings[region] = 0;
        for (const PerturbedSurface::Passage& passage : perturbed.passages(source, middle))
            windings[region] += passage.sign;
        std::vector<std::uint32_t> reached{region};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (const auto& [next, step] : neighbours[reached[i]]) {
                if (windings[next] == unknown) {
                    windings[next] = windings[reached[i]] + step;
                    reached.push_back(next);
                }
                if (windings[next] != windings[reached[i]] + step) return {};
            }
        }
    }
    return windings;
}

/// The positions of the nodes, with the tiny steps and ledges that the swelling made closed up.
std::vector<Vec3> settle_nodes(const PerturbedSurface& perturbed, const Crossings& crossings,
                               std::span<const Tile> tiles) {
    const std::vector<DVec3>& at = crossings.true_nodes;
    DisjointSets clusters(at.size());
    for (const Tile& tile : tiles) {
        for (std::size_t k = 0; k < 3; ++k) {
            if (std::max(tile.nodes[k], tile.nodes[(k + 1) % 3]) < perturbed.points.size()) continue;
            const std::uint32_t a = clusters.find(tile.nodes[k]);
            const std::uint32_t b = clusters.find(tile.nodes[(k + 1) % 3]);
            if (glm::distance(at[a], at[b]) < 8 * perturbed.swell) clusters.join(a, b);
        }
    }
    std::vector<Vec3> positions;
    positions.reserve(at.size());
    for (std::uint32_t node = 0; node < at.size(); ++node) positions.emplace_back(at[clusters.find(node)]);
    return positions;
}

std::optional<Surface> assemble(Surface surface, std::span<const Tile> tiles, const std::vector<Vec3>& positions) {
    std::vector<Triangle> welded;
    std::vector<std::uint32_t> added;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> vertices;
    Mesh& mesh = surface.mesh;
    for (const auto& [nodes, region, source] : tiles) {
        const Triangle whole = mesh.triangles[source];
        const auto vertex_at = [&](std::uint32_t node) {
            for (const std::uint32_t corner : whole) {
                if (mesh.positions[corner] == positions[node]) return corner;
            }
            const auto [entry, is_new] = vertices.try_emplace({source, node});
            if (is_new) entry->second = add_vertex_within(mesh, whole, positions[node]);
            return entry->second;
        };
        welded.push_back(nodes);
        added.push_back(surface.add({vertex_at(nodes[0]), vertex_at(nodes[1]), vertex_at(nodes[2])}, source));
    }
    surface.keep(added);
    surface.twins = find_twins(welded, positions);
    if (std::ranges::count(surface.twins, no_index) > 0) return {};
    remove_folds(surface);
    return surface;
}

/// Takes away the specks and blisters that are no thicker than the swelling.
void remove_films(Surface& surface, double swell) {
    std::vector<bool> unwanted(surface.triangle_count());
    for (const Shell& shell : measure_shells(surface)) {
        for (const std::uint32_t t : shell.triangles) unwanted[t] = std::abs(shell.volume) <= shell.area * swell / 2;
    }
    surface.remove(unwanted);
}

/// One try, with one way of swelling.
class Union {
public:
    Union(const Surface& surface, const Components& components, const Scale& scale, std::uint64_t seed,
          WorkBudget& budget)
        : surface_(surface),
          components_(components),
          perturbed_(surface, components, scale, seed),
          budget_(budget),
          contacts_(find_contacts(components, perturbed_, budget)) {}

    void include_self_crossings() {
        find_self_contacts(components_, perturbed_, contacts_, WorkBudget(2'000'000 + 30 * surface_.twins.size()));
    }

    /// False if it failed. Otherwise `united` is the new surface, or nothing if no change is needed.
    bool run(std::optional<Surface>& united) {
        if (!budget_.remains()) return false;
        std::vector<Tile> tiles = tiles_of_lone_shells();
        if (tiles.size() == surface_.triangle_count()) return true;

        std::vector<bool> chosen;
        chosen.reserve(components_.of_triangle.size());
        for (const std::uint32_t shell : components_.of_triangle)
            chosen.push_back(contacts_[shell] != ShellContact::none);
        const std::optional<Crossings> crossings = find_crossings(perturbed_, surface_.twins, chosen, budget_);
        if (!crossings) return false;
        const std::optional<Regions> regions = find_regions(perturbed_, surface_.twins, *crossings, chosen, budget_);
        if (!regions) return false;
        const std::optional<std::vector<int>> windings = find_windings(perturbed_, *crossings, *regions);
        if (!windings) return false;

        for (const Tile& tile : regions->tiles) {
            if ((*windings)[tile.region] == 0) tiles.push_back(tile);
        }
        united = assemble(surface_, tiles, settle_nodes(perturbed_, *crossings, tiles));
        if (united) remove_films(*united, perturbed_.swell);
        return united.has_value();
    }

    std::uint32_t shells_involved() const {
        const auto crossing = static_cast<std::uint32_t>(std::ranges::count(contacts_, ShellContact::another));
        return buried_ + std::max(crossing, buried_ > 0 ? 1U : 0U);
    }

    std::uint32_t shells_crossing_themselves() const {
        return static_cast<std::uint32_t>(std::ranges::count(contacts_, ShellContact::itself));
    }

private:
    /// A shell that crosses nothing is kept whole, unless it is buried.
    std::vector<Tile> tiles_of_lone_shells() {
        const std::vector<Shell> shells = measure_shells(surface_, components_);
        std::vector<Tile> tiles;
        for (std::uint32_t s = 0; s < shells.size(); ++s) {
            if (contacts_[s] != ShellContact::none) continue;
            const std::uint32_t first = shells[s].triangles[0];
            int winding = shells[s].volume < 0 ? -1 : 0;
            for (const auto [passed, sign] : perturbed_.passages(first, perturbed_.middle(first))) {
                if (components_.of_triangle[passed] != s) winding += sign;
            }
            buried_ += winding != 0 ? 1 : 0;
            if (winding != 0) continue;
            for (const std::uint32_t t : shells[s].triangles) tiles.push_back({perturbed_.triangles[t], no_index, t});
        }
        return tiles;
    }

    const Surface& surface_;
    const Components& components_;
    PerturbedSurface perturbed_;
    WorkBudget& budget_;
    std::vector<ShellContact> contacts_;
    std::uint32_t buried_ = 0;
};

double volume_within(const Surface& surface) {
    double volume = 0;
    for (const Shell& shell : measure_shells(surface)) volume += shell.volume;
    return volume;
}

void adopt(const Union& attempt, Surface united, Surface& surface, RepairReport& report) {
    const std::uint32_t involved = attempt.shells_involved();
    // Where shells cross only themselves, by no more than the swelling of a tight crease, it is no fault.
    if (involved == 0 && std::abs(volume_within(united) / volume_within(surface) - 1) < 1e-6) return;
    if (involved > 0 || report.shells_united == 0) {
        report.shells_united += involved > 0 ? involved : attempt.shells_crossing_themselves();
    }
    surface = std::move(united);
}

}  // namespace

void unite_shells(Surface& surface, const Scale& scale, RepairReport& report) {
    Surface simple = surface;
    split_repeated_edges(simple);
    const Components components = connected_components(simple.twins);

    // The last try leaves alone the shells that cross only themselves, so that one knot does not spoil the rest.
    constexpr std::uint64_t tries = 5;
    const WorkBudget allowed(30'000'000 + 500 * simple.twins.size());
    WorkBudget budget = allowed;
    std::uint32_t knots = 0;
    for (std::uint64_t seed = 1; seed <= tries; ++seed) {
        const bool last = seed == tries || !budget.remains();
        if (last && knots > 0) budget = allowed;
        Union attempt(simple, components, scale, seed, budget);
        if (!last) {
            attempt.include_self_crossings();
            knots = attempt.shells_crossing_themselves();
        }
        if (std::optional<Surface> united; attempt.run(united)) {
            if (united) adopt(attempt, *std::move(united), surface, report);
            report.shells_overlapping = last ? knots : 0;
            return;
        }
        report.shells_overlapping = std::max(attempt.shells_involved() + knots, 1U);
        if (!budget.remains() && (last || knots == 0)) return;
    }
}

}  // namespace sunder

#include "mesh/repair/crossings.h"

#include <algorithm>
#include <unordered_map>

namespace sunder {
namespace {

/// An edge that passes through a triangle.
struct Piercing {
    std::uint32_t edge;
    std::uint32_t triangle;
    bool starts_cut;
};

struct Meeting {
    std::array<Piercing, 6> piercings;
    std::size_t count = 0;
    std::uint32_t shared_point = no_index;
};

/// False if `owner` lies wholly to one side of `target`.
bool add_piercings(const PerturbedSurface& perturbed, std::uint32_t owner, std::uint32_t target, bool rising_starts,
                   Meeting& meeting) {
    const Triangle& own = perturbed.triangles[owner];
    const Triangle& other = perturbed.triangles[target];
    const std::array heights{perturbed.height_sign(target, own[0]), perturbed.height_sign(target, own[1]),
                             perturbed.height_sign(target, own[2])};
    for (std::uint32_t k = 0; k < 3; ++k) {
        const std::uint32_t next = (k + 1) % 3;
        if (heights[k] * heights[next] >= 0) continue;
        const bool rising = heights[k] < 0;
        const auto passes_inside = [&](std::size_t j) {
            const auto& at = perturbed.points;
            return (orientation_sign(at[own[k]], at[own[next]], at[other[j]], at[other[(j + 1) % 3]]) > 0) == rising;
        };
        if (passes_inside(0) && passes_inside(1) && passes_inside(2)) {
            meeting.piercings[meeting.count++] = {3 * owner + k, target, rising == rising_starts};
        }
    }
    return heights[0] * heights[1] <= 0 || heights[0] * heights[2] <= 0;
}

Meeting meet(const PerturbedSurface& perturbed, std::uint32_t first, std::uint32_t second) {
    Meeting meeting;
    for (const std::uint32_t point : perturbed.triangles[first]) {
        if (std::ranges::count(perturbed.triangles[second], point) == 0) continue;
        if (meeting.shared_point != no_index) return meeting;
        meeting.shared_point = point;
    }
    if (add_piercings(perturbed, first, second, true, meeting)) add_piercings(perturbed, second, first, false, meeting);
    return meeting;
}

class CrossingFinder {
public:
    CrossingFinder(const PerturbedSurface& perturbed, std::span<const std::uint32_t> twins, WorkBudget& budget)
        : perturbed_(perturbed), twins_(twins), budget_(budget), partners_(perturbed.triangles.size()) {
        found_.nodes = perturbed.points;
        found_.true_nodes = {perturbed.true_points.begin(), perturbed.true_points.end()};
        found_.cuts_of_triangle.resize(perturbed.triangles.size());
        found_.stops_on_edge.resize(twins.size());
        for (std::uint32_t p = 0; p < perturbed.points.size(); ++p) blends_.push_back({p, p, 0});
    }

    /// The two must cross. Pairs must come in rising order, so that each triangle's cuts are sorted by the other
    /// triangle.
    bool add_cut(std::uint32_t first, std::uint32_t second) {
        const Meeting meeting = meet(perturbed_, first, second);
        std::array ends{meeting.shared_point, meeting.shared_point};
        for (const Piercing& piercing : std::span(meeting.piercings).first(meeting.count)) {
            ends[piercing.starts_cut ? 0 : 1] = node_of(piercing);
        }
        found_.cuts_of_triangle[first].push_back(static_cast<std::uint32_t>(found_.cuts.size()));
        found_.cuts_of_triangle[second].push_back(static_cast<std::uint32_t>(found_.cuts.size()));
        partners_[first].push_back(second);
        partners_[second].push_back(first);
        found_.cuts.push_back({first, second, {{0, ends[0]}, {1, ends[1]}}});
        const std::size_t expected = meeting.shared_point == no_index ? 2 : 1;
        return meeting.count == expected && ends[0] != no_index && ends[1] != no_index && budget_.remains();
    }

    std::optional<Crossings> finish() {
        for (std::uint32_t cut = 0; cut < found_.cuts.size(); ++cut) {
            add_triple_points(cut);
            if (!budget_.remains()) return {};
        }
        for (Crossings::Cut& cut : found_.cuts) {
            std::sort(cut.stops.begin() + 2, cut.stops.end());
            std::rotate(cut.stops.begin() + 1, cut.stops.begin() + 2, cut.stops.end());
        }
        for (auto& stops : found_.stops_on_edge) std::ranges::sort(stops);
        return std::move(found_);
    }

private:
    /// A node as a mix of two points.
    struct Blend {
        std::uint32_t from;
        std::uint32_t to;
        double share;
    };

    /// Adds the node at which the line between two others passes through a triangle.
    std::uint32_t add_node(std::uint32_t from, std::uint32_t to, double share, std::uint32_t triangle) {
        constexpr std::uint64_t later_work = 25;
        budget_.spend(later_work);
        const DVec3 start = found_.true_nodes[from];
        const DVec3 along = found_.true_nodes[to] - start;
        const Triangle& corners = perturbed_.triangles[triangle];
        const DVec3 normal = area_normal(found_.true_nodes, corners);
        const double true_share = glm::dot(normal, found_.true_nodes[corners[0]] - start) / glm::dot(normal, along);
        // Where the line truly grazes the triangle, or lies in it, the true crossing could be anywhere.
        const bool agrees = std::abs(true_share - share) * glm::length(along) < 30 * perturbed_.swell;
        found_.true_nodes.push_back(start + (agrees ? std::clamp(true_share, 0.0, 1.0) : share) * along);
        found_.nodes.push_back(found_.nodes[from] + share * (found_.nodes[to] - found_.nodes[from]));
        return static_cast<std::uint32_t>(found_.nodes.size() - 1);
    }

    std::uint32_t node_of(const Piercing& piercing) {
        const std::uint32_t edge = std::min(piercing.edge, twins_[piercing.edge]);
        const auto [entry, is_new] = nodes_by_name_.try_emplace(std::uint64_t{edge} << 32 | piercing.triangle);
        if (is_new) {
            const std::uint32_t from = tail_of(perturbed_.triangles, edge);
            const std::uint32_t to = head_of(perturbed_.triangles, edge);
            const double height = perturbed_.height(piercing.triangle, from);
            const double share = height / (height - perturbed_.height(piercing.triangle, to));
            entry->second = add_node(from, to, share, piercing.triangle);
            blends_.push_back({from, to, share});
            found_.stops_on_edge[edge].emplace_back(share, entry->second);
        }
        return entry->second;
    }

    /// How far along a cut it passes through the plane of a triangle.
    std::optional<double> share_at(std::uint32_t cut, std::uint32_t triangle) const {
        const auto height_of_end = [&](std::size_t end) {
            const auto [from, to, share] = blends_[found_.cuts[cut].stops[end].second];
            return (1 - share) * perturbed_.height(triangle, from) + share * perturbed_.height(triangle, to);
        };
        const double start = height_of_end(0);
        const double end = height_of_end(1);
        return start * end < 0 ? std::optional(start / (start - end)) : std::nullopt;
    }

    /// With each later triangle that crosses both of the cut's own.
    void add_triple_points(std::uint32_t ab) {
        std::uint32_t a = found_.cuts[ab].first;
        std::uint32_t b = found_.cuts[ab].second;
        if (partners_[a].size() > partners_[b].size()) std::swap(a, b);
        const std::vector<std::uint32_t>& of_a = partners_[a];
        const std::vector<std::uint32_t>& of_b = partners_[b];
        budget_.spend(of_a.size() / 8);
        auto in_b = of_b.begin();
        for (auto in_a = std::ranges::upper_bound(of_a, std::max(a, b)); in_a != of_a.end(); ++in_a) {
            const std::uint32_t c = *in_a;
            in_b = std::lower_bound(in_b, of_b.end(), c);
            if (in_b == of_b.end()) break;
            if (*in_b != c) continue;
            budget_.spend(1);
            const std::uint32_t ac = found_.cuts_of_triangle[a][in_a - of_a.begin()];
            const std::uint32_t bc = found_.cuts_of_triangle[b][in_b - of_b.begin()];
            const std::optional<double> on_ab = share_at(ab, c);
            const std::optional<double> on_ac = on_ab ? share_at(ac, b) : std::nullopt;
            const std::optional<double> on_bc = on_ac ? share_at(bc, a) : std::nullopt;
            if (!on_ab || !on_ac || !on_bc) continue;
            auto& stops = found_.cuts[ab].stops;
            const std::uint32_t node = add_node(stops[0].second, stops[1].second, *on_ab, c);
            stops.emplace_back(*on_ab, node);
            found_.cuts[ac].stops.emplace_back(*on_ac, node);
            found_.cuts[bc].stops.emplace_back(*on_bc, node);
        }
    }

    const PerturbedSurface& perturbed_;
    std::span<const std::uint32_t> twins_;
    WorkBudget& budget_;
    std::vector<std::vector<std::uint32_t>> partners_;  ///< The other triangle of each cut of a triangle.
    Crossings found_;
    std::vector<Blend> blends_;  ///< For the nodes at which cuts end.
    std::unordered_map<std::uint64_t, std::uint32_t> nodes_by_name_;
};

/// In rising order. The tree is searched once for each leaf, and only for what comes after that leaf.
std::vector<std::pair<std::uint32_t, std::uint32_t>> find_crossing_pairs(const PerturbedSurface& perturbed,
                                                                         const std::vector<bool>& chosen,
                                                                         WorkBudget& budget) {
    const BoxTree& tree = perturbed.tree;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
    const auto try_leaves = [&](const BoxTree::Node& own, const BoxTree::Node& other) {
        for (std::uint32_t i = own.first; i < own.first + own.count; ++i) {
            if (!tree.boxes[i].overlaps(other.box) || !chosen[tree.order[i]]) continue;
            for (std::uint32_t j = std::max(other.first, i + 1); j < other.first + other.count; ++j) {
                if (!tree.boxes[i].overlaps(tree.boxes[j]) || !chosen[tree.order[j]]) continue;
                const auto [first, second] = std::minmax(tree.order[i], tree.order[j]);
                if (budget.spend(2) && meet(perturbed, first, second).count > 0) pairs.emplace_back(first, second);
            }
        }
    };
    for (const BoxTree::Node& own : tree.nodes) {
        if (!own.is_leaf() || !budget.remains()) continue;
        tree.descend([&](const BoxTree::Node& other) {
            if (other.first + other.count <= own.first || !other.box.overlaps(own.box)) return false;
            if (other.is_leaf()) try_leaves(own, other);
            return true;
        });
    }
    std::ranges::sort(pairs);
    return pairs;
}

}  // namespace

bool triangles_cross(const PerturbedSurface& perturbed, std::uint32_t a, std::uint32_t b) {
    return meet(perturbed, a, b).count > 0;
}

std::optional<Crossings> find_crossings(const PerturbedSurface& perturbed, std::span<const std::uint32_t> twins,
                                        const std::vector<bool>& chosen, WorkBudget& budget) {
    CrossingFinder finder(perturbed, twins, budget);
    const auto pairs = find_crossing_pairs(perturbed, chosen, budget);
    if (!budget.remains()) return {};
    for (const auto& [first, second] : pairs) {
        if (!finder.add_cut(first, second)) return {};
    }
    return finder.finish();
}

}  // namespace sunder

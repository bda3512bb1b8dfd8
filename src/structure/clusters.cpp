// Rounds of heavy-edge matching, as in the coarsening of Karypis and Kumar, "A Fast and High Quality Multilevel
// Scheme for Partitioning Irregular Graphs" (1998).
#include "sunder/structure/clusters.h"

#include "core/disjoint_sets.h"
#include "core/errors.h"
#include "sunder/core/id.h"

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

constexpr std::size_t most_levels = 32;

/// All the bonds between two groups.
struct Border {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    double area = 0;
    double pull = 0;
};

class Grouping {
public:
    Grouping(const BondGraphDef& graph, ClusterBy by)
        : by_(by), sets_(graph.pieces.size()), count_(graph.pieces.size()) {
        for (const GraphPiece& piece : graph.pieces) groups_.push_back({DVec3(piece.center), piece.volume});
        for (std::size_t i = 0; i < graph.bonds.size(); ++i) {
            const Bond& bond = graph.bonds[i];
            if (graph.roles[i].grip != Grip::none) borders_.push_back({bond.a, bond.b, bond.area});
        }
    }

    /// The cluster of each piece, once there are `count` of them or no two touch.
    std::vector<std::uint32_t> merge_down_to(std::size_t count) {
        while (count_ > count && rank_borders()) match(count);
        std::vector<std::uint32_t> labels(groups_.size());
        std::uint32_t next = 0;
        for (std::uint32_t i = 0; i < labels.size(); ++i)
            labels[i] = sets_.find(i) == i ? next++ : labels[sets_.find(i)];
        return labels;
    }

private:
    struct Group {
        DVec3 center;
        double volume;
    };

    /// Small groups pull hardest, which keeps sizes even.
    double pull(const Border& border) const {
        const Group& a = groups_[border.a];
        const Group& b = groups_[border.b];
        if (by_ == ClusterBy::proximity) return -length_squared(a.center - b.center);
        return border.area / (a.volume * b.volume);
    }

    bool rank_borders() {
        for (Border& border : borders_) {
            const std::uint32_t a = sets_.find(border.a);
            const std::uint32_t b = sets_.find(border.b);
            border = {std::min(a, b), std::max(a, b), border.area};
        }
        std::ranges::sort(borders_, {}, [](const Border& x) { return std::tuple(x.a, x.b, x.area); });
        std::vector<Border> merged;
        for (const Border& border : borders_) {
            if (border.a == border.b) continue;
            if (!merged.empty() && merged.back().a == border.a && merged.back().b == border.b) {
                merged.back().area += border.area;
            } else {
                merged.push_back(border);
            }
        }
        for (Border& border : merged) border.pull = pull(border);
        std::ranges::sort(merged, {}, [](const Border& x) { return std::tuple(-x.pull, x.a, x.b); });
        borders_ = std::move(merged);
        return !borders_.empty();
    }

    /// Pairs groups off. Those left over join a pair, or the tips of a star would take a round each.
    void match(std::size_t count) {
        std::vector<bool> taken(groups_.size());
        for (const int taken_ends : {0, 1}) {
            for (const Border& border : borders_) {
                if (count_ <= count) return;
                if (int{taken[border.a]} + int{taken[border.b]} != taken_ends) continue;
                taken[border.a] = taken[border.b] = true;
                join(sets_.find(border.a), sets_.find(border.b));
            }
        }
    }

    void join(std::uint32_t a, std::uint32_t b) {
        const double volume = groups_[a].volume + groups_[b].volume;
        const DVec3 moment = groups_[a].center * groups_[a].volume + groups_[b].center * groups_[b].volume;
        groups_[std::min(a, b)] = {moment / volume, volume};
        sets_.join(a, b);
        --count_;
    }

    ClusterBy by_;
    DisjointSets sets_;
    std::size_t count_;
    std::vector<Group> groups_;
    std::vector<Border> borders_;
};

std::vector<ClusterLevel> levels_for(std::size_t pieces) {
    std::vector<ClusterLevel> levels;
    for (std::size_t count = pieces / 8; count >= 6; count /= 8) levels.push_back({static_cast<std::uint32_t>(count)});
    return levels;
}

Status check(std::span<const ClusterLevel> levels) {
    if (levels.size() > most_levels) return invalid("there can be at most ", most_levels, " levels of clusters");
    std::uint32_t before = no_index;
    for (const ClusterLevel& level : levels) {
        if (level.count == 0 || level.count >= before) {
            return invalid("each level needs at least one cluster, and fewer than the level before it, not ",
                           level.count);
        }
        before = level.count;
    }
    return {};
}

}  // namespace

Result<Clusters> add_clusters(BondGraphDef& graph, const ClusterDef& def) {
    const std::vector<ClusterLevel> levels = def.levels.value_or(levels_for(graph.pieces.size()));
    SUNDER_TRY(check(levels));
    SUNDER_TRY(BondGraph::create(graph));
    graph.roles.resize(graph.bonds.size());
    for (BondRole& role : graph.roles) role.seam = 0;

    Grouping grouping(graph, def.by);
    Clusters clusters;
    for (const ClusterLevel& level : levels) {
        const std::vector<std::uint32_t>& labels = clusters.emplace_back(grouping.merge_down_to(level.count));
        for (std::size_t i = 0; i < graph.bonds.size(); ++i) {
            BondRole& role = graph.roles[i];
            if (labels[graph.bonds[i].a] != labels[graph.bonds[i].b]) {
                ++role.seam;
            } else if (!level.demolishable && role.grip == Grip::breakable) {
                role.grip = Grip::unbreakable;
            }
        }
    }
    return clusters;
}

}  // namespace sunder

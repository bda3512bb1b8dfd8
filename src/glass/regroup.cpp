// Gathers the cells of a cracked shard into new shards.
#include "core/disjoint_sets.h"
#include "glass/sheet.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

constexpr double max_dust_share = 0.009;

/// While it works, each cell is labelled as a shard of its own, with a number past those of the real ones.
class Regrouper {
public:
    Regrouper(GlassSheet& sheet, std::uint32_t shard, const SmallShardRule& rule)
        : sheet_(sheet), map_(sheet.map), rule_(rule), parent_(shard), base_(sheet.shard_count()) {
        for (std::uint32_t cell = sheet.first_cells[shard]; cell != no_index;) {
            map_.cells[cell].shard = base_ + static_cast<std::uint32_t>(groups_.size());
            groups_.push_back({map_.measure(cell), cell, cell});
            cell = std::exchange(map_.cells[cell].sibling, no_index);
        }
        sets_.reset(groups_.size());
    }

    void run(ShardState state) {
        join_unbroken_cells();
        for_groups([&](std::uint32_t group) { crush(group); });
        for_groups([&](std::uint32_t group) {
            while (is_small(group) && merge(group)) group = sets_.find(group);
        });
        for_groups([&](std::uint32_t group) { add_shard(groups_[group], state); });
    }

private:
    struct CellGroup {
        CrackMap::Measure measure;
        std::uint32_t first_cell = 0;
        std::uint32_t last_cell = 0;
        bool is_dust = false;
    };

    template <class Visit>
    void for_groups(Visit visit) {
        for (std::uint32_t group = 0; group < groups_.size(); ++group) {
            if (sets_.find(group) == group) visit(group);
        }
    }

    /// Visits the edges that lead from a group to another, with that other.
    template <class Visit>
    void for_neighbours(std::uint32_t group, Visit visit) {
        map_.for_border_of(groups_[group].first_cell, [&](std::uint32_t edge) {
            const std::uint32_t label = map_.shard_at(CrackMap::twin(edge));
            if (label == no_index || label < base_) return;
            if (const std::uint32_t other = sets_.find(label - base_); other != group) visit(edge, other);
        });
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = sets_.find(a);
        b = sets_.find(b);
        if (!sets_.join(a, b)) return;
        CellGroup& kept = groups_[std::min(a, b)];
        const CellGroup& added = groups_[std::max(a, b)];
        kept.measure += added.measure;
        map_.cells[kept.last_cell].sibling = added.first_cell;
        kept.last_cell = added.last_cell;
    }

    void join_unbroken_cells() {
        for (std::uint32_t group = 0; group < groups_.size(); ++group) {
            // A group's first cell is its own, whatever has been joined to it.
            map_.for_edges_of(groups_[group].first_cell, [&](std::uint32_t edge) {
                if (!map_.stops_cracks(edge)) join(group, map_.shard_at(CrackMap::twin(edge)) - base_);
            });
        }
    }

    double distance_of(std::uint32_t group) const {
        return glm::distance(groups_[group].measure.center(), rule_.origin);
    }

    bool is_outer(std::uint32_t group) const { return distance_of(group) > rule_.hole_radius; }

    bool is_small(std::uint32_t group) const {
        const double area = groups_[group].measure.area;
        return !groups_[group].is_dust && (area < rule_.min_area || (area < rule_.outer_area && is_outer(group)));
    }

    void crush(std::uint32_t group) {
        const double area = groups_[group].measure.area;
        if (!rule_.makes_dust || area >= rule_.min_area || distance_of(group) > rule_.dust_radius) return;
        if (sheet_.dust_area + area > max_dust_share * sheet_.area) return;
        groups_[group].is_dust = true;
        sheet_.dust_area += area;
    }

    /// A long shared edge keeps the result compact, and a small partner keeps one shard from swallowing a whole ring.
    bool merge(std::uint32_t group) {
        std::uint32_t partner = no_index;
        double best = 0;
        const bool outer = is_outer(group);
        shared_edges_.clear();
        for_neighbours(group, [&](std::uint32_t edge, std::uint32_t other) {
            if (groups_[other].is_dust) return;
            shared_edges_.emplace_back(edge, other);
            const double length = map_.length(edge);
            double score = length * length * length / groups_[other].measure.area;
            if (score > best && is_outer(other) != outer) score *= 1e-9;
            if (score > best) {
                best = score;
                partner = other;
            }
        });
        if (partner == no_index) return false;
        const EdgeKind healed = rule_.makes_dust ? EdgeKind::hairline : EdgeKind::seam;
        for (const auto& [edge, other] : shared_edges_) {
            if (other == partner) map_.mark(edge, healed, map_.edges[edge].hit);
        }
        join(group, partner);
        return true;
    }

    void add_shard(const CellGroup& group, ShardState state) {
        const double area = group.measure.area;
        const bool is_stranded = !group.is_dust && rule_.makes_dust && area < rule_.min_area;
        if (is_stranded) sheet_.dust_area += area;
        sheet_.add_shard(group.measure, group.is_dust || is_stranded ? ShardState::dust : state, group.first_cell,
                         parent_);
    }

    GlassSheet& sheet_;
    CrackMap& map_;
    const SmallShardRule& rule_;
    std::uint32_t parent_;
    std::uint32_t base_;
    std::vector<CellGroup> groups_;
    DisjointSets sets_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> shared_edges_;  ///< In merge(): each with its other group.
};

}  // namespace

void regroup(GlassSheet& sheet, std::uint32_t shard, const SmallShardRule& rule) {
    Regrouper(sheet, shard, rule).run(sheet.shards[shard].state);
    sheet.shards[shard].state = ShardState::broken;
    sheet.first_cells[shard] = no_index;
}

}  // namespace sunder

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
            map_.cells[cell].shard = base_ + static_cast<std::uint32_t>(parts_.size());
            parts_.push_back({map_.measure(cell), cell, cell});
            cell = std::exchange(map_.cells[cell].sibling, no_index);
        }
        sets_.reset(parts_.size());
    }

    void run(ShardState state) {
        join_unbroken_cells();
        for_parts([&](std::uint32_t part) { crush(part); });
        for_parts([&](std::uint32_t part) {
            while (is_small(part) && merge(part)) part = sets_.find(part);
        });
        sheet_.shards.reserve(sheet_.shards.size() + parts_.size());
        sheet_.first_cells.reserve(sheet_.first_cells.size() + parts_.size());
        for_parts([&](std::uint32_t part) { add_shard(parts_[part], state); });
    }

private:
    struct Part {
        CrackMap::Measure measure;
        std::uint32_t first_cell = 0;
        std::uint32_t last_cell = 0;
        bool is_dust = false;
    };

    template <class Visit>
    void for_parts(Visit visit) {
        for (std::uint32_t part = 0; part < parts_.size(); ++part) {
            if (sets_.find(part) == part) visit(part);
        }
    }

    /// Visits the edges that lead from a part to another, with that other.
    template <class Visit>
    void for_neighbours(std::uint32_t part, Visit visit) {
        map_.for_border_of(parts_[part].first_cell, [&](std::uint32_t edge) {
            const std::uint32_t label = map_.shard_at(CrackMap::twin(edge));
            if (label == no_index || label < base_) return;
            if (const std::uint32_t other = sets_.find(label - base_); other != part) visit(edge, other);
        });
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = sets_.find(a);
        b = sets_.find(b);
        if (!sets_.join(a, b)) return;
        Part& kept = parts_[std::min(a, b)];
        const Part& added = parts_[std::max(a, b)];
        kept.measure += added.measure;
        map_.cells[kept.last_cell].sibling = added.first_cell;
        kept.last_cell = added.last_cell;
    }

    void join_unbroken_cells() {
        for (std::uint32_t part = 0; part < parts_.size(); ++part) {
            // A part's first cell is its own, whatever has been joined to it.
            map_.for_edges_of(parts_[part].first_cell, [&](std::uint32_t edge) {
                if (!map_.stops_cracks(edge)) join(part, map_.shard_at(CrackMap::twin(edge)) - base_);
            });
        }
    }

    double distance_of(std::uint32_t part) const { return glm::distance(parts_[part].measure.center(), rule_.origin); }

    bool is_outer(std::uint32_t part) const { return distance_of(part) > rule_.hole_radius; }

    bool is_small(std::uint32_t part) const {
        const double area = parts_[part].measure.area;
        return !parts_[part].is_dust && (area < rule_.min_area || (area < rule_.outer_area && is_outer(part)));
    }

    void crush(std::uint32_t part) {
        const double area = parts_[part].measure.area;
        if (!rule_.makes_dust || area >= rule_.min_area || distance_of(part) > rule_.dust_radius) return;
        if (sheet_.dust_area + area > max_dust_share * sheet_.area) return;
        parts_[part].is_dust = true;
        sheet_.dust_area += area;
    }

    /// A long shared edge keeps the result compact, and a small partner keeps one shard from swallowing a whole ring.
    bool merge(std::uint32_t part) {
        std::uint32_t partner = no_index;
        double best = 0;
        for_neighbours(part, [&](std::uint32_t edge, std::uint32_t other) {
            if (parts_[other].is_dust) return;
            const double length = map_.length(edge);
            const double score =
                length * length * length / parts_[other].measure.area * (is_outer(other) == is_outer(part) ? 1 : 1e-9);
            if (score > best) {
                best = score;
                partner = other;
            }
        });
        if (partner == no_index) return false;
        const EdgeKind healed = rule_.makes_dust ? EdgeKind::hairline : EdgeKind::seam;
        for_neighbours(part, [&](std::uint32_t edge, std::uint32_t other) {
            if (other == partner) map_.mark(edge, healed, map_.edges[edge].hit);
        });
        join(part, partner);
        return true;
    }

    void add_shard(const Part& part, ShardState state) {
        const double area = part.measure.area;
        const bool is_stranded = !part.is_dust && rule_.makes_dust && area < rule_.min_area;
        if (is_stranded) sheet_.dust_area += area;
        sheet_.add_shard(part.measure, part.is_dust || is_stranded ? ShardState::dust : state, part.first_cell,
                         parent_);
    }

    GlassSheet& sheet_;
    CrackMap& map_;
    const SmallShardRule& rule_;
    std::uint32_t parent_;
    std::uint32_t base_;
    std::vector<Part> parts_;
    DisjointSets sets_;
};

}  // namespace

void regroup(GlassSheet& sheet, std::uint32_t shard, const SmallShardRule& rule) {
    Regrouper(sheet, shard, rule).run(sheet.shards[shard].state);
    sheet.shards[shard].state = ShardState::broken;
    sheet.first_cells[shard] = no_index;
}

}  // namespace sunder

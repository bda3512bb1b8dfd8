// A crack map together with the shards that its cells make up.
#pragma once

#include "glass/crack_map.h"
#include "glass/shard_builder.h"
#include "sunder/glass/glass.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

struct GlassSurface;

/// Counts that go up as a shard changes, for those who keep something about it. They are not saved.
struct ShardRevision {
    std::uint32_t corners = 0;       ///< A crack next door has divided one of its edges.
    std::uint32_t surroundings = 0;  ///< That, or a neighbour has broken or left the pane.
};

struct GlassSheet {
    CrackMap map;
    std::shared_ptr<const GlassSurface> surface;  ///< Null for a flat pane.
    PaneBounds bounds;
    Aabb box;
    double area = 0;
    double dust_area = 0;
    std::vector<Shard> shards;
    std::vector<std::uint32_t> first_cells;  ///< For each shard. None once it is broken.
    std::vector<ShardRevision> revisions;    ///< For each shard.
    std::vector<DVec3> origins;              ///< For each hit.

    static Result<GlassSheet> create(const GlassDef& def);
    /// Sets the map's clearance too.
    void set_bounds(const PaneBounds& round);
    void add_shard(const CrackMap::Measure& measure, ShardState state, std::uint32_t first_cell, std::uint32_t parent);
    void set_loose(std::uint32_t shard);
    /// Revises the shards beside one that is about to break or leave.
    void revise_neighbours(std::uint32_t shard);
    /// Revises the shards along the edges from this one on, which are new.
    void revise_along(std::uint32_t first_edge);

    std::uint32_t shard_count() const { return static_cast<std::uint32_t>(shards.size()); }
    bool is_held(std::uint32_t shard) const { return shard != no_index && shards[shard].state == ShardState::held; }

    /// Islands are the sheets that were separate from the start. A flat pane is one.
    std::uint32_t island_count() const;
    /// Of a shard that is not broken.
    std::uint32_t island_of(std::uint32_t shard) const;
    /// The shard that an island was, before anything struck it.
    std::uint32_t first_shard_of(std::uint32_t island) const { return island_count() > 1 ? island + 1 : 0; }

    double held_area() const;

    /// Zero for a point in the shard.
    double distance_to(std::uint32_t shard, const DVec3& place) const;

    /// The nearest point that is well inside a shard.
    DVec3 point_inside(std::uint32_t shard, const DVec3& place) const;

    /// From a point to the farthest corner of the pane's box, or of the faces of a shard's island.
    double reach_from(std::uint32_t shard, const DVec3& place) const;

    /// Whether a shard is part of what a vessel stands on; and whether it is that, or touches the frame.
    bool stands(std::uint32_t shard) const;
    bool is_gripped(std::uint32_t shard) const;
};

inline Shard shard_of(const CrackMap::Measure& measure, ShardState state, std::uint32_t parent) {
    return {state, measure.area, DVec2(measure.center()), parent, measure.center().z};
}

/// Reads into the whole sheet of the same outline, which is not to be used after a failure.
void transfer(Archive& archive, GlassSheet& sheet);

/// What becomes of the small parts of a cracked shard.
struct SmallShardRule {
    DVec3 origin{0};
    double min_area = 0;
    bool makes_dust = false;
    double dust_radius = 0;  ///< Within it they are dust, as long as dust stays under 1% of the pane.
    double hole_radius = 0;  ///< Parts merge with others on their own side of it,
    double outer_area = 0;   ///< and outside it until they are this large, if that is over `min_area`.
};

/// Replaces a shard that has been cracked with new ones in the same state, or dust.
void regroup(GlassSheet& sheet, std::uint32_t shard, const SmallShardRule& rule);

std::vector<Bond> find_bonds(const GlassSheet& sheet, float thickness);
/// Either half of a visible edge gives the same.
Crack crack_along(const GlassSheet& sheet, std::uint32_t edge, float crack_speed);
std::vector<Crack> list_cracks(const GlassSheet& sheet, float crack_speed);
std::vector<Crack> list_dice_cracks(const GlassSheet& sheet, const GlassDef& def, std::uint64_t seed);

}  // namespace sunder

// What a Glass holds, and the stages of a hit on it.
#pragma once

#include "core/random.h"
#include "glass/held_solids.h"
#include "glass/patterns.h"
#include "glass/shard_index.h"
#include "glass/sheet.h"
#include "glass/support.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace sunder {

/// One hit, while it is worked out.
struct GlassHitState {
    GlassHit hit;
    Random random;
    DVec3 point{0};
    DVec3 normal{0, 0, 1};
    HitZones zones;
    std::uint32_t first_new = 0;  ///< The first shard that it made.
    std::uint32_t radials = 0;
    std::uint8_t coarseness = 0;         ///< Each step of it about halves the number of shards, down to some tens.
    std::vector<std::uint32_t> islands;  ///< Those that it cracked.

    bool struck(std::uint32_t island) const { return std::ranges::find(islands, island) != islands.end(); }
};

struct GlassState {
    using Pattern = std::function<void(Cracker&, const CrackOrigin&)>;

    GlassDef def;
    GlassSheet sheet;
    std::vector<double> damage;  ///< For each island, the energy of all hits.
    std::uint32_t first_seed = 0;
    /// False for an owner that follows the held shards one by one. The remainder of a break then has only its area.
    bool makes_remainder = true;
    ShardIndex index;  ///< As of the start of the last hit.
    GlassSupport support;
    HeldSolids held_solids;  ///< Empty until the second hit, which most panes never take.

    // Cracks: glass_cracking.cpp

    Status check(const GlassHit& hit) const;
    Status check_shard(std::uint32_t id) const;
    /// A point past the outline moves to the nearest point on it. One in a hole stays there.
    DVec3 clamp_to_frame(const DVec3& place) const;
    /// The held shards within `radius` of a point, nearest first.
    std::vector<std::pair<double, std::uint32_t>> held_near(const DVec3& point, double radius) const;
    const Shard& island_shard(std::uint32_t island) const { return sheet.shards[sheet.first_shard_of(island)]; }
    GlassHitState start_blow(const GlassHit& hit, std::uint32_t shard, const DVec3& aim);
    /// Calls `pattern(cracker, origin)`, and makes shards of the result.
    void crack_shard(std::uint32_t shard, const DVec3& point, const GlassHitState& blow, const Pattern& pattern);
    std::uint32_t run_pattern(Cracker& cracker, const CrackOrigin& origin, double area, GlassHitState& blow) const;
    /// Runs the whole pattern through a shard, from its point nearest to `aim`. Gives the number of radial cracks.
    std::uint32_t strike(std::uint32_t shard, const DVec3& aim, GlassHitState& blow);
    /// Nothing if the projectile touches no glass.
    std::optional<GlassHitState> crack(const GlassHit& hit, std::uint8_t coarseness = 0);
    /// As Glass::hit().
    Result<GlassBreak> take_hit(const GlassHit& hit, std::uint8_t coarseness);
    /// Cracks, from their middles, the islands that are whole.
    void crack_the_rest(GlassHitState& blow);
    /// Breaks the end off a large shard that reaches into the projectile's way.
    void graze(std::uint32_t shard, const DVec3& aim, GlassHitState& blow);

    // What comes loose: glass_release.cpp

    bool comes_down(std::uint32_t island) const;
    /// Whether a shard falls with its whole island, or with the vessel that it is part of. No frame holds the walls of
    /// that together, so only its foot is left.
    bool is_brought_down(std::uint32_t shard, const GlassHitState& blow) const;
    bool is_knocked_out(std::uint32_t shard, GlassHitState& blow) const;
    ShardBuilder builder() const { return {sheet.map, def, sheet.bounds}; }
    Piece piece(std::uint32_t shard, ShardBuilder& solids) const;
    void release(std::uint32_t shard, bool burst, ShardBuilder& solids, GlassBreak& result);
    /// A break that lists the dust of a blow, but no shards yet.
    GlassBreak start_break(const GlassHitState& blow) const;
    /// Releases what a blow knocks out or leaves without support, or else everything.
    GlassBreak finish(GlassHitState& blow, bool everything);
    void settle(bool shed_weak, ShardBuilder& solids, GlassBreak& result);
    GlassRemainder remainder(ShardBuilder& solids) const;
    GlassRemainder curved_remainder(std::span<const std::uint32_t> first_cells) const;
    /// Of glass that is whole.
    Mesh unbroken_mesh() const;
    bool is_whole() const;
};

}  // namespace sunder

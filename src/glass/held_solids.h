// The meshes and hulls of a pane's held shards, in the pane's space.
#pragma once

#include "glass/shard_cache.h"

#include <span>
#include <vector>

namespace sunder {

/// Of one shard. The mesh is empty if the def asks for none.
Mesh held_mesh(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, ShardBuilder& builder);
std::vector<Hull> held_hulls(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, ShardBuilder& builder);

/// The meshes of some shards of one pane, as one.
Mesh joined_meshes(std::span<const Mesh* const> meshes);

class HeldSolids {
public:
    /// All that is held, without its area. Only the shards that have changed since the last call are made again.
    GlassRemainder remainder(const GlassSheet& sheet, const GlassDef& def, ShardBuilder& builder);

private:
    ShardCache<GlassRemainder> solids_;
};

}  // namespace sunder

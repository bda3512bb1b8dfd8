// The glass that a pane holds, in portions that are drawn apart. A hit then gives new meshes only to those near it.
#pragma once

#include "sunder/glass/glass.h"

#include <cstdint>
#include <map>
#include <vector>

namespace sunder {

/// The held shards that were broken from one shard.
struct HeldPortion {
    std::vector<std::uint32_t> shards;
    std::vector<Crack> cracks;  ///< Between held shards. Each is in the portion of its later shard.
    std::uint64_t hash = 0;     ///< Of the shape of both.
};

/// By the shard that each was broken from.
std::map<std::uint32_t, HeldPortion> held_portions(const Glass& glass);

/// In the pane's space.
Mesh mesh_of(const Glass& glass, const HeldPortion& portion);

}  // namespace sunder

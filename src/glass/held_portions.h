// The glass that a pane holds, in portions that are drawn apart. A hit then gives new meshes only to those near it.
#pragma once

#include "glass/shard_cache.h"
#include "sunder/glass/glass.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

/// It is for one Glass as that goes on breaking.
class HeldPortions {
public:
    /// The held shards that were broken from one shard.
    struct Portion {
        std::uint32_t parent = 0;
        std::uint32_t first = 0;  ///< Among the held shards.
        std::uint32_t count = 0;
        std::uint64_t hash = 0;  ///< Of their shapes and their cracks.
    };

    /// Works only on the shards that have changed. The other calls are about the glass as it was then.
    void update(const Glass& glass);

    /// In the order of their parents' breaking.
    std::span<const Portion> portions() const { return portions_; }

    /// In the pane's space.
    Mesh mesh_of(const Portion& portion) const;
    /// Those between held shards. Each is in the portion of its later shard.
    std::vector<Crack> cracks_of(const Glass& glass, const Portion& portion) const;

    /// All of the portions, made when it is first asked for. Null if nothing is held, or the glass makes no meshes.
    const std::shared_ptr<const Mesh>& whole_mesh();

private:
    struct Drawn {
        Mesh mesh;
        std::vector<std::uint32_t> cracks;  ///< Edges of the map.
        std::uint64_t hash = 0;
        std::uint32_t listed_at = no_index;  ///< The revision of its surroundings that those two are for.
    };

    static void find_cracks(const GlassSheet& sheet, std::uint32_t shard, Drawn& drawn);

    ShardCache<Drawn> shards_;
    std::vector<Portion> portions_;
    std::shared_ptr<const Mesh> whole_;
};

}  // namespace sunder

// The meshes and hulls of a flat pane's held shards, kept from one hit to the next so that few are made again.
#pragma once

#include "glass/sheet.h"

#include <vector>

namespace sunder {

class HeldSolids {
public:
    /// The same as ShardBuilder::remainder() gives for all that is held.
    GlassRemainder remainder(const GlassSheet& sheet, ShardBuilder& builder);

    /// True only if all of a shard is further than `distance` from the point.
    bool is_beyond(std::uint32_t shard, const DVec3& point, double distance) const;

private:
    struct Kept {
        GlassRemainder solid;
        std::uint32_t edges = 0;  ///< A crack next door can change a shard only by dividing one of these.
        double radius = 0;        ///< Of a circle about `center` that holds it.
        DVec2 center{0};
    };

    std::vector<Kept> kept_;  ///< By shard.
};

}  // namespace sunder

// Where the held shards and the frame are, so that a hit need not look at every edge of the pane.
#pragma once

#include "glass/sheet.h"

#include <limits>
#include <span>
#include <vector>

namespace sunder {

class ShardIndex {
public:
    /// Takes in the shards and edges that are new.
    void update(const GlassSheet& sheet);

    /// True only if all of a shard is further than `distance` from the point.
    bool is_beyond(std::uint32_t shard, const DVec3& point, double distance) const;

    /// One half of each, in order.
    std::span<const std::uint32_t> frame_edges() const { return frame_edges_; }

private:
    struct Ball {
        DVec3 center{0};
        double radius = std::numeric_limits<double>::infinity();
    };

    std::vector<Ball> balls_;  ///< Round each shard that was held when it was taken in.
    std::vector<std::uint32_t> frame_edges_;
    std::uint32_t edges_seen_ = 0;
};

}  // namespace sunder

#include "glass/shard_index.h"

#include <algorithm>
#include <cmath>

namespace sunder {

void ShardIndex::update(const GlassSheet& sheet) {
    const CrackMap& map = sheet.map;
    for (; edges_seen_ < map.edges.size(); edges_seen_ += 2) {
        if (map.edges[edges_seen_].kind == EdgeKind::frame) frame_edges_.push_back(edges_seen_);
    }
    for (auto shard = static_cast<std::uint32_t>(balls_.size()); shard < sheet.shard_count(); ++shard) {
        Ball& ball = balls_.emplace_back();
        if (!sheet.is_held(shard)) continue;
        ball.center = sheet.shards[shard].place();
        double squared = 0;
        map.for_edges_in(sheet.first_cells[shard], [&](std::uint32_t edge) {
            squared = std::max(squared, length_squared(map.front(map.edges[edge].from) - ball.center));
        });
        ball.radius = std::sqrt(squared) + map.clearance;
    }
}

bool ShardIndex::is_beyond(std::uint32_t shard, const DVec3& point, double distance) const {
    if (shard >= balls_.size()) return false;
    const double reach = balls_[shard].radius + distance;
    return length_squared(point - balls_[shard].center) > reach * reach;
}

}  // namespace sunder

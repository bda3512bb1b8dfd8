#include "glass/crack_details.h"

#include "sunder/core/id.h"
#include "sunder/glass/appearance.h"

namespace sunder {

Mesh CrackDetails::of(std::uint32_t shard) {
    if (width_ == 0) return {};
    if (!inner_) {
        const auto part_of = [&](std::uint32_t id) {
            return glass_.shards()[id].state == ShardState::held ? no_index : id;
        };
        inner_.emplace();
        for (const Crack& crack : glass_.cracks()) {
            if (part_of(crack.left) == part_of(crack.right)) (*inner_)[part_of(crack.left)].push_back(crack);
        }
    }
    std::vector<Crack> cracks = (*inner_)[shard];
    if (shard == no_index) return crack_ribbons(cracks, width_);
    if (glass_.def().kind == GlassKind::tempered) add_dice(shard, cracks);
    return crack_ribbons(cracks, width_ / 2, glass_.shards()[shard].center);
}

void CrackDetails::add_dice(std::uint32_t shard, std::vector<Crack>& cracks) {
    if (!dice_) {
        dice_.emplace();
        for (const Crack& crack : glass_.dice_cracks()) (*dice_)[crack.left].push_back(crack);
    }
    // A clump that has broken again hands its dice down.
    std::uint32_t clump = shard;
    while (clump != 0 && !dice_->contains(clump)) clump = glass_.shards()[clump].parent;
    const Polygon outline = *glass_.outline(shard);
    for (const Crack& crack : (*dice_)[clump]) {
        if (clump == shard || contains(outline.outline, (crack.from + crack.to) / 2.0F)) cracks.push_back(crack);
    }
}

}  // namespace sunder

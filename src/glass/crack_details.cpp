#include "glass/crack_details.h"

#include "glass/glass_state.h"
#include "sunder/glass/appearance.h"

namespace sunder {
namespace {

/// Glass from a model may be opaque, and is still to look cracked from behind.
void add_backs(std::vector<Crack>& cracks) {
    for (std::size_t i = 0, count = cracks.size(); i < count; ++i) {
        Crack back = cracks[i];
        back.from += Vec2(back.through);
        back.to += Vec2(back.through);
        back.from_z += back.through.z;
        back.to_z += back.through.z;
        back.through = -back.through;
        cracks.push_back(back);
    }
}

std::vector<Crack> inner_cracks(const GlassState& state, std::uint32_t shard) {
    const CrackMap& map = state.sheet.map;
    std::vector<Crack> cracks;
    map.for_edges_in(state.sheet.first_cells[shard], [&](std::uint32_t edge) {
        if (edge % 2 == 0 && map.is_visible(edge) && !map.is_border(edge))
            cracks.push_back(crack_along(state.sheet, edge, state.def.phases.crack_speed));
    });
    return cracks;
}

}  // namespace

Mesh CrackDetails::of(std::uint32_t shard) {
    if (width_ == 0) return {};
    std::vector<Crack> cracks = inner_cracks(state_of(glass_), shard);
    if (glass_.def().surface) add_backs(cracks);
    if (glass_.def().kind == GlassKind::tempered) add_dice(shard, cracks);
    return crack_ribbons(cracks, width_ / 2, glass_.shards()[shard].center,
                         static_cast<float>(glass_.shards()[shard].z));
}

Mesh CrackDetails::of_held(std::vector<Crack> cracks) const {
    if (width_ == 0) return {};
    if (glass_.def().surface) add_backs(cracks);
    return crack_ribbons(cracks, width_);
}

void CrackDetails::add_dice(std::uint32_t shard, std::vector<Crack>& cracks) {
    if (!dice_) {
        dice_.emplace();
        for (const Crack& crack : glass_.dice_cracks()) (*dice_)[crack.left].push_back(crack);
    }
    cracks.insert(cracks.end(), (*dice_)[shard].begin(), (*dice_)[shard].end());
}

}  // namespace sunder

#include "world/destructibles/bursts.h"

#include "world/debris/debris_system.h"
#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {

bool is_thrown(const Mover& mover) {
    return glm::length(mover.velocity) > debris_tuning.least_passing_speed;
}

bool is_burst(const WorldCore& core, std::span<const Push> pushes, bool standing, std::span<const Mover> movers) {
    const auto is_blast = [](const Push& push) { return std::holds_alternative<BlastPush>(push); };
    const auto thrown = static_cast<float>(std::ranges::count_if(movers, is_thrown));
    return (standing || std::ranges::any_of(pushes, is_blast)) &&
           thrown > debris_tuning.crowds_of_a_burst * static_cast<float>(DebrisSystem::of(core).crowd());
}

ChipPicker::ChipPicker(const WorldCore& core, const Destructible& object, std::size_t stirred)
    : object_(object),
      crowded_(core.decides() && static_cast<float>(stirred) > (1 - DebrisSystem::of(core).crowding()) *
                                                                   static_cast<float>(DebrisSystem::of(core).crowd())) {
    const float size =
        std::min(debris_tuning.largest_chip, debris_tuning.chip_share * object.wreck->asset()->piece_size());
    if (!object.def.least_size) largest_ = size * size * size;
}

bool ChipPicker::take(const Mover& mover) {
    if (!crowded_ || mover.velocity == Vec3(0) || mover.mass.volume >= largest_) return false;
    if (!spare_) spare_ = volume_to_spare();
    if (mover.mass.volume >= *spare_) return false;
    *spare_ -= mover.mass.volume;
    return true;
}

float ChipPicker::volume_to_spare() const {
    const BondGraph& graph = object_.structure().graph();
    std::vector<bool> was_cut(graph.piece_count());
    for (const PieceCut& cut : object_.wreck->cuts()) was_cut[cut.piece] = true;
    float spare = debris_tuning.most_chips_lost * object_.shapes->mass().volume;
    for (std::uint32_t piece = 0; piece < graph.piece_count(); ++piece) {
        const float volume = graph.piece(piece).volume;
        if (volume < largest_ && !was_cut[piece] && !object_.structure().has_piece(piece)) spare -= volume;
    }
    return spare;
}

}  // namespace sunder

#include "world/destructibles/rubble.h"

#include "core/saturate.h"
#include "sunder/mesh/colliders.h"
#include "world/debris/debris_system.h"
#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {

BlastBudget budget_of_a_blast(const WorldCore& core) {
    DebrisSystem& debris = DebrisSystem::of(core);
    const auto crowds = [&](float count) {
        return saturate_to_int<std::uint32_t>(std::max(count, 0.0F) *
                                              static_cast<float>(debris.calls().budget().crowd));
    };
    return {crowds(debris_tuning.crowds_after_a_blast - debris.crowding()),
            crowds(debris_tuning.least_crowds_of_a_blast), debris_tuning.cuts_of_a_blast};
}

bool breaks_coarsely(const WorldCore& core, const Destructible& object, std::size_t pieces) {
    DebrisSystem& debris = DebrisSystem::of(core);
    const std::size_t crowd = debris.calls().budget().crowd;
    return debris.crowding() > debris_tuning.coarse_crowding || object.lumps.size() > 2 * crowd ||
           pieces > debris_tuning.pieces_of_a_great_lump * crowd;
}

BodySetup wrap_rubble(const Wreck& wreck, std::span<const std::uint32_t> pieces, float volume) {
    if (pieces.size() < 2 || pieces.size() > debris_tuning.most_wrapped_pieces) return {};
    std::vector<std::uint32_t> sorted(pieces.begin(), pieces.end());
    std::ranges::sort(sorted);
    const DVec3 origin = wreck.piece(sorted.front()).center;
    std::vector<Vec3> points;
    for (const std::uint32_t number : sorted) {
        const Piece& piece = wreck.piece(number);
        for (const Hull& hull : piece.hulls) {
            for (const Vec3& point : hull.points) points.push_back(point + Vec3(piece.center - origin));
        }
    }
    auto hull = convex_hull(points, debris_tuning.wrap_points);
    if (!hull) return {};
    const auto setup = make_setup(std::array{Shape{*std::move(hull), {origin}}});
    const bool few = pieces.size() <= most_pieces_in_rubble;
    const float swelling = few ? debris_tuning.most_swelling : debris_tuning.most_swelling_of_many;
    return setup && setup->volume() < swelling * volume ? *setup : BodySetup();
}

std::optional<Shape> wrapping_of(const Physics& physics, BodyId body) {
    const SetupShape first = physics.def(body)->setup.def().simple.front();
    if (first.part != no_index) return std::nullopt;
    return Shape{first.shape.geometry(), first.pose};
}

}  // namespace sunder

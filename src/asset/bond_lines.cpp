#include "asset/bond_lines.h"

#include "core/saturate.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Vec4 sound_color{0.1F, 0.9F, 0.2F, 1};
constexpr Vec4 worn_color{1, 0.8F, 0, 1};
constexpr Vec4 failing_color{1, 0.05F, 0, 1};
constexpr Vec4 unloaded_color{0.05F, 0.2F, 1, 1};
constexpr Vec4 unbreakable_color{1, 1, 1, 1};

/// Blue at zero, through green and yellow, to red at one.
Vec4 heat(float level) {
    const std::array<Vec4, 4> ramp{unloaded_color, sound_color, worn_color, failing_color};
    const float place = std::clamp(level, 0.0F, 1.0F) * 3;
    const auto low = saturate_to_int<std::size_t>(place, 0, 2);
    return glm::mix(ramp[low], ramp[low + 1], place - static_cast<float>(low));
}

Vec4 bond_color(const Structure& structure, std::uint32_t number) {
    const Bond& bond = structure.graph().bond(number);
    if (structure.is_anchor(bond.a) && structure.is_anchor(bond.b)) return unloaded_color;
    if (structure.graph().role(number).grip == Grip::unbreakable) return unbreakable_color;
    return heat((1 + 2 * std::max(structure.damage(bond.a), structure.damage(bond.b))) / 3);
}

}  // namespace

void add_bond_lines(const Structure& structure, std::span<const std::uint32_t> pieces, const Pose& pose, bool by_stress,
                    std::vector<Line>& lines) {
    const BondGraph& graph = structure.graph();
    for (const std::uint32_t piece : pieces) {
        for (const Neighbour& next : graph.neighbours(piece)) {
            if (next.piece < piece || !structure.holds(next.bond)) continue;
            // The root spreads out the small loads that a sound building carries.
            const Vec4 color = by_stress ? heat(std::sqrt(structure.stress()->stress(next.bond).usage))
                                         : bond_color(structure, next.bond);
            lines.push_back({pose.apply(graph.piece(piece).center), pose.apply(graph.piece(next.piece).center), color});
        }
    }
}

}  // namespace sunder

#include "world/destructibles/destructible_part.h"

#include "core/whole.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Vec4 sound{0.1F, 0.9F, 0.2F, 1};
constexpr Vec4 worn{1, 0.8F, 0, 1};
constexpr Vec4 failing{1, 0.05F, 0, 1};
constexpr Vec4 unloaded{0.05F, 0.2F, 1, 1};
constexpr Vec4 unbreakable{1, 1, 1, 1};

/// Blue at zero, through green and yellow, to red at one.
Vec4 heat(float level) {
    const std::array<Vec4, 4> ramp{unloaded, sound, worn, failing};
    const float place = std::clamp(level, 0.0F, 1.0F) * 3;
    const auto low = to_whole<std::size_t>(place, 0, 2);
    return glm::mix(ramp[low], ramp[low + 1], place - static_cast<float>(low));
}

Vec4 bond_color(const Structure& structure, std::uint32_t number) {
    const Bond& bond = structure.graph().bond(number);
    if (structure.is_anchor(bond.a) && structure.is_anchor(bond.b)) return unloaded;
    if (structure.graph().role(number).grip == Grip::unbreakable) return unbreakable;
    return heat((1 + 2 * std::max(structure.damage(bond.a), structure.damage(bond.b))) / 3);
}

}  // namespace

void DestructiblePart::overlay_lines(Overlay overlay, std::vector<Line>& lines) const {
    if (overlay == Overlay::collision) return;
    objects_.for_each([&](DestructibleId /*id*/, const Destructible& object) {
        const Structure& structure = object.structure();
        if (overlay == Overlay::stress && structure.stress() == nullptr) return;
        const BondGraph& graph = structure.graph();
        for (std::uint32_t number = 0; number < graph.bond_count(); ++number) {
            const Bond& bond = graph.bond(number);
            if (!structure.holds(number)) continue;
            const BodyId body = object.body_of(bond.a);
            if (!core().physics().contains(body) || (overlay == Overlay::stress && body != object.standing)) continue;
            const Pose pose = *core().physics().interpolated_pose(body, core().blend());
            // The root spreads out the small loads that a sound building carries.
            const Vec4 color = overlay == Overlay::stress ? heat(std::sqrt(structure.stress()->stress(number).usage))
                                                          : bond_color(structure, number);
            lines.push_back({pose.apply(graph.piece(bond.a).center), pose.apply(graph.piece(bond.b).center), color});
        }
    });
}

}  // namespace sunder

#include "fracture/overlaps.h"

#include "core/parallel.h"
#include "mesh/box_tree.h"

#include <algorithm>

namespace sunder {
namespace {

/// The volume that `solid` shares with the last of `others`, and with none before it.
double volume_shared(const Solid& solid, std::span<const Solid* const> others) {
    const DVec3 low = glm::max(solid.bounds().min, others.back()->bounds().min);
    const DVec3 size = DVec3(glm::min(solid.bounds().max, others.back()->bounds().max)) - low;
    const double room = size.x * size.y * size.z;
    if (room < 1e-5 * solid.volume()) return 0;

    // Roberts's evenly spread sequence, which steps by powers of the root of x⁴ = x + 1.
    constexpr DVec3 step{0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    const int count = static_cast<int>(std::clamp(4096 * room / solid.volume(), 32.0, 2048.0));
    int shared = 0;
    for (int i = 0; i < count; ++i) {
        const DVec3 point = low + size * glm::fract(0.5 + static_cast<double>(i) * step);
        const auto holds = [&](const Solid* other) {
            return other->bounds().contains(point) && other->contains(point);
        };
        if (holds(others.back()) && holds(&solid) && std::ranges::none_of(others.first(others.size() - 1), holds))
            ++shared;
    }
    return room * shared / count;
}

}  // namespace

std::vector<double> own_shares(std::span<const KitPart> parts, Executor* executor) {
    // A part that was modelled twice must still weigh something.
    constexpr double least_share = 0.01;
    std::vector<Aabb> boxes(parts.size());
    std::ranges::transform(parts, boxes.begin(), [](const KitPart& part) { return part.solid.bounds(); });
    const BoxTree tree(boxes);
    std::vector<double> shares(parts.size());
    parallel_for(executor, static_cast<std::uint32_t>(parts.size()), [&](std::uint32_t i, std::uint32_t) {
        const Solid& solid = parts[i].solid;
        std::vector<std::uint32_t> near;
        tree.find(boxes[i], near);
        std::vector<const Solid*> smaller;
        double lost = 0;
        for (const std::uint32_t other : near) {
            if (std::pair(parts[other].solid.volume(), other) >= std::pair(solid.volume(), i)) continue;
            smaller.push_back(&parts[other].solid);
            lost += volume_shared(solid, smaller);
        }
        shares[i] = std::max(1 - lost / solid.volume(), least_share);
    });
    return shares;
}

}  // namespace sunder

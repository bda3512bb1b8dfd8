// A real crack relieves what lies round it, and a solve for each broken bond would take too long. So one solution
// breaks whole crack faces, but only the worst of the bonds that one load passes through in turn, and none that is
// far less overloaded than the worst of all.
#include "structure/stress/overloads.h"

#include "core/parallel.h"

namespace sunder::stress {

void OverloadSearch::start() {
    usages_.clear();
    found_.clear();
    peak_ = 0;
    cursor_ = 0;
    measured_ = false;
}

bool OverloadSearch::advance(const Network& network, const Conditions& conditions, std::span<const PreciseSix> motions,
                             Budget& budget, Executor* executor) {
    const auto measure = [&](std::uint32_t begin, std::uint32_t end) {
        parallel_ranges(executor, end - begin, 1024, [&](std::uint32_t from, std::uint32_t to, std::uint32_t) {
            for (std::uint32_t bond = begin + from; bond < begin + to; ++bond) {
                usages_[bond] = conditions.intact[bond] != 0 ? network.stress(bond, motions).usage : 0;
            }
        });
        for (std::uint32_t bond = begin; bond < end; ++bond) peak_ = std::max(peak_, usages_[bond]);
        return 8 * (end - begin);
    };
    if (!budget.grow(usages_, network.links.size())) return false;
    if (!measured_ && !budget.run(cursor_, usages_.size(), measure, 2048)) return false;
    measured_ = true;
    if (peak_ <= 1) return true;

    const float threshold = std::sqrt(peak_);
    const auto pick = [&](std::uint32_t bond) {
        if (!(usages_[bond] >= threshold && usages_[bond] > 1)) return 0;
        if (!is_relieved(network, bond)) found_.push_back(bond);
        return 20;
    };
    if (!budget.run_each(cursor_, usages_.size(), pick)) return false;
    std::ranges::sort(found_, [&](std::uint32_t a, std::uint32_t b) { return is_worse(a, b); });
    return true;
}

// Whether either piece has a worse bond, of some size, on its far side.
bool OverloadSearch::is_relieved(const Network& network, std::uint32_t bond) const {
    for (const std::uint32_t node : network.ends[bond]) {
        const auto outward = [&](std::uint32_t b) {
            return network.ends[b][0] == node ? network.sections[b].normal : -network.sections[b].normal;
        };
        for (const Network::Neighbor& neighbor : network.neighbors_of(node)) {
            const std::uint32_t rival = neighbor.bond;
            if (is_worse(rival, bond) && glm::dot(outward(rival), outward(bond)) < -0.5F &&
                network.sections[rival].area > 0.25F * network.sections[bond].area) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace sunder::stress

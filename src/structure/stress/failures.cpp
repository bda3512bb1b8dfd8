// A real crack relieves what lies round it, and a solve for each broken bond would take too long. So one solution
// breaks whole sections, but only the worst of those that one load passes through in turn.
#include "structure/stress/failures.h"

#include "core/sort_unique.h"

#include <unordered_set>

namespace sunder::stress {
namespace {

/// A pressed section stands on its closed side, and cracks only on the other, while bending is under this many times
/// the pressure. At three the line of thrust leaves a rectangle.
constexpr double most_standing_bending = 2.4;
/// A section crumbles if it fails in compression with bending under this many times the pressure. With more it snaps.
constexpr double most_crushing_bending = 2;
/// The share of a crushed section's usage from which its pieces crumble.
constexpr float crumbling_share = 0.7F;
/// A bond that can stretch this many times as far as the one that failed outlasts it, as steel does concrete.
constexpr float outlasting = 2;
/// A failure relieves the sections in a cone along its normal, which widens by this much.
constexpr double relief_slope = 0.5;
constexpr std::size_t most_failures = 256;

float breaking_strain(const Face& face, Mode mode) {
    const BondStrength& of = face.strength;
    return (mode == Mode::tension ? of.tension : mode == Mode::compression ? of.compression : of.shear) / face.modulus;
}

/// Adds all the bonds of the lighter of a bond's free nodes.
void crumble(const Loaded& loaded, std::uint32_t bond, std::vector<std::uint32_t>& bonds) {
    const Network& network = loaded.network;
    const auto bulk = [&](std::uint32_t node) {
        return loaded.conditions.anchored[node] != 0 ? infinity : network.nodes[node].mass;
    };
    for (const Network::Neighbor& next : network.neighbors_of(std::ranges::min(network.ends[bond], {}, bulk))) {
        if (network.faces[next.bond].strength.compression < infinity) bonds.push_back(next.bond);
    }
}

}  // namespace

std::uint64_t Failures::add(const Loaded& loaded, const Section& section) {
    const Section::Element& worst = section.worst();
    const auto [usage, mode] = worst.usage;
    const bool stands = mode == Mode::tension && section.bending() < most_standing_bending * -section.opening();
    const bool crumbles = mode == Mode::compression && section.bending() < most_crushing_bending * -section.opening();
    // A contact that is pinched at its edge gives way alone.
    const bool pinched = !loaded.conditions.is_intact(worst.bond) && !crumbles;

    Failure failure{usage,       mode == Mode::compression, section.center(), section.normal(), section.radius(),
                    {worst.bond}};
    for (const Section::Element& element : section.elements()) {
        if (!loaded.conditions.is_intact(element.bond) && !failure.crushed) continue;
        if (breaking_strain(element.face, mode) > outlasting * breaking_strain(worst.face, mode)) continue;
        if ((stands && element.traction.opening <= 0) || (pinched && element.usage.share <= 1)) continue;
        failure.bonds.push_back(element.bond);
        if (crumbles && element.usage.share >= crumbling_share * usage) crumble(loaded, element.bond, failure.bonds);
    }
    return 10 + failures_.emplace_back(std::move(failure)).bonds.size();
}

Overloads Failures::verdict(float least) {
    std::erase_if(failures_, [&](const Failure& failure) { return failure.usage < least; });
    std::ranges::stable_sort(failures_, std::greater(), &Failure::usage);
    Overloads verdict;
    std::vector<const Failure*> chosen;
    std::unordered_set<std::uint32_t> listed;
    for (const Failure& failure : failures_) {
        const auto relieves = [&](const Failure* worse) {
            const DVec3 offset = failure.center - worse->center;
            const double along = glm::dot(offset, worse->normal);
            return glm::length(offset - along * worse->normal) < worse->radius + relief_slope * std::abs(along);
        };
        if (chosen.size() == most_failures || std::ranges::any_of(chosen, relieves)) continue;
        chosen.push_back(&failure);
        for (const std::uint32_t bond : failure.bonds) {
            if (listed.insert(bond).second) verdict.overloaded.push_back(bond);
            if (failure.crushed) verdict.crushed.push_back(bond);
        }
    }
    sort_unique(verdict.crushed);
    return verdict;
}

}  // namespace sunder::stress

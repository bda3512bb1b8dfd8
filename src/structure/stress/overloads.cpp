// Each bond's own stress is only a hint. The bonds are taken in falling order of it, the section through each is
// judged, and the search ends where the hints are too low for any section to matter.
#include "structure/stress/overloads.h"

#include "core/parallel.h"
#include "sunder/core/id.h"

#include <bit>

namespace sunder::stress {
namespace {

/// Blocks are stiffer than the pieces that they stand for and share a load less evenly, so they must exceed their
/// strength by this much.
constexpr float block_limit = 1.5F;
/// Some bond of a section has at least this share of the section's usage.
constexpr float least_hint = 0.5F;
/// That of a root may be this many times less, as it cannot be cut at another angle.
constexpr float root_hint = 3;
/// A bond that has been in a section seeds another only if its own usage is this many times what it had there.
constexpr float unexplained = 1.5F;
constexpr std::uint8_t most_cuts = 3;
/// A cut is made again if the member runs at an angle to its normal whose cosine is between these.
constexpr double nearly_square = 0.995;
constexpr double too_slanted = 0.4;
/// Positive floats that differ only in these low bits are in one band: there are eight to a doubling.
constexpr int bits_in_band = 20;

std::uint32_t band_of(float usage) {
    return std::bit_cast<std::uint32_t>(usage) >> bits_in_band;
}

}  // namespace

OverloadSearch::OverloadSearch(Detail detail) : limit_(detail == Detail::blocks ? block_limit : 1), section_(detail) {}

bool OverloadSearch::advance(const Loaded& loaded, Budget& budget, Executor* executor) {
    const std::size_t bonds = loaded.network.links.size();
    const std::size_t nodes = loaded.network.nodes.size();
    const auto grow = [&](auto&... lists) { return (budget.grow(lists, bonds) && ...); };
    if (!grow(tractions_, own_usages_, usages_, times_cut_, next_seed_) || !budget.grow(thrusts_, nodes) ||
        !cutter_.make_room(loaded.network, budget))
        return false;

    const auto measure_run = [&](std::uint32_t begin, std::uint32_t end) {
        return measure(loaded, begin, end, executor);
    };
    const auto average_one = [&](std::uint32_t node) { return average(loaded, node); };
    const auto rank_one = [&](std::uint32_t bond) { return rank(loaded, bond); };
    if (stage_ == Stage::measure && budget.run(cursor_, bonds, measure_run, 2048)) stage_ = Stage::average;
    if (stage_ == Stage::average && budget.run_each(cursor_, nodes, average_one)) stage_ = Stage::rank;
    if (stage_ == Stage::rank && budget.run_each(cursor_, bonds, rank_one, 256)) stage_ = Stage::judge;
    if (stage_ == Stage::judge && judge_seeds(loaded, budget)) stage_ = Stage::done;
    return stage_ == Stage::done;
}

std::uint64_t OverloadSearch::measure(const Loaded& loaded, std::uint32_t begin, std::uint32_t end,
                                      Executor* executor) {
    parallel_ranges(executor, end - begin, 1024, [&](std::uint32_t from, std::uint32_t to, std::uint32_t) {
        for (std::uint32_t bond = begin + from; bond < begin + to; ++bond) {
            if (loaded.carries(bond)) tractions_[bond] = loaded.carrier(bond).traction();
        }
    });
    return 6 * std::uint64_t{end - begin};
}

// Over faces that look every way, the mean stress along the normal is a third of the sum of the principal stresses.
std::uint64_t OverloadSearch::average(const Loaded& loaded, std::uint32_t node) {
    double force = 0;
    double area = 0;
    double least = 0;
    double most = 0;
    for (const Network::Neighbor& next : loaded.network.neighbors_of(node)) {
        const double opening = tractions_[next.bond].opening;
        if (opening == 0) continue;
        force += opening * loaded.network.faces[next.bond].area;
        area += loaded.network.faces[next.bond].area;
        least = std::min(least, opening);
        most = std::max(most, opening);
    }
    if (area > 0) thrusts_[node] = static_cast<float>(std::clamp(3 * force / area, least, most));
    return 1 + loaded.network.neighbors_of(node).size() / 2;
}

std::uint64_t OverloadSearch::rank(const Loaded& loaded, std::uint32_t bond) {
    const auto [a, b] = loaded.network.ends[bond];
    const float thrust = (thrusts_[a] + thrusts_[b]) / 2;
    const float usage =
        usage_of(tractions_[bond], thrust, loaded.network.faces[bond].strength, loaded.conditions.is_intact(bond))
            .share;
    if (!(usage > 0)) return 1;
    usages_[bond] = own_usages_[bond] = usage;
    const bool at_root = loaded.conditions.anchored[a] != 0 || loaded.conditions.anchored[b] != 0;
    const std::uint32_t band = band_of(at_root ? root_hint * usage : usage);
    if (band >= first_seeds_.size()) first_seeds_.resize(band + 1, no_index);
    next_seed_[bond] = std::exchange(first_seeds_[band], bond);
    return 2;
}

// What is far less overloaded than the worst may well be relieved by it, and is left for the next solution.
float OverloadSearch::least_failing() const {
    return std::max(std::sqrt(peak_), limit_);
}

bool OverloadSearch::judge_seeds(const Loaded& loaded, Budget& budget) {
    while (first_seeds_.size() > band_of(least_hint * std::min(peak_, least_failing()))) {
        if (budget.used_up()) return false;
        const std::uint32_t seed = first_seeds_.back();
        if (seed == no_index) {
            first_seeds_.pop_back();
            continue;
        }
        first_seeds_.back() = next_seed_[seed];
        budget.charge(1);
        const std::uint8_t times = times_cut_[seed];
        if (times == 0 || (times < most_cuts && own_usages_[seed] > unexplained * usages_[seed]))
            judge_round(loaded, seed, budget);
    }
    return true;
}

// A slanted section may read low, so it is cut again square to the member.
void OverloadSearch::judge_round(const Loaded& loaded, std::uint32_t seed, Budget& budget) {
    const Vec3 normal = loaded.network.faces[seed].normal;
    if (!judge_cut(loaded, seed, normal, budget)) return;
    const Vec3 axis(section_.axis());
    const Link& link = loaded.network.links[seed];
    const float slant = glm::dot(axis, normal);
    const bool may_matter = section_.worst().usage.share >= least_hint * std::min(peak_, least_failing());
    if (may_matter && slant > too_slanted && slant < nearly_square && glm::dot(axis, link.arm - link.other_arm) > 0)
        judge_cut(loaded, seed, axis, budget);
}

bool OverloadSearch::judge_cut(const Loaded& loaded, std::uint32_t seed, const Vec3& normal, Budget& budget) {
    const Cut& cut = cutter_.cut(loaded, seed, normal, budget);
    if (cut.crossings.empty()) {
        if (times_cut_[seed] == 0) usages_[seed] = std::min(usages_[seed], peak_);
        return false;
    }
    budget.charge(section_.fit(loaded, cut, thrusts_, own_usages_));
    for (const Section::Element& element : section_.elements()) {
        std::uint8_t& times = times_cut_[element.bond];
        usages_[element.bond] = std::max(times > 0 ? usages_[element.bond] : 0, element.usage.share);
        times = std::min<std::uint8_t>(times + 1, most_cuts);
    }
    const float usage = section_.worst().usage.share;
    peak_ = std::max(peak_, usage);
    if (usage > limit_ && usage >= least_failing()) budget.charge(failures_.add(loaded, section_));
    return !cut.at_root;
}

Overloads OverloadSearch::take_overloads() {
    Overloads verdict = failures_.verdict(least_failing());
    verdict.peak_usage = peak_;
    return verdict;
}

}  // namespace sunder::stress

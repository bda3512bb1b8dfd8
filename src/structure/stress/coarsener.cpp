// Aggregation with rigid-body modes, after Bulgakov (1993). A rigid aggregate is too stiff, so the links between
// aggregates are softened to stand for the greater length of material between their centres.
#include "structure/stress/coarsener.h"

#include "sunder/core/id.h"

#include <utility>

namespace sunder::stress {
namespace {

/// A body joins an aggregate only through a link with this share of its strongest, so no aggregate spans a hinge.
constexpr float strong_share = 0.3F;
constexpr std::size_t largest_aggregate = 8;
constexpr double softest = 0.4;

Compliance invert(const SpringSum& sum) {
    Symmetric<double> bending = sum.bending();
    bending.diagonal *= 1 + 1e-6;  // So that the inverse is still positive once it is rounded.
    const DVec3& d = bending.diagonal;
    const DVec3& o = bending.off;
    const DVec3 diagonal(d.y * d.z - o.y * o.y, d.z * d.x - o.z * o.z, d.x * d.y - o.x * o.x);
    const DVec3 off(o.y * o.z - o.x * d.z, o.z * o.x - o.y * d.x, o.x * o.y - o.z * d.y);
    const double scale = 1 / (d.x * diagonal.x + o.x * off.x + o.z * off.z);
    return {Vec3(sum.center()), static_cast<float>(1 / sum.stiffness), Vec4(scale * diagonal, 0), Vec4(scale * off, 0)};
}

}  // namespace

Coarsener::Coarsener(std::vector<DVec3> centers) : centers_(std::move(centers)) {}

bool Coarsener::advance(Level& fine, Level& coarse, Budget& budget) {
    const auto run = [&](Stage stage, std::size_t count, auto work) {
        if (stage_ == stage && budget.run_each(cursor_, count, work)) stage_ = Stage(static_cast<int>(stage) + 1);
    };
    if (stage_ == Stage::start) {
        const std::size_t size = fine.size();
        if (!budget.grow(sums_, size) || !budget.grow(strongest_, size) || !budget.grow(touched_by_, size, no_index) ||
            !budget.grow(fine.parents, size, no_index))
            return false;
        crossings_.reserve(fine.links.size());
        fine.compliances.reserve(size);
        fine.offsets.reserve(size);
        coarse.links.reserve(fine.links.size() / 2);
        coarse.others.reserve(fine.links.size() / 2);
        stage_ = Stage::weigh;
    }
    run(Stage::weigh, fine.size(), [&](std::uint32_t row) { return weigh(fine, row); });
    run(Stage::group, fine.size(), [&](std::uint32_t row) { return group(fine, row); });
    run(Stage::place, fine.size(), [&](std::uint32_t row) { return place(fine, row); });
    run(Stage::sort_links, fine.size(), [&](std::uint32_t row) { return sort_links(fine, row); });
    run(Stage::merge_links, aggregate_count(), [&](std::uint32_t row) { return merge_links(fine, coarse, row); });
    return stage_ == Stage::done;
}

std::uint64_t Coarsener::weigh(Level& fine, std::uint32_t row) {
    for (std::uint32_t i = fine.starts[row]; i < fine.starts[row + 1]; ++i) {
        const Link& link = fine.links[i];
        const std::uint32_t other = fine.others[i];
        sums_[row].add(link, link.arm);
        if (other == fine.size()) continue;
        sums_[other].add(link, link.other_arm);
        if (link.stiffness > strongest_[row].stiffness) strongest_[row] = {link.stiffness, other};
        if (link.stiffness > strongest_[other].stiffness) strongest_[other] = {link.stiffness, row};
    }
    fine.compliances.push_back(invert(sums_[row]));
    return 5 + 3 * (fine.starts[row + 1] - fine.starts[row]);
}

void Coarsener::join(Level& fine, std::uint32_t row, std::uint32_t aggregate) {
    if (aggregate == aggregate_count()) {
        sizes_.push_back(0);
        coarse_centers_.emplace_back(0);
        first_crossing_.push_back(no_index);
        slots_.push_back(no_index);
    }
    fine.parents[row] = aggregate;
    coarse_centers_[aggregate] +=
        (centers_[row] - coarse_centers_[aggregate]) / static_cast<double>(++sizes_[aggregate]);
}

// An aggregate is a seed, its free neighbours, and the bodies that touch two of those, which keeps it compact.
std::uint64_t Coarsener::group(Level& fine, std::uint32_t row) {
    if (fine.parents[row] != no_index) return 0;
    const std::uint32_t aggregate = aggregate_count();
    std::uint64_t cost = 4;
    members_.assign(1, row);
    for (std::size_t m = 0; m < members_.size(); ++m) {
        for (std::uint32_t i = fine.starts[members_[m]]; i < fine.starts[members_[m] + 1]; ++i) {
            const std::uint32_t other = fine.others[i];
            cost += 2;
            if (other == fine.size() || fine.parents[other] != no_index || members_.size() >= largest_aggregate)
                continue;
            if (fine.links[i].stiffness < strong_share * strongest_[other].stiffness) continue;
            if (std::exchange(touched_by_[other], aggregate) != aggregate && m > 0) continue;
            members_.push_back(other);
            join(fine, other, aggregate);
        }
    }
    const bool follows = members_.size() == 1 && strongest_[row].stiffness > 0;
    if (follows && fine.parents[strongest_[row].row] == no_index) join(fine, strongest_[row].row, aggregate);
    join(fine, row, follows ? fine.parents[strongest_[row].row] : aggregate);
    return cost;
}

std::uint64_t Coarsener::place(Level& fine, std::uint32_t row) {
    fine.offsets.emplace_back(centers_[row] - coarse_centers_[fine.parents[row]], 0);
    return 1;
}

std::uint64_t Coarsener::sort_links(const Level& fine, std::uint32_t row) {
    for (std::uint32_t i = fine.starts[row]; i < fine.starts[row + 1]; ++i) {
        const std::uint32_t other = fine.others[i] == fine.size() ? aggregate_count() : fine.parents[fine.others[i]];
        if (other == fine.parents[row]) continue;
        std::uint32_t& first = first_crossing_[std::min(other, fine.parents[row])];
        crossings_.push_back({row, i, first});
        first = static_cast<std::uint32_t>(crossings_.size() - 1);
    }
    return 1 + fine.starts[row + 1] - fine.starts[row];
}

std::uint64_t Coarsener::merge_links(const Level& fine, Level& coarse, std::uint32_t aggregate) {
    slots_.resize(aggregate_count() + 1, no_index);
    merged_.clear();
    std::uint64_t cost = 0;
    for (std::uint32_t c = first_crossing_[aggregate]; c != no_index; c = crossings_[c].next, cost += 3) {
        const Link& link = fine.links[crossings_[c].link];
        std::uint32_t inside = crossings_[c].row;
        std::uint32_t outside = fine.others[crossings_[c].link];
        const bool reversed = fine.parents[inside] != aggregate;
        if (reversed) std::swap(inside, outside);
        const std::uint32_t other = outside == fine.size() ? aggregate_count() : fine.parents[outside];
        if (slots_[other] == no_index) {
            slots_[other] = static_cast<std::uint32_t>(merged_.size());
            merged_.push_back({other});
        }
        Merged& merged = merged_[slots_[other]];
        merged.springs.add(link, DVec3(fine.offsets[inside]) + DVec3(reversed ? link.other_arm : link.arm));
        merged.weighted_length += double{link.stiffness} * link.length;
    }
    for (const Merged& merged : merged_) {
        coarse.add_link(coarse_link(merged, aggregate), merged.other);
        slots_[merged.other] = no_index;
    }
    coarse.end_row();
    return cost + 8 * merged_.size();
}

Link Coarsener::coarse_link(const Merged& merged, std::uint32_t aggregate) const {
    const bool grounded = merged.other == aggregate_count();
    const DVec3 arm = merged.springs.center();
    const DVec3 other_arm = grounded ? DVec3(0) : arm + (coarse_centers_[aggregate] - coarse_centers_[merged.other]);
    const double fine_length = merged.weighted_length / merged.springs.stiffness;
    const double softening =
        std::clamp<double>(fine_length / std::max(glm::distance(arm, other_arm), fine_length), softest, 1.0);
    const Symmetric<double> bending = merged.springs.bending();
    return {.arm = Vec3(arm),
            .stiffness = static_cast<float>(softening * merged.springs.stiffness),
            .other_arm = Vec3(other_arm),
            .length = static_cast<float>(fine_length / softening),
            .bending_diagonal = Vec3(softening * (1 + 1e-6) * bending.diagonal),
            .bending_off = Vec3(softening * bending.off)};
}

}  // namespace sunder::stress

// Which ropes of a linkage are taut, and where they slip. Legs with a slipping wrap between them are one run, whose
// tension changes there by the capstan law: T₂ = T₁ exp(±μθ).
#include "core/portable_math.h"
#include "physics/joint_table.h"
#include "physics/linkage.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double least_rope_speed = 1e-5;  ///< m/s.

double most_ratio(const RopeWrap& wrap) {
    return portable::exp(std::min<double>(wrap.grip, tuning.greatest_grip));
}

bool slips(const RopeWrap& wrap) {
    return wrap.slip != 0 || wrap.grip == 0;
}

}  // namespace

void Linkage::list_runs() {
    system_.runs.clear();
    for (const Member& member : members_) {
        if (member.is_rope) list_runs(member);
        for (std::uint32_t i = member.held.first + (member.is_rope ? member.held.count : 0); i < member.end; ++i) {
            system_.runs.push_back({i});
        }
    }
}

/// Also puts the impulses in the proportions that the runs ask for.
void Linkage::list_runs(const Member& rope) {
    const std::span<ConstraintRow> legs = system_.freedoms_of(rope.held);
    const std::span<const RopeWrap> wraps = rope.joint->wraps;
    for (std::uint32_t first = 0, end = 1; first < legs.size(); first = end++) {
        legs[first].share = 1;
        for (; end < legs.size() && slips(wraps[end - 1]); ++end) {
            const double ratio = most_ratio(wraps[end - 1]);
            legs[end].share = legs[end - 1].share * (wraps[end - 1].slip > 0 ? ratio : 1 / ratio);
        }
        const std::span<ConstraintRow> run = legs.subspan(first, end - first);
        const ConstraintRow most = *std::ranges::max_element(run, {}, &ConstraintRow::share);
        for (ConstraintRow& leg : run) {
            leg.share /= most.share;
            system_.pull(leg, (rope.taut ? leg.share * most.impulse : 0) - leg.impulse);
        }
        if (rope.taut) system_.runs.push_back({rope.held.first + first, end - first});
    }
}

/// Changes what the last solve has shown to be wrong, and says whether there was any such thing.
bool Linkage::revise(Member& rope, bool one_change) {
    if (rope.pushes) return false;
    const std::span<ConstraintRow> legs = system_.freedoms_of(rope.held);
    if (!rope.taut) {
        double excess = 0;
        for (const ConstraintRow& leg : legs) excess += system_.excess(leg);
        return rope.taut = excess > least_rope_speed;
    }
    if (std::ranges::max(legs, {}, &ConstraintRow::impulse).impulse <= 0) {
        rope.taut = std::ranges::all_of(legs, [](const ConstraintRow& leg) { return leg.impulse == 0; });
        return !rope.taut;
    }
    bool changed = false;
    double flow = 0;  // Over the wrap, towards the end.
    for (std::size_t i = legs.size() - 1; i > 0 && !(changed && one_change); --i) {
        RopeWrap& wrap = rope.joint->wraps[i - 1];
        flow += system_.excess(legs[i]);
        if (wrap.grip == 0) continue;
        const auto [low, high] = std::minmax(legs[i - 1].impulse, legs[i].impulse);
        if (wrap.slip == 0 && high > low && high > most_ratio(wrap) * low) {
            wrap.slip = legs[i].impulse == high ? 1 : -1;
            changed = true;
        } else if (wrap.slip * flow < -least_rope_speed) {
            wrap.slip = 0;
            changed = true;
        }
    }
    return changed;
}

}  // namespace sunder

#include "cable/crossing_finder.h"

#include "core/saturate.h"
#include "core/sort_unique.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace sunder {
namespace {

constexpr std::uint32_t segments_in_a_run = 8;
constexpr std::uint32_t segments_in_a_stretch = 16 * segments_in_a_run;
/// The share of their overlap by which two cables part in a step. More makes them spring apart.
constexpr double parting_share = 0.2;
// As shares of the distance at which two cables touch.
constexpr double watched_distance = 1.5;
constexpr double laid_through_distance = 0.05;
constexpr double tied_together_distance = 0.6;

/// How many groups of `size` hold `count`.
std::uint32_t groups_of(std::uint32_t count, std::uint32_t size) {
    return (count + size - 1) / size;
}

struct Approach {
    std::array<double, 2> alongs{};
    DVec3 gap{0};  ///< From the second to the first.
    double distance = 0;
};

/// Ericson, "Real-Time Collision Detection", 5.1.9.
Approach approach_of(const Segment& first, const Segment& second) {
    const DVec3 u = first.b - first.a;
    const DVec3 v = second.b - second.a;
    const DVec3 w = first.a - second.a;
    const double uu = std::max(length_squared(u), 1e-20);
    const double vv = std::max(length_squared(v), 1e-20);
    const double uv = glm::dot(u, v);
    const double skew = uu * vv - uv * uv;
    double s = skew > 1e-9 * uu * vv ? std::clamp((uv * glm::dot(v, w) - vv * glm::dot(u, w)) / skew, 0.0, 1.0) : 0.5;
    const double t = std::clamp((uv * s + glm::dot(v, w)) / vv, 0.0, 1.0);
    s = std::clamp((uv * t - glm::dot(u, w)) / uu, 0.0, 1.0);
    const DVec3 gap = first.at(s) - second.at(t);
    return {{s, t}, gap, glm::length(gap)};
}

struct MovingSegment {
    Segment before;
    Segment after;

    MovingSegment(const Cable& cable, std::uint32_t i) : after{DVec3(cable.points[i]), DVec3(cable.points[i + 1])} {
        const std::vector<Vec3>& earlier = cable.asleep ? cable.points : cable.earlier_points;
        before = {DVec3(earlier[i]), DVec3(earlier[i + 1])};
    }
    Segment at(double time) const { return {glm::mix(before.a, after.a, time), glm::mix(before.b, after.b, time)}; }
    DVec3 move(double along) const { return after.at(along) - before.at(along); }
};

/// Follows two segments through the step by conservative advancement, to its end or until they are about to cross.
std::optional<CableCrossing> crossing_of(const MovingSegment& a, const MovingSegment& b, double apart, double least,
                                         double furthest) {
    double travel = 0;
    for (const int i : {0, 1}) {
        for (const int k : {0, 1}) travel = std::max(travel, glm::distance(a.move(i), b.move(k)));
    }
    const Approach first = approach_of(a.before, b.before);
    if (first.distance < least * apart || travel > furthest || first.distance - travel > watched_distance * apart)
        return {};
    Approach last = first;
    double time = 0;
    for (int i = 0; i < 32 && time < 1 && last.distance > 0.3 * std::min(apart, first.distance); ++i) {
        time = std::min(time + 0.9 * last.distance / std::max(travel, 1e-12), 1.0);
        last = approach_of(a.at(time), b.at(time));
    }
    const auto [s, t] = last.alongs;
    const DVec3 normal = last.gap / last.distance;
    const double gap = glm::dot(normal, a.after.at(s) - b.after.at(t));
    if (gap > watched_distance * apart) return {};
    const DVec3 edge = a.after.b - a.after.a;
    return CableCrossing{.alongs = last.alongs,
                         .normal = normal,
                         .tangent = normalize_or(edge - glm::dot(edge, normal) * normal, perpendicular(normal)),
                         .room = gap - std::min(apart, glm::mix(first.distance, apart, parting_share)),
                         .slip = a.move(s) - b.move(t)};
}

bool is_near_a_tip(const Cable& cable, std::uint32_t segment, double along, double apart) {
    const double place = glm::mix<double>(cable.distances[segment], cable.distances[segment + 1], along);
    const double reach = watched_distance * apart;
    return (!cable.spans.front().ends[0].pinned && place - cable.distances.front() < reach) ||
           (!cable.spans.back().ends[1].pinned && cable.distances.back() - place < reach);
}

bool may_meet(const Cable& a, const Cable& b) {
    return (a.blocks & b.channel) != 0 && (b.blocks & a.channel) != 0;
}

bool share_a_pin(const Cable& a, const Cable& b, double apart) {
    const auto any_pin = [](const Cable& cable, auto test) {
        return std::ranges::any_of(cable.spans, [&](const CableSpan& span) {
            return std::ranges::any_of(span.ends, [&](const SpanEnd& end) { return end.pinned && test(end.pin); });
        });
    };
    return any_pin(a, [&](const CablePin& one) {
        return any_pin(b, [&](const CablePin& other) { return glm::distance(one.position, other.position) < apart; });
    });
}

}  // namespace

bool is_curled(const Cable& cable) {
    const Vec3 chord = cable.points.back() - cable.points.front();
    const CableSpan& first = cable.spans.front();
    if (cable.spans.size() == 1 && (first.taut || glm::length(chord) > first.length * (1 - 1.0 / first.segments())))
        return false;
    for (std::size_t i = 1; i < cable.points.size(); ++i) {
        if (glm::dot(cable.points[i] - cable.points[i - 1], chord) <= 0) return true;
    }
    return false;
}

/// Cuts space into strips across the axis on which they are most spread out, and sweeps each strip along the next. One
/// sweep of a whole field of cables would try each against all in its row.
void CrossingFinder::pair_awake() {
    Aabb all;
    Vec3 sizes(0);
    for (const Boxed& each : awake_) {
        all.include(each.box.min);
        sizes += each.box.size();
    }
    const Vec3 size = all.size();
    const int across = size.x >= std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    const int axis = size[(across + 1) % 3] >= size[(across + 2) % 3] ? (across + 1) % 3 : (across + 2) % 3;
    // No narrower than the mean box, so that a box is in two strips or so.
    const auto count = static_cast<float>(awake_.size());
    const float per_metre = count / std::max({sizes[across], size[across], 1e-6F});
    const auto strip_at = [&](float place) {
        return saturate_to_int<std::uint32_t>((place - all.min[across]) * per_metre, 0,
                                              static_cast<std::uint32_t>(awake_.size()));
    };
    strip_starts_.reserve(awake_.capacity() + 2);
    strip_starts_.assign(awake_.size() + 2, 0);
    const auto for_strips = [&](auto visit) {
        for (std::uint32_t i = 0; i < awake_.size(); ++i) {
            const std::uint32_t last = strip_at(awake_[i].box.max[across]);
            for (std::uint32_t strip = strip_at(awake_[i].box.min[across]); strip <= last; ++strip) visit(strip, i);
        }
    };
    for_strips([&](std::uint32_t strip, std::uint32_t /*i*/) { ++strip_starts_[strip]; });
    std::partial_sum(strip_starts_.begin(), strip_starts_.end(), strip_starts_.begin());
    in_strips_.reserve(3 * awake_.capacity());
    in_strips_.resize(strip_starts_.back());
    for_strips([&](std::uint32_t strip, std::uint32_t i) {
        in_strips_[--strip_starts_[strip]] = {awake_[i].box.min[axis], i};
    });

    for (std::uint32_t strip = 0; strip <= awake_.size(); ++strip) {
        const auto end = in_strips_.begin() + strip_starts_[strip + 1];
        auto one = in_strips_.begin() + strip_starts_[strip];
        for (std::sort(one, end); one != end; ++one) {
            const auto& [box, slot] = awake_[one->second];
            for (auto next = one + 1; next != end && next->first <= box.max[axis]; ++next) {
                const Boxed& other = awake_[next->second];
                if (box.overlaps(other.box) && strip_at(std::max(box.min[across], other.box.min[across])) == strip)
                    pairs_.emplace_back(std::minmax(slot, other.slot));
            }
        }
    }
}

void CrossingFinder::pair_with_sleepers(CableSolver::Data& data) {
    if (std::exchange(data.sleepers_changed, false)) {
        boxes_.clear();
        sleeper_slots_.clear();
        data.cables.for_each([&](CableId id, const Cable& cable) {
            if (!cable.asleep) return;
            boxes_.push_back(crossing_bounds(cable));
            sleeper_slots_.push_back(id.index);
        });
        sleepers_ = BoxTree(boxes_);
    }
    if (sleeper_slots_.empty()) return;
    for (const Boxed& each : awake_) {
        sleepers_.find(each.box, found_);
        for (const std::uint32_t item : found_) {
            const Cable* other = data.cables.find(data.cables.id_at(sleeper_slots_[item]));
            if (other != nullptr && other->asleep && !other->paused)
                pairs_.emplace_back(std::minmax(each.slot, sleeper_slots_[item]));
        }
    }
}

std::uint32_t CrossingFinder::box_segments(const Cable& cable) {
    const auto first = static_cast<std::uint32_t>(boxes_.size());
    const auto count = static_cast<std::uint32_t>(cable.points.size()) - 1;
    const std::vector<Vec3>& earlier = cable.asleep ? cable.points : cable.earlier_points;
    const std::uint32_t stretches = first + count + groups_of(count, segments_in_a_run);
    boxes_.resize(stretches + groups_of(count, segments_in_a_stretch));
    for (std::uint32_t i = 0; i < count; ++i) {
        Aabb box;
        for (const Vec3& point : {cable.points[i], cable.points[i + 1], earlier[i], earlier[i + 1]}) box.include(point);
        boxes_[first + i] = box.grown(static_cast<float>(0.5 * watched_distance) * cable.properties.width);
        boxes_[first + count + i / segments_in_a_run].include(boxes_[first + i]);
        boxes_[stretches + i / segments_in_a_stretch].include(boxes_[first + i]);
    }
    return first;
}

bool CrossingFinder::cross(const CableSolver::Data& data, CableId a, CableId b, double seconds) {
    const Cable& one = *data.cables.find(a);
    const Cable& other = *data.cables.find(b);
    const auto boxes_of = [&](CableId id) {
        return &boxes_[first_boxes_[std::ranges::lower_bound(involved_, id) - involved_.begin()]];
    };
    const Aabb* ones = boxes_of(a);
    const Aabb* others = boxes_of(b);
    const auto n = static_cast<std::uint32_t>(one.points.size()) - 1;
    const auto m = static_cast<std::uint32_t>(other.points.size()) - 1;
    const double apart = 0.5 * (one.properties.width + other.properties.width);
    const double least = a != b && share_a_pin(one, other, apart) ? tied_together_distance : laid_through_distance;

    const auto consider = [&](std::uint32_t i, std::uint32_t k) {
        // A cable's own segments can meet only if there is enough between them to turn back in.
        if (a == b && (k <= i + 1 || one.distances[k] - one.distances[i + 1] < 1.6 * apart)) return;
        if (!ones[i].overlaps(others[k])) return;
        std::optional<CableCrossing> found = crossing_of({one, i}, {other, k}, apart, least, furthest_move_);
        // A point between two segments belongs to the second.
        if (!found || (found->alongs[0] == 1 && i + 1 < n) || (found->alongs[1] == 1 && k + 1 < m)) return;
        // The two ends of a cut lie in each other, and to part them along their length would take any force.
        if (is_near_a_tip(one, i, found->alongs[0], apart) && is_near_a_tip(other, k, found->alongs[1], apart)) return;
        found->cables = {a, b};
        found->segments = {i, k};
        found->friction = std::sqrt(one.properties.friction * other.properties.friction);
        crossings_.push_back(*found);
    };
    const auto ahead = static_cast<float>((top_speed_of(one) + top_speed_of(other)) * seconds);
    const std::size_t found_before = crossings_.size();
    bool near = false;
    const Aabb* stretches = others + m + groups_of(m, segments_in_a_run);
    for (std::uint32_t i = 0; i < n; i += segments_in_a_run) {
        const Aabb reach = ones[n + i / segments_in_a_run].grown(ahead);
        for (std::uint32_t k = a == b ? i : 0; k < m; k += segments_in_a_run) {
            if (k % segments_in_a_stretch == 0 && !reach.overlaps(stretches[k / segments_in_a_stretch])) {
                k += segments_in_a_stretch - segments_in_a_run;
                continue;
            }
            const bool distinct = a != b || k > i + segments_in_a_run;
            near |= distinct && reach.overlaps(others[m + k / segments_in_a_run]);
            if (!ones[n + i / segments_in_a_run].overlaps(others[m + k / segments_in_a_run])) continue;
            for (std::uint32_t p = i; p < std::min(i + segments_in_a_run, n); ++p) {
                for (std::uint32_t q = k; q < std::min(k + segments_in_a_run, m); ++q) consider(p, q);
            }
        }
    }
    return near || crossings_.size() > found_before;
}

std::span<const CableCrossing> CrossingFinder::find(CableSolver::Data& data, double seconds, bool last) {
    furthest_move_ = std::max(teleport_speed * seconds, 0.25);
    awake_.clear();
    pairs_.clear();
    involved_.clear();
    crossings_.clear();
    for (std::size_t i = 0; i < data.outcomes.size(); ++i) {
        const CableOutcome& outcome = data.outcomes[i];
        const std::uint32_t slot = data.stirred[i];
        data.sleepers_changed |= outcome.fell_asleep;
        if (!last && !outcome.hurried) continue;
        if (!outcome.swept.empty()) awake_.push_back({outcome.swept, slot});
        if (outcome.curled) pairs_.emplace_back(slot, slot);
        if (outcome.pressed) involved_.push_back(data.cables.id_at(slot));
    }
    if (!awake_.empty()) {
        pair_awake();
        pair_with_sleepers(data);
    }
    const auto cable_in = [&](std::uint32_t slot) -> const Cable& {
        return *data.cables.find(data.cables.id_at(slot));
    };
    std::erase_if(pairs_, [&](const auto& pair) { return !may_meet(cable_in(pair.first), cable_in(pair.second)); });
    sort_unique(pairs_);
    for (const auto& [a, b] : pairs_) involved_.insert(involved_.end(), {data.cables.id_at(a), data.cables.id_at(b)});
    sort_unique(involved_);

    boxes_.clear();
    first_boxes_.clear();
    for (const CableId id : involved_) first_boxes_.push_back(box_segments(*data.cables.find(id)));
    data.crowd.clear();
    for (const auto& [a, b] : pairs_) {
        const std::array ids{data.cables.id_at(a), data.cables.id_at(b)};
        if (cross(data, ids[0], ids[1], seconds)) data.crowd.insert(data.crowd.end(), ids.begin(), ids.end());
    }
    sort_unique(data.crowd);
    return crossings_;
}

}  // namespace sunder

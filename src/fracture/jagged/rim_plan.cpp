#include "fracture/jagged/rim_plan.h"

#include "mesh/triangulator.h"
#include "sunder/mesh/polygon.h"

#include <algorithm>

namespace sunder {
namespace {

using RimRing = std::vector<RimPoint>;

bool is_on_rim(const RimPoint& point) {
    return point.sides[0].fence != no_index;
}

/// Finds the ring of `second` that runs back along `ring`. The result starts where a stretch of rim does, or is empty.
RimRing match_ring(std::span<const OutlineCorner> ring, const CapOutline& second, const Vec3& shift, double tolerance) {
    const std::size_t count = ring.size();
    std::size_t start = 0;
    while (start < count && (ring[start].fence == no_index || ring[(start + count - 1) % count].fence != no_index))
        ++start;

    RimRing points;
    points.reserve(count);
    for (const std::vector<OutlineCorner>& other : second) {
        for (std::size_t offset = 0; offset < count && other.size() == count; ++offset) {
            points.clear();
            for (std::size_t i = 0; i < count; ++i) {
                const OutlineCorner& own = ring[(start + i) % count];
                const OutlineCorner same{other[(offset + count - i) % count].at,
                                         other[(offset + count - i - 1) % count].fence};
                if (length_squared(same.at + shift - own.at) > tolerance * tolerance) break;
                if ((same.fence == no_index) != (own.fence == no_index)) break;
                points.push_back({.sides = {own, same}});
            }
            if (points.size() == count) return points;
        }
    }
    return {};
}

double edge_length(const RimRing& ring, std::size_t i) {
    return glm::distance(ring[i].flat, ring[i + 1 == ring.size() ? 0 : i + 1].flat);
}

/// Adds the points of one stretch of rim to the plan, and more where teeth should meet.
void add_stretch(const RimRing& ring, std::size_t begin, std::size_t end, double tooth_length, Random& random,
                 RimPlan& plan) {
    double length = 0;
    for (std::size_t i = begin; i < end; ++i) length += edge_length(ring, i);
    const auto count = static_cast<int>(length / tooth_length + 0.68);
    const double slack = 0.1 * length / std::max(count, 1);
    int begun = 0;
    double station = 0;
    const auto add = [&](const RimPoint& point, bool begins_tooth) {
        if (begins_tooth) {
            plan.teeth.push_back({.first = static_cast<std::uint32_t>(plan.points.size())});
            station = (++begun + random.between(-0.3, 0.3)) * length / count;
        }
        if (count > 0) ++plan.teeth.back().edges;
        plan.points.push_back(point);
    };
    double passed = 0;
    for (std::size_t i = begin; i < end; ++i) {
        const double edge_end = passed + edge_length(ring, i);
        add(ring[i], begun < count && station < passed + slack);
        while (begun < count && station < edge_end - slack) {
            const double share = (station - passed) / (edge_end - passed);
            passed = station;
            add({.flat = glm::mix(plan.points.back().flat, ring[(i + 1) % ring.size()].flat, share),
                 .share = static_cast<float>(share)},
                true);
        }
        passed = edge_end;
    }
}

void add_ring(const RimRing& ring, double tooth_length, Random& random, RimPlan& plan) {
    const auto first = static_cast<std::uint32_t>(plan.points.size());
    for (std::size_t begin = 0; begin < ring.size();) {
        std::size_t end = begin;
        while (end < ring.size() && is_on_rim(ring[end])) ++end;
        if (end > begin) add_stretch(ring, begin, end, tooth_length, random, plan);
        if (end < ring.size()) plan.points.push_back(ring[end]);
        begin = end + 1;
    }
    const auto last = static_cast<std::uint32_t>(plan.points.size());
    for (std::uint32_t i = first; i < last; ++i) plan.points[i].next = i + 1 == last ? first : i + 1;
    plan.ring_ends.push_back(last);
}

/// How far along the segment from `from` to `to` it crosses the other, between the ends of both; or else one.
double crossing_share(const DVec2& from, const DVec2& to, const DVec2& a, const DVec2& b) {
    const double before = turn(a, b, from);
    const double after = turn(a, b, to);
    return before * after < 0 && turn(from, to, a) * turn(from, to, b) < 0 ? before / (before - after) : 1;
}

/// Puts the apex under the middle of the tooth, short of the far side. False if the notch would not lie in the face.
bool place_apex(Tooth& tooth, std::span<const Tooth> earlier, std::span<const RimPoint> points) {
    const std::span<const RimPoint> own = points.subspan(tooth.first, tooth.edges);
    const DVec2 start = own.front().flat;
    const DVec2 end = points[own.back().next].flat;
    const auto clear_share = [&](const DVec2& from, const DVec2& to) {
        double share = 1;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (i - tooth.first >= tooth.edges)
                share = std::min(share, crossing_share(from, to, points[i].flat, points[points[i].next].flat));
        }
        return share;
    };

    const DVec2 inward(start.y - end.y, end.x - start.x);
    const DVec2 middle = own.size() % 2 == 0 ? own[own.size() / 2].flat
                                             : (own[own.size() / 2].flat + points[own[own.size() / 2].next].flat) / 2.0;
    const double depth = 0.45 * clear_share(middle, middle + inward);
    tooth.apex = middle + depth * inward;
    tooth.reach = static_cast<float>(glm::length(inward) * std::min(0.42, 5 * depth));

    const auto faces_apex = [&](const RimPoint& point) {
        return turn(point.flat, points[point.next].flat, tooth.apex) > 0;
    };
    const auto meets = [&](const Tooth& other) {
        for (const DVec2& corner :
             {points[other.first].flat, points[points[other.first + other.edges - 1].next].flat}) {
            if (crossing_share(start, tooth.apex, corner, other.apex) < 1) return true;
            if (crossing_share(end, tooth.apex, corner, other.apex) < 1) return true;
        }
        return false;
    };
    const auto is_in_notch = [&](const RimPoint& point) {
        return (&point < &own.front() || &point > &own.back()) && turn(start, end, point.flat) > 0 &&
               turn(end, tooth.apex, point.flat) > 0 && turn(tooth.apex, start, point.flat) > 0;
    };
    return depth > 0.01 && std::ranges::all_of(own, faces_apex) && clear_share(start, tooth.apex) == 1 &&
           clear_share(end, tooth.apex) == 1 && std::ranges::none_of(earlier, meets) &&
           std::ranges::none_of(points, is_in_notch);
}

}  // namespace

RimPlan plan_rim(const CapOutline& first, const CapOutline& second, const Vec3& shift, const Vec3& normal,
                 const RimStyle& style, Random random) {
    if (first.empty() || first.size() != second.size()) return {};
    RimPlan plan{.axes = FaceAxes(DVec3(normal), std::nullopt)};
    const DVec3 origin(first[0][0].at);
    plan.base = origin;

    std::vector<RimRing> rings;
    double twice_area = 0;
    double rim_length = 0;
    for (const std::vector<OutlineCorner>& corners : first) {
        RimRing& ring = rings.emplace_back(match_ring(corners, second, shift, style.tolerance));
        if (ring.empty()) return {};
        for (RimPoint& point : ring) point.flat = plan.axes.flatten(DVec3(point.sides[0].at) - origin);
        const double before = twice_area;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            twice_area += turn(DVec2(0), ring[i].flat, ring[i + 1 == ring.size() ? 0 : i + 1].flat);
            if (is_on_rim(ring[i])) rim_length += edge_length(ring, i);
        }
        if (twice_area > before) std::swap(rings.front(), rings.back());
    }
    if (!(rim_length > 0)) return {};

    // A thin wall has short teeth, as a long notch would go through it.
    const double length = std::clamp(10 * twice_area / rim_length, 0.25 * style.tooth_length, style.tooth_length);
    plan.points.reserve(first[0].size() + 8);
    plan.teeth.reserve(8);
    for (const RimRing& ring : rings) add_ring(ring, length, random, plan);

    std::size_t kept = 0;
    std::uint32_t donor = random.below(2);
    for (Tooth tooth : plan.teeth) {
        if (!place_apex(tooth, std::span(plan.teeth).first(kept), plan.points)) continue;
        tooth.donor = donor = random.unit() < 0.85 ? 1 - donor : donor;
        tooth.reach = static_cast<float>(style.jagged * random.between(0.5, 1.0) *
                                         std::min(double{tooth.reach}, style.most_reach[donor]));
        tooth.seed = random.bits();
        plan.teeth[kept++] = std::move(tooth);
    }
    plan.teeth.resize(kept);
    return kept > 0 ? std::move(plan) : RimPlan{};
}

}  // namespace sunder

// Bends that are pulled sideways slide along their edges. Those of one wrap lie too close to move one at a time, so
// they take a step of Newton's method together.
#include "cable/tightener.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr int most_slides = 4;
constexpr double longest_slide = 0.1;  ///< Metres.
constexpr double least_pull = 2e-4;    ///< Sideways, as a share of the tension.

}  // namespace

void Tightener::pull_and_slide() {
    pull();
    for (int round = 0; round < most_slides; ++round) {
        bool moved = false;
        for (std::size_t first = 1, end = 2; first + 1 < way_.size(); first = end++) {
            while (end + 1 < way_.size() && way_[end].body == way_[first].body) ++end;
            moved |= slide(first, end);
        }
        if (!moved) return;
        pull();
    }
}

/// The force on a bend, for a tension of one.
DVec3 Tightener::pull_at(std::size_t i) const {
    return normalize_or(way_[i - 1].point - way_[i].point, DVec3(0)) +
           normalize_or(way_[i + 1].point - way_[i].point, DVec3(0));
}

/// The way in which the skin runs straight: along an edge, or the axis of a cylinder.
DVec3 Tightener::ruling_at(std::size_t i) const {
    const Waypoint& bend = way_[i];
    const DVec3 along =
        normalize_or(way_[i + 1].point - bend.point, DVec3(0)) - normalize_or(way_[i - 1].point - bend.point, DVec3(0));
    const DVec3 probe = 0.15 * setting_.radius * along;
    const DVec3 axis =
        glm::cross(bend.on->nearest_to(bend.point - probe).normal, bend.on->nearest_to(bend.point + probe).normal);
    if (length_squared(axis) > 1e-14) return glm::normalize(bend.on->after.rotation * axis);
    return normalize_or(glm::cross(bend.normal, along), DVec3(0));
}

/// False if friction holds them all.
bool Tightener::solve_slips(std::size_t first, std::size_t end) {
    slips_.assign(end - first, {});
    bool any = false;
    for (std::size_t i = first; i < end; ++i) {
        const DVec3 pull = pull_at(i);
        const double pressure = -glm::dot(pull, way_[i].normal);
        const DVec3 sideways = pull + pressure * way_[i].normal;
        const DVec3 across = normalize_or(glm::cross(way_[i].normal, way_[i + 1].point - way_[i - 1].point), DVec3(0));
        const double held = way_[i].friction * std::max(pressure, 0.0);
        if (std::abs(glm::dot(sideways, across)) > held + least_pull) any = true;
        slips_[i - first].distance = held;
    }
    if (!any) return false;

    for (std::size_t i = first; i < end; ++i) slips_[i - first].way = ruling_at(i);
    for (std::size_t i = first; i < end; ++i) {
        Slip& slip = slips_[i - first];
        const double force = glm::dot(pull_at(i), slip.way);
        slip.distance = force - std::clamp(force, -slip.distance, slip.distance);
        const auto stiffness = [&](std::size_t other, const DVec3& other_way) {
            const DVec3 leg = way_[other].point - way_[i].point;
            const double squared = std::max(length_squared(leg), tolerance_ * tolerance_);
            return (glm::dot(slip.way, other_way) - glm::dot(slip.way, leg) * glm::dot(other_way, leg) / squared) /
                   std::sqrt(squared);
        };
        slip.own = stiffness(i - 1, slip.way) + stiffness(i + 1, slip.way) + 1e-6;
        if (i + 1 < end) slip.next = -stiffness(i + 1, slips_[i + 1 - first].way);
        if (i == first) continue;
        const Slip& before = slips_[i - 1 - first];
        slip.own = std::max(slip.own - before.next * before.next / before.own, 1e-6);
        slip.distance -= before.distance * before.next / before.own;
    }
    double after = 0;
    for (std::size_t i = slips_.size(); i-- > 0;) {
        after = slips_[i].distance = (slips_[i].distance - slips_[i].next * after) / slips_[i].own;
    }
    return true;
}

/// By something else, as the flange of a pulley is.
bool Tightener::is_blocked(const Waypoint& from, const DVec3& to) const {
    Aabb box;
    for (const DVec3& point : {from.point, to}) box.include(Vec3(point));
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Obstacle& other = setting_.obstacles[i];
        if (&other == from.on || !boxes_[i].overlaps(box)) continue;
        const double room = std::min(0.5 * setting_.radius, other.nearest_to(from.point).distance - tolerance_);
        const Segment way{other.after.unapply(from.point), other.after.unapply(to)};
        if (room > 0 && nearest(other.shape, way).distance < room) return true;
    }
    return false;
}

bool Tightener::slide(std::size_t first, std::size_t end) {
    if (!solve_slips(first, end)) return false;
    double farthest = 0;
    for (const Slip& slip : slips_) farthest = std::max(farthest, std::abs(slip.distance));
    const auto length_of = [](std::span<const Waypoint> run) {
        double length = 0;
        for (std::size_t i = 1; i < run.size(); ++i) length += glm::distance(run[i - 1].point, run[i].point);
        return length;
    };
    const std::span<Waypoint> run = std::span(way_).subspan(first - 1, end - first + 2);
    for (const double share : {1.0, 1.0 / 4, 1.0 / 16, 1.0 / 64}) {
        const double most = share * std::min(farthest, longest_slide);
        if (most <= 0.1 * tolerance_) break;
        ahead_.assign(run.begin(), run.end());
        bool free = true;
        for (std::size_t i = 0; i < slips_.size() && free; ++i) {
            Waypoint& bend = ahead_[i + 1];
            bend.point += slips_[i].way * (slips_[i].distance * most / farthest);
            free = !is_blocked(run[i + 1], bend.point) && settle(bend, most, true);
        }
        if (!free || length_of(ahead_) >= length_of(run)) continue;
        for (std::size_t i = 1; i < run.size(); ++i) {
            ahead_[i].known = Known::was_in_place;
            ahead_[i].was = {run[i - 1].point, run[i].point};
        }
        std::ranges::copy(ahead_, run.begin());
        return true;
    }
    return false;
}

}  // namespace sunder

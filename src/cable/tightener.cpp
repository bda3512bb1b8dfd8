#include "cable/tightener.h"

#include "core/saturate.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

/// Radians that an obstacle may turn at once. A wheel carries its bends round, and they must not cut through it.
constexpr double longest_turn = 0.25;
constexpr std::uint32_t most_turns = 16;
/// Metres by which a body may be off the way that its velocity gives, and keep its bends.
constexpr double keeping_reach = 0.1;
constexpr std::size_t most_bends = 2048;

Segment in_frame(const ObstacleFrame& frame, const Segment& line) {
    return {frame.unapply(line.a), frame.unapply(line.b)};
}

Aabb box_in(const ObstacleFrame& frame, const Aabb& box) {
    const DVec3 center = frame.apply(DVec3(box.center()));
    DVec3 half(0);
    for (int axis = 0; axis < 3; ++axis) half += glm::abs(frame.rotation[axis]) * (0.5 * box.size()[axis]);
    return {Vec3(center - half), Vec3(center + half)};
}

}  // namespace

void Tightener::begin(const LineSetting& setting, const Segment& ends) {
    setting_ = setting;
    tolerance_ = std::max(0.04 * setting.radius, 2e-4);
    box_obstacles();
    buried_ = {};
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Obstacle& obstacle = setting.obstacles[i];
        for (const int end : {0, 1}) {
            const DVec3 point = ends.at(end);
            if (boxes_[i].contains(Vec3(point)) && obstacle.nearest_to(point).distance < -setting.radius)
                buried_[end] = obstacle.collider->body;
        }
    }
}

void Tightener::box_obstacles() {
    boxes_.clear();
    for (const Obstacle& obstacle : setting_.obstacles) {
        Aabb box = box_in(obstacle.after, obstacle.bounds);
        if (obstacle.moves()) box.include(box_in(obstacle.before, obstacle.bounds));
        boxes_.push_back(box.grown(static_cast<float>(setting_.radius + tolerance_)));
    }
}

void Tightener::put_on(Waypoint& waypoint, const Obstacle& obstacle, const Nearest& found) const {
    waypoint.point = obstacle.after.apply(found.surface + setting_.radius * found.normal);
    waypoint.normal = obstacle.after.rotation * found.normal;
    waypoint.body = obstacle.collider->body;
    waypoint.friction = std::sqrt(setting_.friction * obstacle.collider->friction);
    waypoint.movable = obstacle.collider->inverse_mass > 0;
    waypoint.on = &obstacle;
}

/// Puts it on the nearest skin within reach, if there is one.
bool Tightener::settle(Waypoint& waypoint, double reach, bool any_body) const {
    const Aabb near = Aabb{Vec3(waypoint.point), Vec3(waypoint.point)}.grown(static_cast<float>(reach));
    const Obstacle* best = nullptr;
    Nearest least{.distance = setting_.radius + reach};
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Obstacle& obstacle = setting_.obstacles[i];
        if (!boxes_[i].overlaps(near) || (!any_body && obstacle.collider->body != waypoint.body)) continue;
        const Nearest found = obstacle.nearest_to(waypoint.point);
        if (found.distance >= least.distance || found.normal == DVec3(0)) continue;
        least = found;
        best = &obstacle;
    }
    if (best != nullptr) put_on(waypoint, *best, least);
    return best != nullptr;
}

void Tightener::load(const TautLine& line) {
    way_.assign(1, {{line.start}});
    for (const Bend& bend : line.bends) {
        Waypoint waypoint{bend};
        settle(waypoint, line.sketched ? setting_.radius : keeping_reach, line.sketched);
        if (glm::distance(waypoint.point, way_.back().point) < tolerance_) continue;
        const bool as_it_was = !line.sketched && waypoint.on != nullptr && waypoint.on == way_.back().on;
        waypoint.known = as_it_was ? Known::clear : Known::nothing;
        way_.push_back(waypoint);
    }
    way_.push_back({{line.end}});
}

void Tightener::store(TautLine& line) const {
    line.start = way_.front().point;
    line.end = way_.back().point;
    line.bends.assign(way_.begin() + 1, way_.end() - 1);
    line.sketched = false;
}

bool Tightener::is_buried_in(std::uint64_t body, std::array<bool, 2> ends) const {
    return body != 0 && ((ends[0] && body == buried_[0]) || (ends[1] && body == buried_[1]));
}

/// A bend on what a leg cuts most deeply, or has gone through.
std::optional<Tightener::Waypoint> Tightener::find_snag(const Waypoint& from, const Waypoint& to,
                                                        std::array<bool, 2> at_ends, double& along) const {
    const bool swept = to.known != Known::nothing;
    const Segment leg{from.point, to.point};
    Aabb box;
    for (const DVec3& point : {leg.a, leg.b, swept ? to.was.a : leg.a, swept ? to.was.b : leg.b})
        box.include(Vec3(point));

    std::optional<Waypoint> snag;
    double deepest = tolerance_;
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Obstacle& obstacle = setting_.obstacles[i];
        if (is_buried_in(obstacle.collider->body, at_ends) || !boxes_[i].overlaps(box)) continue;
        const Segment now = in_frame(obstacle.after, leg);
        Nearest cut = nearest(obstacle.shape, now);
        bool came_from_outside = false;
        if (swept) {
            const Segment was = in_frame(to.known == Known::was_earlier ? obstacle.before : obstacle.after, to.was);
            const double travel = std::max(glm::distance(was.a, now.a), glm::distance(was.b, now.b));
            if (cut.distance - travel > setting_.radius) continue;
            const Nearest at_first = nearest(obstacle.shape, was);
            if (to.known == Known::was_earlier && at_first.distance < -2 * setting_.radius) continue;
            cut = nearest_on_the_way(obstacle.shape, was, at_first, now, cut);
            came_from_outside = at_first.distance > 0;
            if (cut.distance > setting_.radius + travel / 32) continue;
        }
        if (cut.along <= 0 || cut.along >= 1 || cut.normal == DVec3(0)) continue;
        const double height = glm::dot(cut.normal, now.at(cut.along) - cut.surface);
        if (setting_.radius - height <= deepest) continue;
        // An end that is in the skin already cannot be drawn out of it.
        const double room = std::min(
            {setting_.radius, nearest(obstacle.shape, now.a).distance, nearest(obstacle.shape, now.b).distance});
        if (room < -setting_.radius || room - height <= deepest) continue;

        Waypoint bend;
        const double lift = setting_.radius + 2 * std::max(-cut.distance, 0.0);
        put_on(bend, obstacle, nearest(obstacle.shape, cut.surface + lift * cut.normal));
        const bool wrong_side = !came_from_outside && glm::dot(bend.normal, from.normal + to.normal) < -0.5;
        if (wrong_side || std::min(glm::distance(bend.point, leg.a), glm::distance(bend.point, leg.b)) < tolerance_)
            continue;
        snag = bend;
        along = cut.along;
        deepest = room - height;
    }
    return snag;
}

/// Goes along the line once, as one finds a convex hull: `way_` is a stack of the bends that press so far.
void Tightener::pull() {
    ahead_.assign(way_.rbegin(), way_.rend() - 1);
    way_.resize(1);
    std::size_t snags_left = most_bends - std::min(ahead_.size(), most_bends);
    while (!ahead_.empty()) {
        Waypoint& next = ahead_.back();
        const Waypoint& top = way_.back();
        if (next.known != Known::clear && snags_left > 0) {
            double along = 0;
            if (std::optional<Waypoint> snag = find_snag(top, next, {way_.size() == 1, ahead_.size() == 1}, along)) {
                --snags_left;
                snag->known = next.known;
                snag->was = {next.was.a, next.was.at(along)};
                next.was.a = snag->was.b;
                ahead_.push_back(*snag);
                continue;
            }
        }
        next.known = Known::clear;
        if (way_.size() > 1) {
            const DVec3& before = way_[way_.size() - 2].point;
            const DVec3 pull =
                normalize_or(before - top.point, DVec3(0)) + normalize_or(next.point - top.point, DVec3(0));
            const bool on_its_way_out = is_buried_in(top.body, {way_.size() == 2, ahead_.size() == 1});
            if (top.on == nullptr || on_its_way_out || glm::dot(pull, top.normal) > -1e-6) {
                next.known = Known::was_in_place;
                next.was = {before, top.point};
                way_.pop_back();
                continue;
            }
        }
        way_.push_back(next);
        ahead_.pop_back();
    }
}

void Tightener::tighten(TautLine& line, const LineSetting& setting) {
    begin(setting, {line.start, line.end});
    load(line);
    pull_and_slide();
    store(line);
}

/// Moves the bends with their obstacles.
void Tightener::carry(const Segment& ends) {
    DVec3 before = std::exchange(way_.front().point, ends.a);
    for (std::size_t i = 1; i < way_.size(); ++i) {
        Waypoint& waypoint = way_[i];
        waypoint.was = {std::exchange(before, waypoint.point), waypoint.point};
        const Obstacle* on = waypoint.on;
        if (on == nullptr || on != way_[i - 1].on) waypoint.known = Known::was_earlier;
        if (on == nullptr || !on->moves()) continue;
        waypoint.point = on->after.apply(on->before.unapply(waypoint.point));
        waypoint.normal = on->after.rotation * (waypoint.normal * on->before.rotation);
    }
    way_.back().point = ends.b;
}

void Tightener::advance(TautLine& line, const Segment& ends, const LineSetting& setting, double seconds) {
    begin(setting, {line.start, line.end});
    load(line);
    if (line.sketched) pull_and_slide();
    double spin = 0;
    for (const Waypoint& waypoint : way_) {
        if (waypoint.on != nullptr) spin = std::max<double>(spin, glm::length(waypoint.on->collider->angular_velocity));
    }
    const std::uint32_t turns = 1 + saturate_to_int<std::uint32_t>(spin * seconds / longest_turn, 0, most_turns);
    for (std::uint32_t turn = 1; turn <= turns; ++turn) {
        const double share = static_cast<double>(turn) / turns;
        for (Obstacle& obstacle : setting.obstacles) obstacle.advance((1 - share) * seconds);
        box_obstacles();
        carry({glm::mix(line.start, ends.a, share), glm::mix(line.end, ends.b, share)});
        turn < turns ? pull() : pull_and_slide();
    }
    store(line);
}

bool Tightener::is_clear(const Segment& line, const LineSetting& setting) {
    begin(setting, line);
    Aabb box;
    for (const DVec3& point : {line.a, line.b}) box.include(Vec3(point));
    for (std::size_t i = 0; i < boxes_.size(); ++i) {
        const Obstacle& obstacle = setting.obstacles[i];
        if (!boxes_[i].overlaps(box)) continue;
        const double room =
            std::min({setting.radius, obstacle.nearest_to(line.a).distance, obstacle.nearest_to(line.b).distance});
        if (room > 0 && nearest(obstacle.shape, in_frame(obstacle.after, line)).distance < 0.25 * room) return false;
    }
    return true;
}

}  // namespace sunder

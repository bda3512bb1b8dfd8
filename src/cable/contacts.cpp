#include "cable/contacts.h"

#include <algorithm>

namespace sunder {
namespace {

/// m/s at which a cable that is inside a collider leaves it.
constexpr double escape_speed = 1;

bool may_touch(const Aabb& box, double radius, const Segment& before, const Segment& after) {
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::minmax({before.a[axis], before.b[axis], after.a[axis], after.b[axis]});
        if (low > box.max[axis] + radius || high < box.min[axis] - radius) return false;
    }
    return true;
}

}  // namespace

void LaneContacts::begin(const Cable& cable, CableSpan& span, SpanBatch& batch, std::size_t lane,
                         const CableStep& step) {
    span_ = &span;
    batch_ = &batch;
    lane_ = lane;
    radius_ = cable.radius();
    friction_ = cable.properties.friction;
    step_seconds_ = step.whole;
    find_obstacles(cable, span, step.seconds, obstacles_);
}

void LaneContacts::advance(double early) {
    for (Obstacle& obstacle : obstacles_) obstacle.advance(early);
    planes_.clear();
    first_pass_ = true;
    tension_ = 0;
}

DVec3 LaneContacts::first_position(std::uint32_t node) const {
    return batch_->with_row(
        node, [&](const auto& row) { return row.coasting.get(lane_) - batch_->substep * row.velocity.get(lane_); });
}

DVec3 LaneContacts::place(std::uint32_t segment, double along) const {
    return Segment{position(segment), position(segment + 1)}.at(along);
}

double LaneContacts::depth(const Plane& plane) const {
    return plane.level - glm::dot(plane.normal, place(plane.segment, plane.along));
}

bool LaneContacts::find() {
    std::swap(planes_, earlier_planes_);
    planes_.clear();
    for (std::uint32_t i = 0; i < obstacles_.size(); ++i) find_against(i);
    choose_stiffness();
    first_pass_ = false;
    return !planes_.empty() || !earlier_planes_.empty() || !span_->touches.empty();
}

/// Features are numbered along the span: node 0, segment 0, node 1, and so on.
void LaneContacts::find_against(std::uint32_t obstacle_index) {
    const Obstacle& obstacle = obstacles_[obstacle_index];
    const auto consider_node = [&](std::uint32_t node, const DVec3& before, const DVec3& after) {
        const bool pinned =
            (node == 0 && span_->ends[0].pinned) || (node == span_->segments() && span_->ends[1].pinned);
        if (!pinned) consider(obstacle_index, 2 * node, {before, before}, {after, after});
    };
    Segment before{{}, obstacle.before.unapply(first_position(obstacle.first))};
    Segment after{{}, obstacle.after.unapply(position(obstacle.first))};
    for (std::uint32_t i = obstacle.first; i < obstacle.end; ++i) {
        before = {before.b, obstacle.before.unapply(first_position(i + 1))};
        after = {after.b, obstacle.after.unapply(position(i + 1))};
        if (!may_touch(obstacle.bounds, 2 * radius_, before, after)) continue;
        consider_node(i, before.a, after.a);
        consider(obstacle_index, 2 * i + 1, before, after);
        if (i + 1 == obstacle.end) consider_node(i + 1, before.b, after.b);
    }
}

void LaneContacts::consider(std::uint32_t obstacle_index, std::uint32_t feature, const Segment& before,
                            const Segment& after) {
    const Obstacle& obstacle = obstacles_[obstacle_index];
    const Nearest at_last = nearest(obstacle.shape, after);
    const double travel = std::sqrt(std::max(length_squared(after.a - before.a), length_squared(after.b - before.b)));
    if (at_last.distance - travel > radius_) return;
    const Nearest at_first = nearest(obstacle.shape, before);
    const Nearest found = nearest_on_the_way(obstacle.shape, before, at_first, after, at_last);
    const bool is_segment = feature % 2 == 1;
    if (found.normal == DVec3(0) || (is_segment && (found.along <= 0 || found.along >= 1))) return;

    Plane plane{.key = std::uint64_t{obstacle_index} << 32 | feature, .obstacle = &obstacle};
    plane.segment = std::min(feature / 2, span_->segments() - 1);
    plane.along = is_segment ? found.along : (feature == 2 * span_->segments() ? 1 : 0);
    plane.normal = obstacle.after.rotation * found.normal;
    plane.first_depth = radius_ - at_first.distance;
    // What starts inside is eased out. So is a segment from a pin that lies on the surface, which cannot get clear.
    double clearance = radius_;
    if (obstacle.firm) {
        if (at_first.distance < 0) clearance = std::min(radius_, at_first.distance + escape_speed * batch_->substep);
        if (plane.segment == 0 && span_->ends[0].pinned) clearance *= plane.along;
        if (plane.segment + 1 == span_->segments() && span_->ends[1].pinned) clearance *= 1 - plane.along;
    }
    plane.level = glm::dot(plane.normal, obstacle.after.apply(found.surface)) + clearance;
    plane.skin = plane.level + radius_ - clearance;

    // A contact that presses stays, though sliding over a curve lifts it off its new plane by a hair.
    const auto earlier = std::ranges::lower_bound(earlier_planes_, plane.key, {}, &Plane::key);
    const bool known = earlier != earlier_planes_.end() && earlier->key == plane.key;
    const bool pressing = first_pass_ ? plane.first_depth > radius_ - clearance : known && earlier->pressure > 0;
    if (pressing || depth(plane) > 0) planes_.push_back(plane);
}

void LaneContacts::choose_stiffness() {
    const double h = batch_->substep;
    tension_ = std::max(tension_, batch_->peak_tension[lane_]);
    const double firm = 100 * batch_->segment_mass[lane_] / (h * h) + tension_ / (0.02 * radius_);
    const CableCollider* counted = nullptr;
    std::ptrdiff_t sharing = 0;
    for (Plane& plane : planes_) {
        plane.stiffness = firm;
        const CableCollider& collider = *plane.obstacle->collider;
        if (collider.inverse_mass == 0) continue;
        // A body gets a spring and a damper that it can bear, shared among its contacts.
        if (counted == nullptr || counted->body != collider.body) {
            sharing = std::ranges::count(planes_, collider.body,
                                         [](const Plane& other) { return other.obstacle->collider->body; });
            counted = &collider;
        }
        const auto [spring, damper] =
            stable_spring(collider.inverse_mass * static_cast<double>(sharing), step_seconds_, h);
        plane.most_drag = std::min(spring + damper, firm) * h;
        if (plane.obstacle->firm || spring + damper >= firm) continue;
        plane.stiffness = spring + damper;
        plane.level -= std::max(plane.first_depth, 0.0) * damper / (spring + damper);
    }
}

void LaneContacts::add_spring(std::uint32_t segment, double along, const DVec3& force, double every, double outer,
                              const DVec3& normal) const {
    const double a = 1 - along;
    const double b = along;
    const auto add = [&](auto& first, auto& second) {
        if (a > 0) first.force.add(lane_, a * force);
        if (b > 0) second.force.add(lane_, b * force);
        if (a > 0) first.own.add(lane_, a * a * every, a * a * outer, normal);
        if (b > 0) second.own.add(lane_, b * b * every, b * b * outer, normal);
        if (a > 0 && b > 0) first.next.add(lane_, a * b * every, a * b * outer, normal);
    };
    std::visit([&](auto& rows) { add(rows.contacts[segment], rows.contacts[segment + 1]); }, batch_->rows);
}

void LaneContacts::add_to_batch() const {
    for (const Plane& plane : planes_) {
        const DVec3 force = plane.stiffness * depth(plane) * plane.normal;
        add_spring(plane.segment, plane.along, force, 0, plane.stiffness, plane.normal);
    }
    // Friction is a drag that is weighed again in each pass, so that its force comes to the grip whatever the speed.
    const double h = batch_->substep;
    for (const CableTouch& touch : span_->touches) {
        if (touch.grip == 0) continue;
        const DVec3 from = Segment{first_position(touch.segment), first_position(touch.segment + 1)}.at(touch.along);
        const DVec3 slip = tangential(touch, (place(touch.segment, touch.along) - from) / h - touch.surface_velocity);
        const double drag = friction_drag(touch, glm::length(slip));
        add_spring(touch.segment, touch.along, -drag * slip, drag / h, -drag / h, touch.normal);
    }
}

bool LaneContacts::weigh() {
    bool all_press = true;
    for (Plane& plane : planes_) {
        plane.pressure = plane.stiffness * depth(plane);
        // A pull that could not lift a node's own weight does no harm.
        all_press = all_press && plane.pressure > -batch_->segment_mass[lane_] - 1e-3 * tension_;
    }
    return all_press;
}

void LaneContacts::push_out() {
    for (int pass = 0; pass < 4; ++pass) {
        for (const Plane& plane : planes_) {
            const double excess = depth(plane) - 0.5 * radius_;
            if (excess <= 0 || !plane.obstacle->firm) continue;
            for (const std::uint32_t end : {0U, 1U}) {
                if (plane.along == 1 - end) continue;
                batch_->with_row(plane.segment + end, [&](auto& row) {
                    row.position.add(lane_, excess * plane.normal);
                    row.coasting.add(lane_, excess * plane.normal);
                });
            }
        }
    }
}

void LaneContacts::keep_touches() {
    std::vector<CableTouch>& touches = span_->touches;
    touches.clear();
    for (const Plane& plane : planes_) {
        if (plane.pressure <= 0) continue;
        const CableCollider& collider = *plane.obstacle->collider;
        const DVec3 point = place(plane.segment, plane.along);
        const bool movable = collider.inverse_mass > 0;
        touches.push_back({.segment = plane.segment,
                           .along = plane.along,
                           .point = point,
                           .normal = plane.normal,
                           .surface_velocity = plane.obstacle->velocity_at(point),
                           .pressure = plane.pressure,
                           .grip = std::sqrt(friction_ * collider.friction) * plane.pressure,
                           .most_drag = plane.most_drag,
                           .movable = movable,
                           .body = collider.body,
                           .depth = plane.skin - glm::dot(plane.normal, point)});
    }
}

}  // namespace sunder

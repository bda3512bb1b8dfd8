// What each joint of a linkage asks of its bodies, where they are now.
#include "physics/joint_table.h"
#include "physics/linkage.h"
#include "physics/rope_constraint.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

// See ConstraintRow::caution. Ropes and pivots may be pulled dead straight, where the exact answer flings them
// sideways.
constexpr double weld_caution = 1e-9;
constexpr double pivot_caution = 1e-6;
constexpr double rope_caution = 1e-5;

Pose frame_on(const JPH::Body& body, const Pose& frame) {
    return Pose{plain(body.GetPosition()), plain(body.GetRotation())} * frame;
}

DVec3 arm_to(const JPH::Body& body, const DVec3& point) {
    return point - DVec3(plain(body.GetCenterOfMassPosition()));
}

DVec3 unit_along(int axis) {
    return DMat3(1)[axis];
}

RopeConstraint& rope_of(const JointRecord& joint) {
    return static_cast<RopeConstraint&>(*joint.constraint);
}

}  // namespace

/// Velocities are left at zero: Jolt applies gravity meanwhile, on other threads.
void Linkage::read_masses() {
    system_.freedoms.clear();
    system_.bodies.assign(bodies_.size(), {});
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        if (!bodies_[i]->IsDynamic()) continue;
        const JPH::MotionProperties& motion = *bodies_[i]->GetMotionProperties();
        const JPH::Mat44 turning = bodies_[i]->GetInverseInertia();
        system_.bodies[i] = {true, plain(motion.LockTranslation(JPH::Vec3::sReplicate(motion.GetInverseMass()))),
                             Mat3(plain(turning.GetAxisX()), plain(turning.GetAxisY()), plain(turning.GetAxisZ()))};
    }
}

Linkage::Leg Linkage::leg_of(const Member& rope, std::size_t index) const {
    const JointRecord& joint = *rope.joint;
    const JPH::Body& from = *bodies_[rope.stops[index]];
    const JPH::Body& to = *bodies_[rope.stops[index + 1]];
    return {{rope.stops[index], rope.stops[index + 1]},
            {index == 0 ? frame_on(from, joint.def.frame_a).position
                        : plain(from.GetPosition()) + joint.wraps[index - 1].leaves,
             index == joint.wraps.size() ? frame_on(to, joint.def.frame_b).position
                                         : plain(to.GetPosition()) + joint.wraps[index].enters}};
}

double Linkage::length_of(const Member& rope) const {
    double length = 0;
    for (std::size_t i = 0; i + 1 < rope.stops.size(); ++i) length += leg_of(rope, i).length();
    for (const RopeWrap& wrap : rope.joint->wraps) length += wrap.length;
    return length;
}

ConstraintRow Linkage::parting(const Leg& leg, const DVec3& direction) const {
    const auto gauge = [&](int side, const DVec3& way) {
        return Twist{way, glm::cross(arm_to(*bodies_[leg.bodies[side]], leg.points[side]), way)};
    };
    return {leg.bodies, {gauge(0, -direction), gauge(1, direction)}};
}

/// Three freedoms keep the frames' origins together, and up to three more keep them from turning.
void Linkage::add_joint(const Member& member, bool for_positions) {
    const JointRecord& joint = *member.joint;
    const Pose a = frame_on(*bodies_[member.stops[0]], joint.def.frame_a);
    const Pose b = frame_on(*bodies_[member.stops[1]], joint.def.frame_b);
    const Leg gap{{member.stops[0], member.stops[1]}, {a.position, b.position}};
    const bool welded = std::holds_alternative<FixedJoint>(joint.def.kind);
    double caution = welded ? weld_caution : pivot_caution;
    if (for_positions && !welded) {
        const double reach = glm::length(arm_to(*bodies_[gap.bodies[0]], gap.points[0])) +
                             glm::length(arm_to(*bodies_[gap.bodies[1]], gap.points[1]));
        caution += gap.length() / (reach + gap.length() + tuning.slop);
    }
    const auto add = [&](ConstraintRow freedom, double error, double impulse) {
        freedom.caution = caution;
        if (for_positions) system_.runs.push_back({static_cast<std::uint32_t>(system_.freedoms.size())});
        (for_positions ? freedom.speed : freedom.impulse) = for_positions ? -error : -impulse;
        system_.freedoms.push_back(freedom);
    };
    for (int axis = 0; axis < 3; ++axis) {
        add(parting(gap, unit_along(axis)), gap.points[1][axis] - gap.points[0][axis], joint.borne.force[axis]);
    }
    if (std::holds_alternative<SwingTwistJoint>(joint.def.kind)) return;
    const Mat3 axes = to_matrix(a.rotation);
    const Vec3 twist = welded ? to_rotation_vector(b.rotation * glm::conjugate(a.rotation))
                              : glm::cross(axes[0], b.rotation * Vec3(1, 0, 0));
    for (int axis = welded ? 0 : 1; axis < 3; ++axis) {
        const DVec3 about(axes[axis]);
        add({gap.bodies, {Twist{DVec3(0), -about}, Twist{DVec3(0), about}}}, glm::dot(twist, axes[axis]),
            glm::dot(joint.borne.torque, axes[axis]));
    }
}

/// The rope has one length. While it sticks to a wrap, what lies past that neither gains nor loses, but by stretching.
void Linkage::add_rope(Member& rope, float seconds) {
    const JointRecord& joint = *rope.joint;
    RopeConstraint& limit = rope_of(joint);
    const double length = length_of(rope);
    const RopeConstraint::Row row = limit.limit_at(static_cast<float>(length), seconds);
    rope.pushes = row.low < 0;
    rope.taut = rope.pushes || row.speed * seconds < tuning.slop;
    // What is reeled in this step is for the velocities to take up.
    rope.overlong = std::max(limit.excess_at(static_cast<float>(length)) + std::min(row.speed, 0.0F) * seconds, 0.0F);
    for (std::size_t i = 0; i + 1 < rope.stops.size(); ++i) {
        const Leg leg = leg_of(rope, i);
        ConstraintRow& freedom = system_.freedoms.emplace_back(parting(leg, leg.direction()));
        freedom.caution = rope_caution;
        freedom.impulse = i == 0 ? row.impulse : joint.wraps[i - 1].impulse;
        const double part = leg.length() + (i == 0 ? 0 : joint.wraps[i - 1].length);
        freedom.softness = row.softness * (length > 0 ? part / length : 1);
        freedom.speed = i == 0 ? row.speed : -freedom.softness * freedom.impulse;
        if (i > 0) system_.freedoms[rope.held.first].speed -= freedom.speed;
        rope.taut = rope.taut || freedom.impulse > 0;
    }
}

void Linkage::add_rope_error(const Member& rope) {
    const RopeConstraint& limit = rope_of(*rope.joint);
    const double length = length_of(rope);
    double error = rope.joint->wraps.empty() ? limit.excess_at(static_cast<float>(length)) : rope.overlong;
    if (limit.is_elastic() || (error == 0 && !rope.taut)) return;
    // With no give at all, the least weight on a straight rope would take an endless tension.
    if (!rope.pushes) error = std::max(error - tuning.rope_give * length, 0.0);
    const auto first = static_cast<std::uint32_t>(system_.freedoms.size());
    system_.runs.push_back({first, rope.held.count});
    for (std::size_t i = 0; i < rope.held.count; ++i) {
        const Leg leg = leg_of(rope, i);
        system_.freedoms.push_back(parting(leg, leg.direction()));
    }
    system_.freedoms[first].speed = -error;
    system_.freedoms[first].caution = rope_caution;
}

void Linkage::add_sway(const Member& rope, float seconds) {
    for (std::uint32_t i = 0; i < rope.held.count; ++i) {
        const double impulse = system_.freedoms[rope.held.first + i].impulse;
        if (impulse <= 0) continue;
        const Leg leg = leg_of(rope, i);
        const DVec3 across = perpendicular(leg.direction());
        for (const DVec3& way : {across, glm::cross(leg.direction(), across)}) {
            ConstraintRow sway = parting(leg, way);
            sway.softness =
                std::max<double>(leg.length(), tuning.slop) / (impulse * (seconds + rope.joint->sway_damping));
            const bool needed =
                rope.joint->sway_damping > 0 || system_.give(sway) > tuning.least_stiffening * sway.softness;
            if (needed) system_.freedoms.push_back(sway);
        }
    }
}

/// A pull at the end of an arm turns a body back like a spring. That on a wrap does not: its arm stays where it is.
void Linkage::add_turning(const Member& member, float seconds) {
    const JointRecord& joint = *member.joint;
    if (std::holds_alternative<FixedJoint>(joint.def.kind)) return;
    for (const int side : {0, 1}) {
        const std::uint32_t body = side == 0 ? member.stops.front() : member.stops.back();
        if (!system_.bodies[body].dynamic) continue;
        const Pose frame = frame_on(*bodies_[body], side == 0 ? joint.def.frame_a : joint.def.frame_b);
        const DVec3 arm = arm_to(*bodies_[body], frame.position);
        const std::uint32_t leg = member.held.first + (side == 0 ? 0 : member.held.count - 1);
        const double impulse =
            member.is_rope ? std::abs(system_.freedoms[leg].impulse) : glm::length(joint.borne.force);
        double& leverage = leverage_[body] += impulse * glm::length(arm);
        const DMat3& turning = system_.bodies[body].inverse_inertia;
        if (leverage * seconds * (turning[0][0] + turning[1][1] + turning[2][2]) < 1) continue;
        const double softness = 1 / (std::exchange(leverage, 0.0) * seconds);
        for (int axis = 0; axis < 3; ++axis) {
            system_.freedoms.push_back({{body, body}, {Twist{DVec3(0), unit_along(axis)}, Twist{}}, 0, softness});
        }
    }
}

}  // namespace sunder

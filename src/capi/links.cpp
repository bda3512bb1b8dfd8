#include "sunder/world/links.h"

#include "capi/world.h"

namespace sunder::capi {

enum class JointType : std::uint8_t { fixed, hinge, swing_twist, distance };

/// Every alternative of a JointKind, side by side.
struct JointKinds {
    JointType type = JointType::fixed;
    HingeJoint hinge;
    SwingTwistJoint swing_twist;
    DistanceJoint distance;
};

SUNDER_ENUM(JointType::distance, SUNDER_JOINT_DISTANCE);
SUNDER_ENUM(MotorMode::position, SUNDER_MOTOR_POSITION);

SUNDER_MIRROR(JointMotor, mode, max_force, frequency, damping);
SUNDER_MIRROR(HingeJoint, min_angle, max_angle, friction, motor, target_angle, target_speed);
SUNDER_MIRROR(SwingTwistJoint, swing_y, swing_z, min_twist, max_twist, friction, motor, target_rotation,
              target_velocity);
SUNDER_MIRROR(Pulley, over_a, over_b);
SUNDER_MIRROR(DistanceJoint, min_length, max_length, stiffness, damping, pulley, motor, target_length, target_speed);
SUNDER_MIRROR(JointKind, type, hinge, swing_twist, distance);
SUNDER_MIRROR(LinkDef, collide, a, b, kind, break_force, break_torque, iterations, key);
SUNDER_MIRROR(JointState, force, torque, position);

void take(Frame& frame, const SunderJointKind* c, JointKind& kind) {
    JointKinds all;
    take(frame, c, all);
    const std::array<JointKind, 4> kinds{FixedJoint{}, all.hinge, all.swing_twist, all.distance};
    kind = kinds[static_cast<std::size_t>(all.type)];
}

}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(link_def, LinkDef)

SunderStatus sunder_joint_kind_init(SunderJointKind* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, given<SunderJointKind>(JointKinds{}));
}

SunderStatus sunder_world_add_link(SunderWorld world, const SunderLinkDef* def, SunderLinkId* link) {
    return SUNDER_CALL(world, with<const LinkDef&>(&World::add), Maybe(link), def);
}

SunderStatus sunder_links_holds(SunderWorld world, SunderLinkId link, SunderFlag* holds) {
    return SUNDER_CALL(world, &Links::holds, Into(holds), link);
}

SunderStatus sunder_links_state(SunderWorld world, SunderLinkId link, SunderJointState* state) {
    return SUNDER_CALL(world, &Links::state, Into(state), link);
}

SunderStatus sunder_links_set_kind(SunderWorld world, SunderLinkId link, const SunderJointKind* kind) {
    return SUNDER_CALL(world, &Links::set_kind, none, link, kind);
}

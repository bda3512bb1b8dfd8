#include "rig/ragdoll_fit.h"

#include "core/portable_math.h"
#include "rig/settings.h"
#include "rig/shape_fit.h"

namespace sunder {

Vec3 body_scale(const Figure& figure) {
    const Vec3& s = figure.mesh_in_root.scale;
    const bool even = std::abs(s.x) == std::abs(s.y) && std::abs(s.y) == std::abs(s.z);
    return even ? s : glm::sign(s) * portable::cbrt(std::abs(s.x * s.y * s.z));
}

float figure_size(const Figure& figure) {
    return glm::length(figure.data().bulk.size() * body_scale(figure));
}

float slowness(const Figure& figure) {
    return std::sqrt(figure_size(figure) / 2);
}

BoneJoint scaled_joint(const Figure& figure, std::size_t index) {
    const BoneJoint& joint = figure.data().physics.joints[index];
    const auto scaled = [&](const Pose& frame) {
        return combine({.scale = body_scale(figure)}, {frame.position, frame.rotation}).pose();
    };
    return {{}, {}, scaled(joint.in_parent), scaled(joint.in_child), joint.limits};
}

float joint_friction(const Figure& figure, std::size_t index) {
    const FigureAsset::Body& child = figure.data().bodies[figure.data().joints[index].child];
    const float mass = figure.mass * child.mass_share;
    return ragdoll_tuning.joint_friction * mass * glm::length(child.bounds.size() * body_scale(figure)) / 2;
}

bool bodies_overlap(const Figure& figure, const Transform& mesh, std::span<const Transform> world, BodyPair bodies) {
    const FigureAsset& data = figure.data();
    const Pose first = relative_to(mesh, world[data.bodies[bodies[0]].bone]).pose();
    const Pose second = relative_to(mesh, world[data.bodies[bodies[1]].bone]).pose();
    for (const Shape& a : data.physics.bodies[bodies[0]].shapes) {
        for (const Shape& b : data.physics.bodies[bodies[1]].shapes) {
            if (shapes_touch(a, first, b, second, 0)) return true;
        }
    }
    return false;
}

void JointSlack::take_up(bool now_driven, float seconds) {
    driven = now_driven;
    closing = driven ? 1 : closing + ragdoll_tuning.tightening * seconds;
    slack = std::max(slack - closing * seconds, 0.0F);
}

Quat JointSlack::admit(const Figure& figure, std::size_t index, std::span<const Transform> world) {
    const auto rotation_of = [&](std::uint32_t body) { return world[figure.data().bodies[body].bone].rotation; };
    const auto [parent, child] = figure.data().joints[index];
    const BoneJoint joint = scaled_joint(figure, index);
    const Quat target = glm::normalize(joint_turn(joint, rotation_of(parent), rotation_of(child)));
    slack = std::max(slack, limit_excess(joint.limits, target));
    return target;
}

}  // namespace sunder

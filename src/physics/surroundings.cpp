#include "physics/surroundings.h"

#include "physics/data.h"

namespace sunder {

std::span<const Aabb> disturbed_places(const Physics& physics) {
    return physics.data().disturbed_before;
}

bool is_mounted_wheel(const Physics& physics, BodyId body) {
    const Physics::Data& data = physics.data();
    const BodyRecord* record = data.bodies.find(body);
    return record != nullptr && std::ranges::any_of(record->joints, [&](JointId id) {
               const JointDef& joint = data.joints.find(id)->def;
               const auto* hinge = std::get_if<HingeJoint>(&joint.kind);
               if (hinge == nullptr || hinge->max_angle - hinge->min_angle < 6.28F) return false;
               const BodyRecord* mount = data.bodies.find(joint.a == body ? joint.b : joint.a);
               const Vec3 center = (joint.a == body ? joint.frame_a : joint.frame_b).unapply(record->form.mass.center);
               return (mount == nullptr || mount->motion != Motion::dynamic) &&
                      length_squared(Vec2(center.y, center.z)) < 1e-4F;
           });
}

}  // namespace sunder

// The collision overlay.
#include "physics/data.h"
#include "physics/outlines.h"

namespace sunder {
namespace {

Vec4 color_of(const BodyRecord& record, CollisionMode shape_mode) {
    if (!simulates(record.collision.mode) || !simulates(shape_mode)) return {1, 0.75F, 0.05F, 1};
    if (record.motion == Motion::fixed) return {0.05F, 0.25F, 0.9F, 1};
    if (record.motion == Motion::kinematic) return {0.7F, 0.1F, 0.9F, 1};
    return record.body->IsActive() ? Vec4(0.05F, 0.9F, 0.1F, 1) : Vec4(0, 0.45F, 0.45F, 1);
}

void add_axes(const Pose& frame, std::vector<Line>& lines) {
    constexpr float length = 0.08F;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 direction(0);
        direction[axis] = 1;
        lines.push_back({frame.position, frame.apply(length * direction), Vec4(direction, 1)});
    }
}

}  // namespace

void Physics::collision_lines(std::vector<Line>& lines) const {
    data_->bodies.for_each([&](BodyId /*id*/, const BodyRecord& record) {
        if (record.body == nullptr || record.collision.mode == CollisionMode::off) return;
        const std::span<const SetupShape> shapes = record.form.simple().shapes;
        for (std::uint32_t i = 0; i < shapes.size(); ++i) {
            const CollisionMode mode = record.form.mode_of(i);
            if (mode == CollisionMode::off) continue;
            add_outline(shapes[i].shape.geometry(), data_->bodies.pose_of(record) * shapes[i].pose,
                        color_of(record, mode), lines);
        }
    });
    data_->joints.for_each([&](JointId /*id*/, const JointRecord& joint) {
        if (joint.constraint == nullptr) return;
        const auto in_world = [&](BodyId body, const Pose& frame) {
            return contains(body) ? *pose(body) * frame : frame;
        };
        const Pose a = in_world(joint.def.a, joint.def.frame_a);
        const Pose b = in_world(joint.def.b, joint.def.frame_b);
        const auto* rope = std::get_if<DistanceJoint>(&joint.def.kind);
        const Pulley via = rope != nullptr && rope->pulley ? *rope->pulley : Pulley{b.position, a.position};
        lines.push_back({a.position, via.over_a});
        lines.push_back({b.position, via.over_b});
        add_axes(b, lines);
    });
}

}  // namespace sunder

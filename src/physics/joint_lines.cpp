#include "sunder/physics/joint_lines.h"

#include "core/portable_math.h"
#include "physics/data.h"

namespace sunder {
namespace {

constexpr Vec4 arc_color(0.1F, 0.9F, 0.2F, 1);
constexpr Vec4 cone_color(1, 0.4F, 0.03F, 1);
constexpr Vec4 rope_color(1, 0.85F, 0.05F, 1);

struct JointPainter {
    Pose parent;
    Pose child;
    float size;
    std::vector<Line>& lines;

    /// A fan from the parent's origin to `rim(share)`, with `share` from 0 to 1.
    template <class Rim>
    void fan(int spoke_every, const Vec4& color, Rim rim) const {
        constexpr int segments = 16;
        for (int i = 0; i <= segments; ++i) {
            const auto point = [&](int k) { return parent.apply(size * rim(static_cast<float>(k) / segments)); };
            if (i > 0) lines.push_back({point(i - 1), point(i), color});
            if (i % spoke_every == 0) lines.push_back({parent.position, point(i), color});
        }
    }

    void arc(float from, float to, float radius) const {
        fan(16, arc_color,
            [&](float share) { return axis_angle({1, 0, 0}, glm::mix(from, to, share)) * Vec3(0, radius, 0); });
        needle({0, radius, 0});
    }

    void needle(const Vec3& way) const { lines.push_back({child.position, child.apply(1.2F * size * way)}); }

    void operator()(const FixedJoint& /*joint*/) const {
        for (int axis = 0; axis < 3; ++axis) needle(0.5F * Mat3(1)[axis]);
    }

    void operator()(const HingeJoint& joint) const { arc(joint.min_angle, joint.max_angle, 1); }

    void operator()(const SwingTwistJoint& joint) const {
        fan(4, cone_color, [&](float share) {
            const float round = share * radians(360.0F);
            const Vec3 swing(0, joint.swing_y * portable::cos(round), joint.swing_z * portable::sin(round));
            return from_rotation_vector(swing) * Vec3(1, 0, 0);
        });
        needle({1, 0, 0});
        arc(joint.min_twist, joint.max_twist, 0.5F);
    }

    void operator()(const DistanceJoint& joint) const {
        lines.push_back({parent.position, joint.pulley ? joint.pulley->over_a : child.position, rope_color});
        if (joint.pulley) lines.push_back({child.position, joint.pulley->over_b, rope_color});
    }
};

}  // namespace

void joint_lines(const Physics& physics, std::vector<Line>& lines, float size) {
    const auto in_world = [&](BodyId body, const Pose& frame) {
        return physics.contains(body) ? *physics.pose(body) * frame : frame;
    };
    physics.data().joints.for_each([&](JointId /*id*/, const JointRecord& joint) {
        if (joint.constraint == nullptr) return;
        const JointDef& def = joint.def;
        std::visit(JointPainter{in_world(def.a, def.frame_a), in_world(def.b, def.frame_b), size, lines}, def.kind);
    });
}

}  // namespace sunder

// "type": "joint". It is a link, so it can hold on to a piece of something that breaks.
#include "core/errors.h"
#include "scene/kinds/bodies/bodies.h"
#include "sunder/world/links.h"

#include <algorithm>

namespace sunder {
namespace {

struct JointObject final : SceneObject {
    JointObject(LinkId link, const JointKind& joint) : SceneObject(link), kind(joint) {}
    JointKind kind;
};

/// A frame that is given in the world, on the named object or else on the world itself.
Result<Attachment> attach(SceneContext& context, const std::string& name, const Pose& frame) {
    if (name.empty()) return Attachment{.frame = frame};
    const Result<ObjectId> object = context.id_of(name);
    SUNDER_TRY(object);
    const Result<Attachment> origin = context.world().pinned({*object});
    SUNDER_TRY(origin);
    const std::optional<AttachmentPlace> place = context.world().locate(*origin);
    if (!place) return invalid('"', name, "\" has nothing to hold on to");
    const bool has_pieces = object->kind == ObjectKind::destructible || object->kind == ObjectKind::pane;
    return Attachment{*object, has_pieces ? no_index : origin->part, inverse(place->world) * frame};
}

struct JointPlan final : ObjectPlan {
    std::string object;
    std::string other;
    Vec3 end{0};  ///< Of a distance joint, on `object`.
    LinkDef def;

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        const bool apart = std::holds_alternative<DistanceJoint>(def.kind);
        const Result<Attachment> a = attach(context, other, placement.pose);
        SUNDER_TRY(a);
        const Result<Attachment> b = attach(context, object, apart ? Pose{end} : placement.pose);
        SUNDER_TRY(b);
        LinkDef placed = def;
        placed.a = *a;
        placed.b = *b;
        if (auto* rope = std::get_if<DistanceJoint>(&placed.kind); rope != nullptr && rope->max_length < 0) {
            rope->max_length = std::max(glm::distance(placement.pose.position, end), rope->min_length);
        }
        const Result<LinkId> link = context.world().add(placed);
        SUNDER_TRY(link);
        return {std::make_unique<JointObject>(*link, placed.kind)};
    }
};

/// The keys of a motor, in degrees or metres, for any kind of joint.
struct MotorKeys {
    JointMotor motor;
    Vec3 amount{0};

    explicit MotorKeys(const JsonField& keys) {
        keys["speed"].help("To keep up. A `swing_twist` joint takes three.", "degrees/s, or m/s").otherwise("none");
        keys["target"].help("To go to, in place of `speed`.", "degrees, or m").otherwise("none");
        const JsonField field = keys["target"] ? keys["target"] : keys["speed"];
        if (keys["speed"] && keys["target"]) keys.refuse(invalid("a motor has a speed or a target; keep one"));
        if (field) motor.mode = keys["target"] ? MotorMode::position : MotorMode::velocity;
        field.is_array() ? field.read(amount) : field.read(amount.x);
        keys["max_force"]
            .help("The most that the motor gives.", "N m, or N for a distance joint")
            .otherwise("no limit")
            .read_not_negative(motor.max_force);
        keys["frequency"].help("Of the spring that seeks a `target`.", "Hz").read_positive(motor.frequency);
        keys["damping"].help("Of that spring. At one it just does not overshoot.").read_not_negative(motor.damping);
    }

    void drive(JointKind& kind) const {
        const Vec3 target = motor.mode == MotorMode::position ? amount : Vec3(0);
        const Vec3 speed = amount - target;
        if (auto* hinge = std::get_if<HingeJoint>(&kind)) {
            hinge->motor = motor;
            hinge->target_angle = radians(target.x);
            hinge->target_speed = radians(speed.x);
        } else if (auto* ball = std::get_if<SwingTwistJoint>(&kind)) {
            ball->motor = motor;
            ball->target_rotation = from_euler(radians(1.0F) * target);
            ball->target_velocity = radians(1.0F) * speed;
        } else if (auto* rope = std::get_if<DistanceJoint>(&kind)) {
            rope->motor = motor;
            rope->target_length = target.x;
            rope->target_speed = speed.x;
        }
    }
};

void read_angles(const JsonField& field, float& first, float& second) {
    Vec2 angles(degrees(first), degrees(second));
    if (!field.read(angles)) return;
    first = radians(angles.x);
    second = radians(angles.y);
}

void read_limits(const JsonField& keys, JointPlan& plan) {
    if (auto* hinge = std::get_if<HingeJoint>(&plan.def.kind)) {
        read_angles(
            keys["limits"].help("`hinge`: the least and greatest angles about X.", "degrees").otherwise("no limit"),
            hinge->min_angle, hinge->max_angle);
        keys["friction"].help("`hinge` and `swing_twist`: resists turning.", "N m").read_not_negative(hinge->friction);
    } else if (auto* ball = std::get_if<SwingTwistJoint>(&plan.def.kind)) {
        read_angles(keys["swing"].help("`swing_twist`: how far it swings each way about Y, and about Z.", "degrees"),
                    ball->swing_y, ball->swing_z);
        read_angles(keys["twist"].help("`swing_twist`: the least and greatest angles about X.", "degrees"),
                    ball->min_twist, ball->max_twist);
        keys["friction"].read_not_negative(ball->friction);
    } else if (auto* rope = std::get_if<DistanceJoint>(&plan.def.kind)) {
        keys["end"]
            .help("`distance`, which needs it: the point on `object`, in the world's space.", "m")
            .otherwise("none")
            .required()
            .read(plan.end);
        keys["min_length"].help("`distance`: the least.", "m").read_not_negative(rope->min_length);
        if (!keys["max_length"]
                 .help("`distance`: the greatest.", "m")
                 .otherwise("as it starts")
                 .read_not_negative(rope->max_length))
            rope->max_length = -1;
        keys["stiffness"].help("`distance`: past a limit.", "N/m").otherwise("rigid").read_positive(rope->stiffness);
        keys["damping"]
            .help("`distance`: past a limit, where it has a `stiffness`.", "N s/m")
            .read_not_negative(rope->damping);
    }
}

std::unique_ptr<ObjectPlan> read_joint(const JsonField& keys, const CommonKeys& /*common*/, const SceneNames& terms) {
    const std::array<JointKind, 4> kinds{FixedJoint(), HingeJoint(), SwingTwistJoint(), DistanceJoint()};
    std::size_t kind = 0;
    keys["kind"]
        .help("How it may move. A key that names a kind is for that kind alone.")
        .read_choice(kind, {"fixed", "hinge", "swing_twist", "distance"});

    auto plan = std::make_unique<JointPlan>();
    LinkDef& def = plan->def;
    def.kind = kinds[kind];
    terms.read_object(keys["object"].help("The name of what it holds.").required(), plan->object);
    terms.read_object(keys["other"].help("The name of what it holds that to.").otherwise("the world"), plan->other);
    read_limits(keys, *plan);
    if (kind != 0) MotorKeys(keys["motor"].help("Drives any joint but a fixed one.")).drive(def.kind);
    keys["break_force"].help("It breaks above this.", "N").otherwise("never").read_positive(def.break_force);
    keys["break_torque"].help("It breaks above this.", "N m").otherwise("never").read_positive(def.break_torque);
    keys["collide"].help("Whether the two still collide with each other.").read(def.collide);
    keys["iterations"].help("Solver passes. Zero is the scene's.").read_between(def.iterations, 0, 255);
    return plan;
}

ObjectAction read_drive(const JsonField& keys, const SceneNames& /*terms*/) {
    return [motor = MotorKeys(keys)](SceneContext& context, SceneObject& object) {
        JointKind& kind = static_cast<JointObject&>(object).kind;
        motor.drive(kind);
        if (!context.world().contains(object.id())) return Status();
        return context.world().links().set_kind(object.id().as<LinkId>(), kind);
    };
}

}  // namespace

SceneKind joint_kind() {
    return {
        .type = "joint",
        .help = "Joins two objects, at the frame that its `position` and `rotation` give. See [joints](physics.md).",
        .read = read_joint,
        .rank = 1,
        .commands = {{"drive", read_drive, "Replaces its motor."}}};
}

}  // namespace sunder

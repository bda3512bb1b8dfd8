#include "sunder/rig/physics_asset.h"

#include "core/disjoint_sets.h"
#include "core/errors.h"
#include "rig/checks.h"
#include "rig/swing_twist.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

constexpr float half_turn = static_cast<float>(pi);

Status validate_shape(const Shape& shape) {
    if (!is_sound(shape.pose)) return unsound("a shape's pose");
    if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) {
        return require_positive("a sphere's radius", sphere->radius);
    }
    if (const auto* box = std::get_if<Box>(&shape.geometry)) {
        for (int axis = 0; axis < 3; ++axis) SUNDER_TRY(require_positive("a box's size", box->size[axis]));
        return {};
    }
    if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
        SUNDER_TRY(require_positive("a capsule's radius", capsule->radius));
        return require_not_negative("a capsule's length", capsule->length);
    }
    const auto* hull = std::get_if<Hull>(&shape.geometry);
    if (hull == nullptr) return invalid("a shape on a bone must be a sphere, box, capsule or hull");
    if (hull->points.size() < 4 || !std::ranges::all_of(hull->points, [](const Vec3& p) { return is_sound(p); })) {
        return invalid("a hull needs four or more finite points");
    }
    return {};
}

Status validate_body(const BoneBody& body) {
    if (body.shapes.empty()) return invalid("it has no shapes");
    for (const Shape& shape : body.shapes) SUNDER_TRY(validate_shape(shape));
    return require_between("its mass", body.mass, 1e-6, 1e9);
}

Status validate_joint(const BoneJoint& joint) {
    if (!is_sound(joint.in_parent) || !is_sound(joint.in_child)) return unsound("its frames");
    return validate(joint.limits);
}

bool allows_swing(const BoneLimits& limits, float margin, const Vec2& swing) {
    const auto reach = [&](float limit) { return portable::sin(std::min(limit + margin, half_turn) / 2) + 1e-5F; };
    return length_squared(swing / Vec2(reach(limits.swing1), reach(limits.swing2))) <= 1;
}

}  // namespace

Status validate(const BoneLimits& limits) {
    SUNDER_TRY(require_between("the limit swing1, in degrees,", degrees(limits.swing1), 0, 180.001));
    SUNDER_TRY(require_between("the limit swing2, in degrees,", degrees(limits.swing2), 0, 180.001));
    return require_between("the limit twist, in degrees,", degrees(limits.twist), 0, 180.001);
}

Status validate(const PhysicsAsset& asset) {
    if (asset.bodies.size() > limits::bones) {
        return fail(ErrorCode::limit_exceeded, "the physics asset has more than ", limits::bones, " bodies");
    }
    std::map<std::string_view, std::uint32_t> indices;
    std::vector<std::string> names;
    for (const BoneBody& body : asset.bodies) {
        if (!indices.emplace(body.bone, names.size()).second) return invalid("bone \"", body.bone, "\" has two bodies");
        names.push_back(body.bone);
        if (const Status sound = validate_body(body); !sound) {
            return within(text("the body of \"", body.bone, "\""), sound.error());
        }
    }
    const auto require_body = [&](const std::string& bone) -> Status {
        return indices.contains(bone) ? Status() : unknown_name("body", bone, names);
    };
    DisjointSets linked(names.size());
    std::vector<bool> is_child(names.size());
    for (const BoneJoint& joint : asset.joints) {
        const std::string place = text("the joint from \"", joint.parent, "\" to \"", joint.child, "\"");
        for (const Status& sound : {require_body(joint.parent), require_body(joint.child), validate_joint(joint)}) {
            if (!sound) return within(place, sound.error());
        }
        const std::uint32_t child = indices[joint.child];
        if (is_child[child]) return invalid(place, " gives its child a second parent");
        if (!linked.join(indices[joint.parent], child)) return invalid(place, " closes a loop");
        is_child[child] = true;
    }
    for (const auto& pair : asset.no_collision) {
        for (const std::string& bone : pair) SUNDER_TRY(require_body(bone));
        if (pair[0] == pair[1]) return invalid("no_collision pairs \"", pair[0], "\" with itself");
    }
    return {};
}

Status validate(const PhysicsAsset& asset, const Skeleton& skeleton) {
    SUNDER_TRY(validate(asset));
    for (const BoneBody& body : asset.bodies) SUNDER_TRY(find_bone(skeleton, body.bone));
    return {};
}

Quat joint_turn(const BoneJoint& joint, const Quat& parent, const Quat& child) {
    return glm::conjugate(parent * joint.in_parent.rotation) * child * joint.in_child.rotation;
}

float limit_excess(const BoneLimits& limits, const Quat& turn) {
    const SwingTwist parts(turn);
    float low = std::max(std::abs(parts.twist) - limits.twist, 0.0F);
    if (allows_swing(limits, low, parts.swing)) return low;
    float high = half_turn;
    for (int halving = 0; halving < 14; ++halving) {
        const float middle = (low + high) / 2;
        (allows_swing(limits, middle, parts.swing) ? high : low) = middle;
    }
    return high;
}

}  // namespace sunder

#include "rig/limbs.h"

#include "rig/shape_fit.h"
#include "rig/swing_twist.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

constexpr BoneLimits in_degrees(float swing1, float swing2, float twist) {
    return {radians(swing1), radians(swing2), radians(twist)};
}

/// What a joint is given, and the most that it grows to for the animations' sake.
struct LimitRange {
    BoneLimits usual;
    BoneLimits most;
};

constexpr LimitRange spine_limits{in_degrees(22, 22, 18), in_degrees(40, 40, 35)};
constexpr LimitRange girdle_limits{in_degrees(15, 15, 8), in_degrees(30, 30, 20)};
constexpr LimitRange ball_limits{in_degrees(55, 55, 30), in_degrees(85, 85, 55)};
constexpr LimitRange end_limits{in_degrees(28, 28, 15), in_degrees(55, 55, 35)};
constexpr float hinge_straightest = radians(-3.0F);
constexpr float hinge_most_bent = radians(135.0F);

std::vector<std::uint32_t> children_of(std::span<const Limb> limbs, std::uint32_t parent) {
    std::vector<std::uint32_t> children;
    for (std::uint32_t i = 0; i < limbs.size(); ++i) {
        if (limbs[i].parent == parent) children.push_back(i);
    }
    return children;
}

float volume_from(std::span<const Limb> limbs, std::uint32_t top) {
    float volume = shape_volume(limbs[top].shape);
    for (const std::uint32_t child : children_of(limbs, top)) volume += volume_from(limbs, child);
    return volume;
}

float length_to(std::span<const Limb> limbs, std::uint32_t child) {
    return glm::distance(limbs[child].bound().position, limbs[limbs[child].parent].bound().position);
}

/// Arms and legs come in pairs: siblings of one size, as far from their parent as each other.
bool has_twin(std::span<const Limb> limbs, std::uint32_t limb) {
    const auto alike = [](float a, float b, float ratio) { return a <= ratio * b && b <= ratio * a; };
    return std::ranges::any_of(children_of(limbs, limbs[limb].parent), [&](std::uint32_t other) {
        if (other == limbs[limb].twin) return true;
        return other != limb && alike(length_to(limbs, limb), length_to(limbs, other), 1.15F) &&
               alike(volume_from(limbs, limb), volume_from(limbs, other), 1.6F);
    });
}

/// A collar bone: a short start to a limb that has two more long parts.
bool is_girdle(std::span<const Limb> limbs, std::uint32_t limb) {
    const std::vector<std::uint32_t> next = children_of(limbs, limb);
    if (next.size() != 1) return false;
    const std::vector<std::uint32_t> after = children_of(limbs, next[0]);
    return after.size() == 1 && length_to(limbs, next[0]) < 0.62F * length_to(limbs, after[0]);
}

/// 0 for a shoulder or hip, 1 for an elbow or knee, and so on; -1 for a collar bone; nothing for the trunk.
std::optional<int> place_in_limb(std::span<const Limb> limbs, std::uint32_t limb) {
    std::optional<int> place;
    for (int steps = 0; limbs[limb].parent != no_index; limb = limbs[limb].parent, ++steps) {
        if (has_twin(limbs, limb)) place = is_girdle(limbs, limb) ? steps - 1 : steps;
    }
    return place;
}

/// Where a limb points, in its own space.
Vec3 direction_of(std::span<const Limb> limbs, std::uint32_t limb) {
    const std::vector<std::uint32_t> children = children_of(limbs, limb);
    const Vec3 to_center = normalize_or(limbs[limb].shape.pose.position, Vec3(0, 1, 0));
    if (children.size() != 1) return to_center;
    return normalize_or(limbs[limb].bound().unapply(limbs[children[0]].bound().position), to_center);
}

/// The child's rotation in the parent's space, in every pose.
std::vector<Quat> turns_of(const Limb& parent, const Limb& child) {
    std::vector<Quat> turns(child.poses.size());
    for (std::size_t i = 0; i < turns.size(); ++i) {
        turns[i] = glm::conjugate(parent.poses[i].rotation) * child.poses[i].rotation;
    }
    return turns;
}

/// A cone round the limb's usual direction.
void fit_ball(BoneJoint& joint, std::span<const Quat> turns, const Vec3& direction, const LimitRange& range) {
    Vec3 mean(0);
    for (const Quat& turn : turns) mean += turn * direction;
    const Vec3 bound = turns[0] * direction;
    const Vec3 middle = normalize_or(normalize_or(mean, bound) + 0.5F * bound, bound);
    joint.in_child.rotation = frame_along(direction, {0, 0, 1});
    joint.in_parent.rotation = rotation_between(bound, middle) * turns[0] * joint.in_child.rotation;
    joint.limits = range.usual;
    for (const Quat& turn : turns) {
        const SwingTwist parts(joint_turn(joint, no_rotation, turn));
        const float swing = std::min(2 * portable::asin(glm::length(parts.swing)), range.most.swing1);
        joint.limits.swing1 = joint.limits.swing2 = std::max(joint.limits.swing1, swing);
        joint.limits.twist = std::max(joint.limits.twist, std::min(std::abs(parts.twist), range.most.twist));
    }
}

/// A knee or elbow, if the poses show which way it bends. Returns how plainly they do: zero for not at all. `upper`
/// points from the parent to the joint.
float fit_hinge(BoneJoint& joint, std::span<const Quat> turns, const Vec3& direction, const Vec3& upper) {
    Vec3 sum(0);
    Vec3 surest(0);  // A limb that is nearly straight says little about its axis.
    float total = 0;
    for (const Quat& turn : turns) {
        const Vec3 bend = glm::cross(upper, turn * direction);
        sum += bend;
        surest += bend * glm::length(bend);
        total += glm::length(bend);
    }
    if (glm::length(sum) < std::max(0.7F * total, 0.04F * static_cast<float>(turns.size()))) return 0;

    const Vec3 axis = glm::normalize(surest);
    const Quat straight = frame_along(upper, axis);
    joint.in_child.rotation = frame_along(direction, glm::conjugate(turns[0]) * axis);
    float least = hinge_straightest;
    joint.limits = in_degrees(0, 0, 5);
    for (const Quat& turn : turns) {
        const Vec3 lower = glm::conjugate(straight) * (turn * direction);
        if (lower.x > 0) least = std::clamp(portable::atan2(lower.y, lower.x), radians(-25.0F), least);
        joint.limits.swing1 = std::clamp(portable::asin(std::abs(lower.z)), joint.limits.swing1, radians(20.0F));
    }
    // A very thin ellipse is harder to solve than a line.
    if (joint.limits.swing1 < radians(8.0F)) joint.limits.swing1 = 0;
    joint.limits.swing2 = (hinge_most_bent - least) / 2;
    joint.in_parent.rotation = straight * axis_angle({0, 0, 1}, (hinge_most_bent + least) / 2);
    return glm::length(sum);
}

struct FittedJoint {
    BoneJoint joint;
    float bend = 0;  ///< What fit_hinge() gave.
};

FittedJoint fit_alone(std::span<const Limb> limbs, std::uint32_t limb, std::optional<int> place) {
    const Limb& parent = limbs[limbs[limb].parent];
    const std::vector<Quat> turns = turns_of(parent, limbs[limb]);
    const Vec3 direction = direction_of(limbs, limb);

    BoneJoint joint;
    joint.in_parent.position = parent.bound().unapply(limbs[limb].bound().position);
    const Vec3 upper = normalize_or(joint.in_parent.position, direction);
    const float bend = place == 1 ? fit_hinge(joint, turns, direction, upper) : 0;
    if (bend == 0) {
        fit_ball(joint, turns, direction,
                 !place       ? spine_limits
                 : *place < 0 ? girdle_limits
                 : *place < 2 ? ball_limits
                              : end_limits);
    }
    // The pose that it was bound in is always allowed.
    if (const float excess = limit_excess(joint.limits, joint_turn(joint, no_rotation, turns[0])); excess > 0.01F) {
        for (float* limit : {&joint.limits.swing1, &joint.limits.swing2, &joint.limits.twist}) {
            *limit = std::min(*limit + excess, static_cast<float>(pi));
        }
    }
    return {joint, bend};
}

/// Gives a joint the frames and limits of its twin's, as seen in a mirror between them.
void mirror_joint(std::span<const Limb> limbs, std::uint32_t limb, const BoneJoint& twins, BoneJoint& joint) {
    const std::uint32_t twin = limbs[limb].twin;
    const Vec3 normal = normalize_or(limbs[limb].bound().position - limbs[twin].bound().position, Vec3(1, 0, 0));
    const auto mirrored = [&](std::uint32_t from, std::uint32_t to, const Quat& frame) {
        const auto axis = [&](const Vec3& own) {
            return glm::conjugate(limbs[to].bound().rotation) *
                   glm::reflect(limbs[from].bound().rotation * (frame * own), normal);
        };
        return frame_along(axis({1, 0, 0}), -axis({0, 0, 1}));
    };
    joint.in_parent.rotation = mirrored(limbs[twin].parent, limbs[limb].parent, twins.in_parent.rotation);
    joint.in_child.rotation = mirrored(twin, limb, twins.in_child.rotation);
    joint.limits = twins.limits;
}

std::size_t depth_of(std::span<const Limb> limbs, std::uint32_t limb) {
    return limb == no_index ? 0 : 1 + depth_of(limbs, limbs[limb].parent);
}

/// The first limbs of the neck: what else grows from where the arms do. The legs and arms are the two largest pairs.
std::vector<std::uint32_t> find_neck(std::span<const Limb> limbs) {
    const auto singles_on = [&](std::uint32_t parent) {
        std::vector<std::uint32_t> singles = children_of(limbs, parent);
        std::erase_if(singles, [&](std::uint32_t child) { return limbs[child].twin != no_index; });
        return singles;
    };
    std::vector<std::uint32_t> pairs;
    for (std::uint32_t i = 0; i < limbs.size(); ++i) {
        const Limb& limb = limbs[i];
        if (limb.twin == no_index || limb.twin < i || limb.parent == no_index || limbs[limb.parent].twin != no_index)
            continue;
        if (!singles_on(limb.parent).empty()) pairs.push_back(i);
    }
    if (pairs.size() < 2) return {};
    std::ranges::stable_sort(pairs, std::greater(), [&](std::uint32_t top) { return volume_from(limbs, top); });
    return singles_on(limbs[depth_of(limbs, pairs[0]) > depth_of(limbs, pairs[1]) ? pairs[0] : pairs[1]].parent);
}

}  // namespace

BoneJoint fit_joint(std::span<const Limb> limbs, std::uint32_t limb) {
    const std::uint32_t twin = limbs[limb].twin;
    if (twin == no_index || limbs[twin].parent == no_index)
        return fit_alone(limbs, limb, place_in_limb(limbs, limb)).joint;

    const std::optional<int> place = place_in_limb(limbs, std::min(limb, twin));
    auto [joint, bend] = fit_alone(limbs, limb, place);
    const FittedJoint other = fit_alone(limbs, twin, place);
    // The animations may bend only one elbow.
    if (other.bend > 2 * bend) mirror_joint(limbs, limb, other.joint, joint);
    if (other.bend > 2 * bend || bend > 2 * other.bend) return joint;
    for (const auto limit : {&BoneLimits::swing1, &BoneLimits::swing2, &BoneLimits::twist}) {
        if (other.joint.limits.*limit > joint.limits.*limit + radians(0.5F))
            joint.limits.*limit = other.joint.limits.*limit;
    }
    return joint;
}

std::vector<float> weighed_volumes(std::span<const Limb> limbs) {
    std::vector<float> volumes;
    for (const Limb& limb : limbs) {
        const float own = shape_volume(limb.shape);
        const float other = limb.twin == no_index ? own : shape_volume(limbs[limb.twin].shape);
        volumes.push_back(std::abs(own - other) > 0.1F * std::min(own, other) ? (own + other) / 2 : own);
    }

    // Hair, hats and a cartoon's proportions swell a head's shape, and a heavy head drags the body about.
    constexpr float most_head_share = 0.12F;
    std::vector<std::uint32_t> head = find_neck(limbs);
    float head_volume = 0;
    for (std::size_t i = 0; i < head.size(); ++i) {
        head_volume += volumes[head[i]];
        std::ranges::copy(children_of(limbs, head[i]), std::back_inserter(head));
    }
    const float most =
        (std::accumulate(volumes.begin(), volumes.end(), 0.0F) - head_volume) * most_head_share / (1 - most_head_share);
    for (const std::uint32_t limb : head) volumes[limb] *= std::min(most / head_volume, 1.0F);
    return volumes;
}

}  // namespace sunder

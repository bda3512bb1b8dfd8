// Measures of ragdolls and of a tongue's hold, taken through the public calls.
#pragma once

#include "sunder/world/chains.h"
#include "sunder/world/characters.h"
#include "sunder/world/world.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {

inline float degrees_between(const Quat& a, const Quat& b) {
    return degrees(glm::length(to_rotation_vector(glm::conjugate(a) * b)));
}

inline Vec3 bone_position(const World& world, CharacterId id, std::string_view bone) {
    return must(world.characters().bone(id, bone)).world.position;
}

inline void raise_to(float& worst, float value) {
    worst = value <= worst ? worst : value;
}

/// The worst of each figure while a chain grips a character that has played one clip since time zero.
class HoldWatch {
public:
    HoldWatch(const World& world, ChainId chain, CharacterId victim, GrabDef grip, std::uint32_t clip)
        : world_(world), chain_(chain), victim_(victim), grip_(std::move(grip)), clip_(clip) {}

    /// After each step.
    void look() {
        const ChainState state = must(world_.chains().state(chain_));
        if (!state.gripping) return;
        path_.push_back(bone_position(world_, victim_, grip_.joint));
        const std::span<const Pose> bones = must(world_.chains().bones(chain_));
        raise_to(gap, glm::distance(path_.back(), bones.back().apply(grip_.offset)));
        raise_to(root_out, -state.mouth.unapply(bones[0].position).y);
        for (std::size_t i = 0; i < bones.size(); ++i) {
            // Those in the throat may gather.
            const float link = state.length / static_cast<float>(bones.size() - 1);
            if (i > 0 && link * static_cast<float>(bones.size() - i) < state.outside - link / 2)
                raise_to(stretch, std::abs(glm::distance(bones[i - 1].position, bones[i].position) / link - 1));
            const Vec3 local = state.mouth.unapply(bones[i].position);
            if (local.y > 0) raise_to(off_throat, glm::length(Vec2(local.x, local.z)));
        }
        if (const std::size_t n = path_.size(); n > 2) {
            raise_to(acceleration, glm::length(path_[n - 1] - 2.0F * path_[n - 2] + path_[n - 3]) * world_.def().rate *
                                       world_.def().rate);
        }
        compare_with_clip();
    }

    void expect_sound(float mouth_radius = 0.15F) const {
        std::printf(
            "gap %.3f mm, stretch %.4f%%, off the throat %.3f m, root out %.3f m, %.1f m/s2, legs %.1f, upper body "
            "%.4f\n",
            1000 * gap, 100 * stretch, off_throat, root_out, acceleration, legs, upper_body);
        EXPECT_GT(path_.size(), 30U);
        EXPECT_LT(gap, 0.005F);
        EXPECT_LT(stretch, 0.01F);
        EXPECT_LE(off_throat, mouth_radius);
        EXPECT_LT(root_out, 0.02F);
        EXPECT_LT(acceleration, 70);
        EXPECT_LT(upper_body, 0.5F);
        if (!grip_.simulate_below.empty()) EXPECT_GT(legs, 10);
    }

    float gap = 0;
    float stretch = 0;
    float off_throat = 0;
    float root_out = 0;
    float acceleration = 0;
    float legs = 0;  ///< Degrees from the animation.
    float upper_body = 0;

private:
    void compare_with_clip() {
        const Rig& rig = must(world_.characters().asset(victim_))->rig();
        std::vector<Transform> animated = rest_pose(rig.skeleton);
        sample(rig.animations[clip_], looped_time(rig.animations[clip_], world_.time()), animated);
        const std::span<const Transform> pose = must(world_.characters().pose(victim_));
        for (std::uint32_t bone = 0; bone < pose.size(); ++bone) {
            const bool dangles = std::ranges::any_of(grip_.simulate_below, [&](const std::string& top) {
                return is_below(rig.skeleton, bone, must(find_bone(rig.skeleton, top)));
            });
            raise_to(dangles ? legs : upper_body, degrees_between(pose[bone].rotation, animated[bone].rotation));
        }
    }

    const World& world_;
    ChainId chain_;
    CharacterId victim_;
    GrabDef grip_;
    std::uint32_t clip_;
    std::vector<Vec3> path_;
};

/// A ragdoll that has fallen on a floor at height zero: asleep, low, within its limits, and in one piece.
inline void expect_at_rest(const World& world, CharacterId id, float height) {
    const PhysicsAsset& asset = must(world.characters().asset(id))->physics();
    const Transform mirror{.scale = glm::sign(must(world.characters().state(id)).mesh_in_world.scale)};
    const auto body = [&](const std::string& bone) {
        return must(world.physics().state(must(world.characters().bone(id, bone)).body));
    };
    float apart = 0;
    float excess = 0;
    float highest = 0;
    for (BoneJoint joint : asset.joints) {
        for (Pose* frame : {&joint.in_parent, &joint.in_child})
            *frame = combine(mirror, {frame->position, frame->rotation}).pose();
        const BodyState parent = body(joint.parent);
        const BodyState child = body(joint.child);
        // Both bodies must lie where the skeleton, whose bones keep their lengths, is drawn.
        raise_to(apart, glm::distance(child.pose.position, bone_position(world, id, joint.child)));
        raise_to(excess,
                 degrees(limit_excess(joint.limits, joint_turn(joint, parent.pose.rotation, child.pose.rotation))));
        raise_to(highest, child.center.y);
        EXPECT_FALSE(child.awake) << joint.child << " moves at " << glm::length(child.velocity);
        EXPECT_GT(child.center.y, 0) << joint.child;
    }
    std::printf("apart %.3f%% of its height, past limits by %.2f degrees, highest %.2f of its height\n",
                100 * apart / height, excess, highest / height);
    EXPECT_LT(apart, 0.01F * height);
    EXPECT_LT(excess, 2);
    EXPECT_LT(highest, 0.5F * height);
}

}  // namespace sunder::test

// One live character. It has three local poses: `animated`, `simulated`, and `pose`, the blend of the two.
#pragma once

#include "world/characters/character_asset.h"
#include "world/characters/root_motion.h"

#include <span>
#include <vector>

namespace sunder {

struct BoneBlend {
    Fade weight;
    float drive = 0;
    bool physical = false;  ///< It or a bone above it has some weight, so its body, if it has one, is dynamic.
    bool lent = false;      ///< To a chain, which writes its simulated transform.
};

struct LiveBody {
    BodyId id;
    Pose at;      ///< While it is kinematic, where it was last sent. While it is dynamic, where it last moved to.
    Pose before;  ///< A step before `at`, while it is kinematic.
    bool dynamic = false;
};

struct LiveJoint {
    JointId id;         ///< Null while both its bodies are kinematic.
    float slack = 0;    ///< Radians by which its limits are widened, so that a pose outside them does not snap.
    float closing = 0;  ///< How fast the slack is taken up, in rad/s.
    bool driven = false;
};

struct Playback {
    std::uint32_t clip = no_index;
    double time = 0;
    float speed = 1;
    bool loop = true;
};

struct Character {
    CharacterId id;
    std::shared_ptr<const CharacterAsset> asset;
    Transform mesh_in_root;
    float mass = 0;
    Shape bulk;
    CollisionProfile collision;
    bool catchable = true;
    bool reacts_to_shots = false;

    RootMotion motion;
    ChainId held_by;
    std::uint32_t held_joint = no_index;

    Playback playback;
    std::vector<Transform> source;  ///< From the clip or the host.
    std::vector<Transform> faded;   ///< What `animated` is fading from.
    Fade fading;
    std::vector<Transform> animated;
    std::vector<Transform> simulated;
    std::vector<Transform> pose;
    std::vector<Transform> earlier;  ///< `pose` a step ago, if it has changed: new bodies get their velocity from it.
    std::vector<BoneBlend> blends;

    BoneBodies body_mode = BoneBodies::none;
    std::vector<LiveBody> bodies;  ///< Empty, or one for each of the asset's.
    std::vector<LiveJoint> joints;
    /// Bodies that the animation had inside each other. They do not collide until they have parted.
    std::vector<std::array<std::uint32_t, 2>> tangled;
    bool any_physical = false;
    bool changed = true;  ///< Something has happened that the next step must show.
    bool stepped = false;
    bool unsettled = true;  ///< It moved in the last step.
    float still_for = 0;    ///< Seconds for which a limp body has barely moved.

    const CharacterAsset::Data& data() const { return asset->data(); }
    const Skeleton& skeleton() const { return data().rig.skeleton; }
    Transform mesh_in_world() const;
    /// From `pose`. Its position is exact under any scale.
    Transform bone_in(const Transform& mesh, std::uint32_t bone) const;
    /// What `bulk` is placed by: the root, unless the body has fallen away from that.
    Pose bulk_frame() const;
    /// Not a bone that a chain has, or that leads to the joint by which one holds it.
    bool can_simulate(std::uint32_t bone) const;
    /// Whether the whole body is simulated.
    bool limp() const { return !bodies.empty() && bodies[data().root_body].dynamic; }
    /// Of the first body's bone. The asset must have bodies.
    const BoneBlend& pelvis_blend() const { return blends[data().bodies[data().root_body].bone]; }

    /// Runs the clip and the fades on, and fills `animated` and `pose`. False if nothing moved.
    bool advance_animation(float seconds);
    void sample_clip();
    /// Starts `animated` fading from `from` to its source.
    void fade_from(std::span<const Transform> from, float seconds);
    void blend_physics_into(std::span<Transform> local) const;
    /// Of `top` and all under it; no_index is the whole body.
    void aim_weights(std::uint32_t top, float weight, float seconds, float drive);
};

void transfer(Archive& archive, Character& character);

}  // namespace sunder

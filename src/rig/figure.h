// A character without its bodies. It has three local poses: `animated`, `simulated`, and `pose`, the blend of the two.
#pragma once

#include "rig/figure_asset.h"
#include "rig/root_motion.h"

#include <span>
#include <vector>

namespace sunder {

struct BoneBlend {
    Fade weight;
    float drive = 0;
    bool physical = false;  ///< It or a bone above it has some weight, so its body, if it has one, is dynamic.
    bool lent = false;      ///< To a chain, which writes its simulated transform.
};

struct Playback {
    std::uint32_t clip = no_index;
    double time = 0;
    float speed = 1;
    bool loop = true;
};

struct Figure {
    const FigureAsset* shared = nullptr;  ///< Whoever has the figure keeps this alive.
    Transform mesh_in_root;
    float mass = 0;
    Shape bulk;

    RootMotion motion;
    std::uint32_t held_joint = no_index;  ///< By which a chain holds it, if one does and it is not limp.

    Playback playback;
    std::vector<Transform> source;  ///< From the clip or the host.
    std::vector<Transform> faded;   ///< What `animated` is fading from.
    Fade fading;
    std::vector<Transform> animated;
    std::vector<Transform> simulated;
    std::vector<Transform> pose;
    std::vector<Transform> earlier;  ///< `pose` a step ago, if it has changed: new bodies get their velocity from it.
    std::vector<BoneBlend> blends;

    bool any_physical = false;
    bool changed = true;    ///< Something has happened that the next step must show.
    bool unsettled = true;  ///< It moved in the last step.

    const FigureAsset& data() const { return *shared; }
    const Skeleton& skeleton() const { return shared->rig.skeleton; }
    /// The first body's bone. The asset must have bodies.
    std::uint32_t pelvis() const { return shared->bodies[shared->root_body].bone; }
    const BoneBlend& pelvis_blend() const { return blends[pelvis()]; }

    // Where things are

    Transform mesh_in_world() const;
    /// From `pose`. Its position is exact under any scale.
    Transform bone_in(const Transform& mesh, std::uint32_t bone) const;
    enum class Placed : std::uint8_t { all, animated };
    /// Fills in the bones that bear bodies, in world space, as physics has them.
    void place_bones(std::vector<Transform>& world, Placed which = Placed::all) const;
    /// What places `bulk` round a body that has fallen away from its root.
    Pose fallen_frame() const;
    /// Where the root must be for the animated pelvis to stand over the simulated one, on a floor at that height along
    /// `up`. Infinity is no floor.
    Vec3 root_under_pelvis(const Vec3& up, float floor) const;

    // Animation

    /// Runs the clip and the fades on, and fills `animated` and `pose`. False if nothing moved.
    bool advance_animation(float seconds);
    void sample_clip();
    /// Starts `animated` fading from `from` to its source.
    void fade_from(std::span<const Transform> from, float seconds);

    // Blending with physics

    /// Not a bone that a chain has, or that leads to the joint by which one holds it.
    bool can_simulate(std::uint32_t bone) const;
    /// Of `top` and all under it; no_index is the whole body.
    void aim_weights(std::uint32_t top, float weight, float seconds, float drive);
    /// Lets the limb that has `body` give way for a while. Returns the body that is to be pushed.
    std::uint32_t give_way(std::uint32_t body, bool limp, float seconds, float drive);
    /// Fades from the pose that it has to the animation, with no weight left on physics.
    void drop_weights();
    void lend(std::span<const std::uint32_t> bones, bool lent);
    /// Works out which bones are physical, and says whether that changed.
    bool mark_physical();
    /// Takes a physical bone from its body, if it has one, and blends it into `pose`. Call it from the root down, with
    /// one entry in `world` for each bone.
    void read_bone(std::uint32_t bone, const Pose* body, const Transform& mesh, std::span<Transform> world,
                   float seconds);
    void blend_physics_into(std::span<Transform> local) const;
};

inline float lowest_along(const Vec3& up, const Aabb& box) {
    return glm::dot(box.center(), up) - glm::dot(box.size(), glm::abs(up)) / 2;
}

/// A capsule for what stands upright, and a box for what goes on all fours.
Shape bulk_shape(const Aabb& in_model, const Transform& mesh_in_root);

/// The playback, poses and weights. The figure must have its asset.
void transfer_poses(Archive& archive, Figure& figure);

}  // namespace sunder

// One live character. It is a figure with bodies and joints.
#pragma once

#include "rig/ragdoll_fit.h"
#include "sunder/physics/joint.h"
#include "world/characters/character_asset.h"

#include <vector>

namespace sunder {

struct LiveBody {
    BodyId id;
    Pose at;      ///< While it is kinematic, where it was last sent. While it is dynamic, where it last moved to.
    Pose before;  ///< A step before `at`, while it is kinematic.
    bool dynamic = false;
};

struct LiveJoint : JointSlack {
    JointId id;  ///< Null while both its bodies are kinematic.
};

struct Character : Figure {
    CharacterId id;
    std::shared_ptr<const CharacterAsset> asset;
    CollisionProfile collision;
    bool catchable = true;
    bool reacts_to_shots = false;
    std::optional<float> max_force;
    ChainId held_by;

    BoneBodies body_mode = BoneBodies::none;
    std::vector<LiveBody> bodies;  ///< Empty, or one for each of the asset's.
    std::vector<LiveJoint> joints;
    /// Bodies that the animation had inside each other, as a hand often is in a hip. They would fly apart, so they do
    /// not collide until they have parted.
    std::vector<BodyPair> tangled;
    bool stepped = false;
    float still_for = 0;  ///< Seconds for which a limp body has barely moved.

    /// Whether the whole body is simulated.
    bool limp() const { return !bodies.empty() && bodies[data().root_body].dynamic; }
    /// What `bulk` is placed by.
    Pose bulk_frame() const { return limp() ? fallen_frame() : motion.root; }
    void set_free() {
        held_by = {};
        held_joint = no_index;
    }
};

void transfer(Archive& archive, Character& character);

}  // namespace sunder

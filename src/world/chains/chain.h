// One live chain.
#pragma once

#include "world/chains/hold.h"
#include "world/chains/links.h"
#include "world/chains/rig_mount.h"

#include <optional>
#include <vector>

namespace sunder {

struct Chain {
    ChainId id;
    std::vector<float> arcs;  ///< For each bone, the length of chain from the root to it.
    float radius = 0;
    float damping = 0;
    float mouth_radius = 0;
    float fade_length = 0;
    float reel_acceleration = 0;
    float catch_radius = 0;
    GrabDef on_catch;

    Attachment anchor;  ///< On a rig, the bone that bears the load.
    std::optional<RigMount> rig;
    bool loose = false;  ///< What it hung from is gone.
    Pose mouth;
    Vec3 mouth_velocity{0};
    Reel reel;  ///< Of the length outside.
    Fade weight;

    ChainLinks links;
    std::vector<Pose> bones;  ///< As they are drawn.
    bool stirred = true;      ///< It must be drawn again, even if its bodies sleep.

    std::optional<Hold> hold;
    float pull = 0;
    CharacterId spared;  ///< Neither met nor caught until it has got clear: the victim, or the last one.
    Fade grip;           ///< How much the drawn tip owes to a hold. It fades out after one.
    Vec3 grip_shift{0};  ///< From where physics had the tip to where the hold did.
    Quat grip_rotation = no_rotation;
    float tautness = 0;  ///< How far the load straightens what is drawn, from 0 to 1.

    float length() const { return arcs.back(); }
    /// What the reel leaves, or more if it takes more to reach the victim.
    float outside() const;
    Throat throat(const Pose& at) const { return {at, arcs, length() - outside(), mouth_radius, fade_length}; }
    Vec3 tip_goal() const { return glm::mix(hold->reach_from, hold->tip.position, hold->reach.value()); }

    /// Turns the poses of its bodies, which are in `bones`, into what is drawn.
    void shape(std::span<const Quat> guide);
    /// Whether it comes within `margin` of a shape that has just moved by `travel`.
    bool touches(const Shape& shape, const Pose& body, const Vec3& travel, float margin) const;
};

void transfer(Archive& archive, Chain& chain);

}  // namespace sunder

// A tongue: a chain of bones that hangs from a mouth, reels up a throat, and can hoist a character.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/physics/channels.h"
#include "sunder/rig/physics_asset.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder {

class ChainSystem;

struct GrabDef {
    std::string joint;  ///< The victim's bone that stays on the tip. Empty is that of its first body: the pelvis.
    std::vector<std::string>
        simulate_below;  ///< These bones, and all under them, dangle. The joint and those above it never do, unless the
                         ///< victim is limp: then all of it hangs from the joint.
    /// Seconds for the tip to reach the joint. It takes longer if the victim must be dragged far to meet it.
    float blend_time = 0.3F;
    /// With its weight the victim keeps its momentum, swings for long, and pulls on what the mouth is attached to.
    /// Without, it pulls on nothing, and its swing dies away as that of the empty tongue does.
    bool weighted = false;
    Vec3 offset{0};     ///< Of the joint, in the tip's space, whose -Y runs on along the tongue.
    bool turns = true;  ///< Whether the victim leans and turns with the tip, or keeps its rotation.
};

/// Bones of a character that a chain takes over.
struct ChainBones {
    CharacterId character;
    std::string first;  ///< The kinematic root.
    std::string last;   ///< The tip.
    /// The bone, not itself in the chain, whose origin is the mouth. Animating `first` up the throat then reels the
    /// tongue in. With none, the mouth is wherever the animation puts `first`.
    std::string mouth;
};

struct ChainDef {
    /// For a chain on its own. It comes out along -Y of this frame, and its throat runs up +Y.
    Attachment mouth;
    float length = 3;
    std::uint32_t bones = 16;  ///< From 1 to 256. The tip is one more.

    std::optional<ChainBones> on_rig;  ///< In place of the three above.

    std::optional<float> outside;  ///< The length that is past the mouth at the start. By default, all of it.
    float radius = 0.04F;
    float tip_radius = 0;  ///< If it tapers. Zero is `radius`.
    float mass = 0;        ///< kg. Zero gives it the density of water.
    BoneLimits limits;
    float damping = 1;            ///< 1/s.
    float weight = 1;             ///< Of physics: at 0 it is straight, or as its rig is animated.
    float mouth_radius = 0.15F;   ///< No bone passes the mouth further than this from its axis.
    float fade_length = 0;        ///< Over which bones near the mouth go from physics to the throat. Zero is two bones.
    float reel_acceleration = 8;  ///< m/s². Above gravity's, a victim flies on when the reel stops.
    CollisionProfile collision = profiles::ragdoll;

    float catch_radius =
        0;  ///< It grabs a character that comes this near any part of it. Zero, or a replica, never does.
    GrabDef on_catch;
    std::uint64_t key = 0;  ///< See World::find().
    /// Metres behind the mouth, past which swallowed bones gather. By default that is where the first bone of a rig
    /// rests, and a chain on its own has no end to its throat.
    std::optional<float> throat;
};

struct ChainState {
    Pose mouth;
    float length = 0;   ///< Of the whole chain.
    float outside = 0;  ///< How much of that is past the mouth.
    bool reeling = false;
    CharacterId victim;
    bool gripping = false;  ///< The tip has reached the victim.
    float pull = 0;         ///< N, of a weighted victim on the mouth.
};

/// Events: `caught` when a grab starts, `obstructed` when the victim meets a wall or ceiling, and `detached`, with
/// the victim's velocity, when it is let go. If what the mouth is attached to goes, the chain falls; one on a rig
/// goes with its character. A call that fails changes nothing.
class Chains {
public:
    explicit Chains(ChainSystem& system) : system_(system) {}

    Result<ChainState> state(ChainId id) const;
    /// From the root to the tip, in world space, each with its -Y towards the next. Valid until the next call that
    /// is not const.
    Result<std::span<const Pose>> bones(ChainId id) const;

    /// Sets the frame of ChainDef::mouth, which it reaches by velocity in the next step. A jump at over 100 m/s
    /// carries the chain and its victim along as they are, and so does one of what it is attached to.
    Status move(ChainId id, const Pose& mouth);
    /// Carries them along, however short the jump.
    Status teleport(ChainId id, const Pose& mouth);

    /// Until `length` is left outside, at up to `speed`. It waits while its victim is stuck.
    Status reel(ChainId id, float length, float speed);
    Status set_weight(ChainId id, float weight, float blend_time = 0.3F);
    Status set_catch_radius(ChainId id, float radius);

    /// The chain takes up its slack or pays out, and drags in a victim that it cannot reach. It goes round what is in
    /// the way. If it finds no way, it holds nobody, and an `obstructed` event names the victim.
    Status grab(ChainId id, CharacterId victim, const GrabDef& def = {});
    /// Hands the victim back with its velocity, as removing the chain does. With no victim it does nothing.
    Status release(ChainId id);

private:
    ChainSystem& system_;
};

}  // namespace sunder

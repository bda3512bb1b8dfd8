// A chain without its bodies: its reel, its hold on a victim, and the shape in which it is drawn.
#pragma once

#include "rig/chain_mount.h"
#include "rig/chain_shape.h"
#include "rig/grab.h"

#include <optional>
#include <vector>

namespace sunder {

struct Tongue {
    std::vector<float> arcs;  ///< For each bone, the length of chain from the root to it.
    float radius = 0;
    float damping = 0;
    float mouth_radius = 0;
    float fade_length = 0;
    float reel_acceleration = 0;
    float throat_depth = infinity;

    std::optional<ChainMount> rig;
    bool loose = false;  ///< What it hung from is gone.
    Pose mouth;
    Vec3 mouth_velocity{0};
    Reel reel;           ///< Of the length outside.
    float withheld = 0;  ///< Of that, what has had no room yet.
    Fade weight;

    std::vector<Pose> bones;  ///< As they are drawn.
    bool stirred = true;      ///< It must be drawn again, even if its bodies sleep.

    std::optional<Grab> hold;
    float pull = 0;      ///< N, of a weighted victim on the mouth.
    Fade grip;           ///< How much the drawn tip owes to a hold. It fades out after one.
    Vec3 grip_shift{0};  ///< From where physics had the tip to where the hold did.
    Quat grip_rotation = no_rotation;
    float tautness = 0;  ///< How far the load straightens what is drawn, from 0 to 1.
    float tracing = 0;   ///< How far it is drawn tight along its way round the level, likewise.

    float length() const { return arcs.back(); }
    /// What the reel leaves, or more if it takes more to reach the victim.
    float outside() const;
    Throat throat(const Pose& at) const {
        return {at, arcs, length() - outside(), mouth_radius, fade_length, throat_depth};
    }
    Vec3 tip_goal() const { return hold->reach.done() ? hold->tip.position : hold->reached; }
    /// It leaves the mouth along the throat, and only here turns towards a load.
    Vec3 lips(const Pose& at, const Vec3& load) const;
    float way_length(const Pose& at, std::span<const Vec3> bends, const Vec3& load) const;

    /// Turns the poses of its bodies, which are in `bones`, into what is drawn.
    void shape(std::span<const Quat> guide);
    /// Whether it comes within `margin` of a shape that has just moved by `travel`.
    bool touches(const Shape& shape, const Pose& body, const Vec3& travel, float margin) const;

    /// Runs the fades and the reel on. `host` is the figure that it is on, or null.
    void advance(const Figure* host, float seconds);
    /// Moves all but the mouth rigidly.
    void jump(const Pose& by);
    void come_loose();
    /// Gives up what was withheld, so that the reel starts from what is outside.
    void settle_reel();

    // In tongue_hoist.cpp.

    /// Starts to reach for a hold that has begun, and has its bends. That takes a step at least.
    void take(Grab begun, float step_seconds);
    void drop_hold();
    /// Runs the reach on, in which the chain takes up its slack or pays out.
    void advance_reach(float seconds);
    /// Swings the victim under where the mouth will be after this step. An obstacle is given only if it is a new one.
    SlideResult hoist(Environment& environment, Figure& victim, const Pose& next_mouth, float seconds);
    /// Lets the reel wait for a victim that is stuck.
    void wait_for_victim(float seconds);
    /// Whether the mouth has moved off while its victim is stuck.
    bool overstretched(const Pose& next_mouth) const;
};

}  // namespace sunder

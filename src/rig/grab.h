// A chain's grab of a character. The tip is a load on a rope, and the victim's root is solved from the tip.
#pragma once

#include "rig/figure.h"
#include "rig/hoist.h"

#include <vector>

namespace sunder {

struct Grab {
    std::uint32_t joint = 0;
    std::vector<std::uint32_t> dangling;  ///< The tops of what the grab made limp.
    bool was_limp = false;
    bool limp = false;      ///< The victim is all physics, and hangs from the joint. Its root is only carried along,
    Vec3 root_from_tip{0};  ///< at this offset.
    bool weighted = false;
    bool turns = true;
    Vec3 offset{0};

    Hoist tip;          ///< Where the tip is, once it has reached the victim.
    Fade reach;         ///< From 0 to 1 as it does.
    Vec3 reached{0};    ///< Where it is until then.
    float take_up = 0;  ///< What the reach adds to the length outside.
    float excess = 0;   ///< By how much the victim was further off than that length.

    // As they would be if the victim hung straight down, and the mouth had not turned since the grab.
    Quat hanging_tip = no_rotation;
    Quat hanging_joint = no_rotation;
    Quat hanging_root = no_rotation;
    Shape hanging_bulk;       ///< From the joint.
    Quat lean = no_rotation;  ///< Turns those to how they are. It lags `lean_goal`, which lags the rope.
    Quat lean_goal = no_rotation;

    // The way round the level, from the lips. Whoever knows the level keeps these up to date.
    std::vector<Vec3> bends;         ///< To the victim.
    std::vector<Vec3> bends_to_tip;  ///< The same, once the tip has reached it.
    float grip = 0;                  ///< Friction times angle, over all the bends.

    bool grounded = false;
    float since_obstacle = infinity;  ///< Seconds.

    /// Takes the figure over, where it is. `velocity` is that of its joint.
    void begin(Figure& figure, const Pose& mouth, const Vec3& up, const Vec3& velocity);
    /// Lets its root fall.
    void end(Figure& figure, const Vec3& up) const;
    void stop_dangling(Figure& figure) const;

    /// Moves the tip by its velocity, as far as the victim can go, and the victim with it. `pivot` is what it hangs
    /// from, turned as the mouth is.
    SlideResult carry_victim(Environment& environment, Figure& figure, const Pose& pivot, float seconds);
    /// Puts the tip on a victim that something else has placed.
    void follow_victim(const Figure& figure);
    /// Shifts a limp victim's root so that its joint is drawn on the tip. Gives how far that is.
    Vec3 pin_victim(Figure& figure) const;
    void jump(const Pose& by);

    Quat tip_rotation() const { return lean * hanging_tip; }
    Vec3 joint_position() const { return tip.position + tip_rotation() * offset; }

private:
    Pose bulk_from_tip() const;
    void turn_with_rope(const Pose& pivot, const Vec3& up, float seconds);
};

void transfer(Archive& archive, Grab& hold);

}  // namespace sunder

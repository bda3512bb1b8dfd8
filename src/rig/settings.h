// The tuning of characters and tongues. A change to any value changes the pinned hashes of their scenes.
#pragma once

#include <cstdint>

namespace sunder {

/// How a character's root moves.
struct RootSettings {
    /// m/s. A faster move is a teleport, which carries simulated bones along and hits nothing.
    float teleport_speed = 100;
    /// s. For how long a reported velocity is followed. More bridges longer gaps, and overshoots a stop further.
    float longest_guess = 0.25F;
    /// s. How far the root lags what is reported. More hides jitter, and looks less prompt.
    float network_lag = 0.08F;
    /// s. In which an observer goes from its own fall back to what is reported.
    float easing_back = 0.6F;
    /// s. In which what is drawn comes upright after a release.
    float righting = 0.5F;
    /// m/s. A fall is over once the ground has slowed it to this.
    float landing_speed = 0.01F;

    /// m. Kept between a swept bulk and what it rests on. With none, the next sweep would start in contact.
    float sweep_gap = 0.002F;
    /// The friction of any ground on a swept bulk. More stops a dropped character sooner.
    float ground_friction = 0.8F;
    /// m/s. The fastest at which a bulk that has sunk into the ground comes out. More looks like a hop.
    float rising_speed = 0.3F;
    /// The cosine of the steepest slope that is ground. Anything steeper is an obstacle.
    float steepest_ground = 0.7F;
};

/// How simulated bones behave, and blend with the animation.
struct RagdollSettings {
    /// s. The quickest change of weight for a bone that is simulated already. Less shows as a jump.
    float shortest_fade = 0.2F;
    /// s. In which bones go back to the animation when their bodies are taken away.
    float back_to_animation = 0.3F;
    /// s. How far a driven bone with no body, such as a finger, lags the animation.
    float finger_lag = 0.05F;

    /// rad/s². How limits close that were widened to fit a pose. More makes the limb flick.
    float tightening = 5;
    /// Hz. The spring of a motor at full drive. More follows the animation better, until it rings at the step's rate.
    float stiffest_motor = 20;
    /// N m for each kg m of a joint's child: about a twelfth of its own weight's torque. With less, limbs swing on.
    float joint_friction = 0.8F;
    /// Passes of the solver while only limbs are simulated. Fewer are cheaper, and let joints stretch.
    std::uint32_t passes_for_limbs = 24;
    /// The same for a whole body, whose weight lies on its thinnest joints.
    std::uint32_t passes_for_whole_body = 80;

    /// Of flesh on anything. With less, a fallen body slides down gentle slopes.
    float friction = 0.7F;
    /// 1/s, for a figure of a person's size. More looks like moving under water.
    float angular_damping = 4;
    /// m/s. Slower contacts of a bone are not reported as hits.
    float hit_speed = 2;

    /// As a share of the figure's size. A limp body whose bones all stay within this only trembles.
    float tremble = 0.02F;
    /// s, for a figure of a person's size. After trembling this long it is put to sleep. Less may freeze a slow fall.
    float time_to_settle = 1.5F;
};

/// How a tongue holds and hoists.
struct TongueSettings {
    /// m/s². The most at which a victim that is out of reach is drawn to the tip. Less makes the grab take longer.
    float dragging = 30;
    /// m/s². A load that pulls this hard straightens what is drawn as far as it can be.
    float taut_pull = 5;
    /// How far that is, from 0 to 1, with and without the victim's weight.
    float most_taut_weighted = 0.95F;
    float most_taut_unweighted = 0.6F;
    /// s. How far the straightening lags the pull. Less makes the tongue twang.
    float taut_lag = 0.15F;
    /// s. How far the force on the mouth lags the pull. Less shakes a light mouth.
    float pull_lag = 0.05F;
    /// s. Each of the two lags by which a victim leans with the rope. Less makes it whip about.
    float lean_lag = 0.1F;
    /// s. In which a victim's limbs go back to the animation.
    float stiffening = 0.5F;
    /// s. In which the drawn tip goes back to physics after a release.
    float letting_go = 0.3F;
    /// s. An obstacle is reported only after this long without one. Less repeats the event along a wall.
    float new_obstacle = 0.5F;
    /// m. The rope is never shorter, as its swing quickens without bound.
    float shortest_rope = 0.05F;
    /// m. How far the reel runs ahead of a victim that is stuck. More makes it leap when it comes free.
    float give = 0.01F;
    /// A stuck victim is lost once the mouth is this many lengths of the tongue away.
    float tearing_stretch = 1.03F;
    /// m. How far past the catch radius the last victim must get, before it can be caught again.
    float clearance = 0.2F;

    /// m. A victim is drawn towards no bend that is nearer than this, or it would never get past it.
    float nearest_pivot = 0.3F;
    /// m. The ball that stands for the joint of a limp victim against the level.
    float limp_bulk = 0.04F;
    /// m. How far the tip draws ahead of a limp victim that has snagged, before the reel waits. More tears limbs.
    float limp_give = 0.12F;
    /// m/s at which a chain is let out into room that it did not have.
    float let_out_speed = 2;
    /// m. A chain that is squeezed by more than this along its length is buckled, and let out no further.
    float most_squeeze = 0.004F;
    /// m/s by which its middle is pushed aside to that end. With less it stands as a column for longer.
    float buckling_speed = 0.3F;

    /// m/s. The fastest at which the last link is steered to the hold. More can tear the links apart.
    float fastest_tip = 30;
    /// Of a link on anything. More makes a tongue cling to what it drapes over.
    float friction = 0.4F;
    /// 1/s, on top of the chain's own damping. With less, links spin about their length.
    float angular_damping = 2;
    /// m/s. Slower contacts of a link are not reported as hits.
    float hit_speed = 2;
};

inline constexpr RootSettings root_tuning;
inline constexpr RagdollSettings ragdoll_tuning;
inline constexpr TongueSettings tongue_tuning;

}  // namespace sunder

// Keeps a character's bodies and joints in step with its poses and blend weights.
#pragma once

#include "sunder/physics/physics.h"
#include "world/characters/character.h"

#include <vector>

namespace sunder {

/// Works on one character at a time, and holds only scratch.
class Ragdolls {
public:
    Ragdolls(Physics& physics, float step_seconds) : physics_(physics), step_seconds_(step_seconds) {}

    Status set_bodies(Character& character, BoneBodies mode);
    /// Makes bodies dynamic or kinematic as the weights now ask, handing over pose and velocity.
    void apply_weights(Character& character);
    /// Takes bones' bodies out of the world while a chain has the bones, or puts them back.
    void lend(Character& character, std::span<const std::uint32_t> bones, bool lent);

    /// Cuts to the source pose: kinematic bodies jump there, and hit nothing on the way.
    void show_source(Character& character);

    /// Before a step: sends kinematic bodies to the animation, and aims the motors.
    void follow(Character& character);
    /// After a step: reads dynamic bodies into `simulated`, and blends `pose`.
    void read_back(Character& character);
    /// Moves every body rigidly, and turns its velocity.
    void carry(Character& character, const Pose& jump);

private:
    enum class Placed : std::uint8_t { all, animated };
    Status create(Character& character);
    void stop_simulating(Character& character);
    /// Fills in `world_` for the bones that bear bodies.
    void place_bones(const Character& character, Placed which = Placed::all);
    void recall_motion(Character& character);
    /// Puts to sleep a limp body that only trembles, as one may whose arm is trapped under it.
    void settle(Character& character);
    void put(Character& character, std::uint32_t body);
    void hand_to_physics(Character& character, std::uint32_t body);
    void update_joints(Character& character);
    void steer_joints(Character& character);

    Physics& physics_;
    float step_seconds_;
    std::vector<Transform> world_;  ///< Each bone as physics has it.
};

/// Moves a body rigidly by `jump`, and turns its velocity.
void carry_body(Physics& physics, BodyId body, const Pose& jump);

}  // namespace sunder

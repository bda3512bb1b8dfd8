// Keeps a character's bodies and joints in step with its poses and blend weights.
#pragma once

#include "world/characters/character.h"
#include "world/system.h"

#include <vector>

namespace sunder {

/// Works on one character at a time, and holds only scratch.
class Ragdolls {
public:
    explicit Ragdolls(WorldCore& core) : core_(core), physics_(core.physics()), step_seconds_(core.step_seconds()) {}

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
    Status create(Character& character);
    void recall_motion(Character& character);
    /// Puts to sleep a limp body that only trembles, as one may whose arm is trapped under it.
    void settle(Character& character);
    void put(Character& character, std::uint32_t body);
    void hand_to_physics(Character& character, std::uint32_t body);

    // In ragdoll_joints.cpp.
    void update_joints(Character& character);
    void steer_joints(Character& character);
    void set_excluded(const Character& character, BodyPair pair, bool excluded);
    /// Lets a body that has just become dynamic pass through those of its character that it is inside.
    void note_tangles(Character& character, std::uint32_t body);
    void drop_parted_tangles(Character& character);

    WorldCore& core_;
    Physics& physics_;
    float step_seconds_;
    std::vector<Transform> world_;  ///< Each bone as physics has it.
};

Material flesh();

/// Moves a body rigidly by `jump`, and turns its velocity.
Status carry_body(Physics& physics, BodyId body, const Pose& jump);

}  // namespace sunder

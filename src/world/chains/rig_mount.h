// A chain on the bones of a character: where the animation has its mouth, and how its shape goes back to the bones.
#pragma once

#include "sunder/world/chains.h"
#include "world/characters/character.h"

#include <span>
#include <vector>

namespace sunder {

struct RigMount {
    CharacterId host;
    std::vector<std::uint32_t> bones;
    std::vector<Quat> bones_in_links;  ///< A link has its -Y towards the next, whatever axes the bone has.
    std::uint32_t mouth_bone = no_index;
    Quat mouth_in_bone = no_rotation;
    float drawn_in = 0;  ///< How far the animation had the root up the throat at the last step.

    /// Also gives the length of chain from the root to each bone.
    static Result<RigMount> create(const Character& character, const ChainBones& def, std::vector<float>& arcs);

    Pose mouth(const Character& character) const;
    float root_depth(const Character& character) const;
    /// The rotation of each link as the character is animated.
    void read_guide(const Character& character, std::vector<Quat>& guide) const;
    void write_pose(Character& character, std::span<const Pose> links) const;

private:
    /// In world space.
    Transform above_root(const Character& character) const;
    Transform animated_root(const Character& character) const;
};

void transfer(Archive& archive, RigMount& mount);

}  // namespace sunder

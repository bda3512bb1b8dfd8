// A chain on the bones of a figure: where the animation has its mouth, and how its shape goes back to the bones.
#pragma once

#include "rig/figure.h"

#include <span>
#include <string_view>
#include <vector>

namespace sunder {

struct ChainMount {
    std::vector<std::uint32_t> bones;
    std::vector<Quat> bones_in_links;  ///< A link has its -Y towards the next, whatever axes the bone has.
    std::uint32_t mouth_bone = no_index;
    Quat mouth_in_bone = no_rotation;
    float drawn_in = 0;  ///< How far the animation had the root up the throat at the last step.

    /// `mouth_name` may be empty. Also gives the length of chain from the root to each bone.
    static Result<ChainMount> create(const Figure& figure, std::string_view first, std::string_view last,
                                     std::string_view mouth_name, std::vector<float>& arcs);

    Pose mouth(const Figure& figure) const;
    /// How far behind the mouth the first bone rests.
    float rest_depth(const Figure& figure) const;
    float root_depth(const Figure& figure) const;
    /// The rotation of each link as the figure is animated.
    void read_guide(const Figure& figure, std::vector<Quat>& guide) const;
    void write_pose(Figure& figure, std::span<const Pose> links) const;

private:
    /// In world space.
    Transform above_root(const Figure& figure) const;
    Transform animated_root(const Figure& figure) const;
};

void transfer(Archive& archive, ChainMount& mount);

}  // namespace sunder

// An FBX node's transform is T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, and its mesh alone also has a geometric one.
//
// Assimp can give each factor a node of its own, but then forgets the still value of any axis that has no curve.
// Or it can join them, but then children inherit the geometric transform, Rpost is not inverted, and keys lack the
// pivots. So the factors are taken from the first reading, and correct the second.
#pragma once

#include "sunder/core/math.h"
#include "sunder/rig/animation.h"

#include <vector>

struct aiScene;

namespace sunder {

struct FbxPivots {
    DMat4 local{1};
    DMat4 geometric{1};
    Quat post_rotation = no_rotation;  ///< Inverted.
    Vec3 rotation_offset{0};
    Vec3 rotation_pivot{0};
    Vec3 scaling_offset{0};
    Vec3 scaling_pivot{0};
};

/// For each of the file's own nodes, depth first, from a scene with a node for each factor. Empty if there are none.
std::vector<FbxPivots> list_pivots(const aiScene& split);

/// Corrects a track of the joined scene.
void correct_track(const FbxPivots& pivots, BoneTrack& track);

}  // namespace sunder

// Meshes that follow a skeleton.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"
#include "sunder/rig/animation.h"
#include "sunder/rig/skeleton.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace sunder {

struct Skin {
    Mesh mesh;                         ///< As it was bound.
    std::vector<BoneWeights> weights;  ///< One for each vertex.
    std::vector<Mat4> inverse_binds;   ///< One for each bone: from the mesh's space to the bone's.
};

/// The group of the triangles that hang from a bone, and are not skinned: a sword, a helmet, a robot's arm.
inline constexpr std::uint16_t carried_group = 1;

/// A skinned model with its animations. A host that animates and draws for itself needs only the skeleton, and
/// the skin if it wants a ragdoll generated.
struct Rig {
    Skeleton skeleton;
    Skin skin;
    std::vector<AnimationClip> animations;
    std::shared_ptr<const Palette> palette;
};

Status validate(const Skin& skin, const Skeleton& skeleton);

/// The skin may be empty.
Status validate(const Rig& rig);

/// For each bone, the matrix from the mesh's space to the model's in a local pose: what a vertex shader takes.
Result<std::vector<Mat4>> skinning_matrices(const Skeleton& skeleton, const Skin& skin,
                                            std::span<const Transform> pose);

/// A valid skin's mesh in a local pose, by linear blend skinning.
Result<Mesh> skinned_mesh(const Skeleton& skeleton, const Skin& skin, std::span<const Transform> pose);

}  // namespace sunder

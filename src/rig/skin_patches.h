// A skin in patches, so that a query skins only the triangles that it may meet.
#pragma once

#include "sunder/rig/skin.h"

#include <span>
#include <utility>
#include <vector>

namespace sunder {

struct SkinPatch {
    std::uint32_t bone = 0;  ///< Which has the most weight in each of its triangles.
    std::vector<std::uint32_t> triangles;
    /// For each bone that moves it, the box of those vertices as they were bound.
    std::vector<std::pair<std::uint32_t, Aabb>> boxes;
    float unweighed = 0;  ///< The most by which a vertex's weights miss a sum of one.

    /// In the model's space. A skinned vertex is a mean of places in those boxes.
    Aabb bounds(std::span<const Mat4> matrices) const;
};

struct PatchedSkin {
    std::vector<SkinPatch> patches;
    std::vector<float> extents;  ///< For each bone, how far from it the vertices that it moves are.

    PatchedSkin() = default;
    /// The rig must be valid.
    explicit PatchedSkin(const Rig& rig);

    /// No vertex is further than this from the model's origin, in a local pose. It costs no matrices.
    float radius(const Skeleton& skeleton, std::span<const Transform> pose) const;
};

/// As skinning_matrices(), for a pose that is known to fit. `matrices` has an entry for each bone.
void find_skinning_matrices(const Skeleton& skeleton, const Skin& skin, std::span<const Transform> pose,
                            std::span<Mat4> matrices);

Vec3 skinned_position(const Skin& skin, std::span<const Mat4> matrices, std::uint32_t vertex);

}  // namespace sunder

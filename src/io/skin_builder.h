#pragma once

#include "io/model_file.h"
#include "sunder/rig/skin.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Joins meshes that may each have been bound in a space and a pose of their own.
class SkinBuilder {
public:
    explicit SkinBuilder(const Skeleton& skeleton);

    /// `bones` has the skeleton's index for each of the submesh's joints. A vertex keeps its four greatest weights.
    void add_skinned(Submesh submesh, std::span<const std::uint32_t> bones);

    /// Bones that no skin names are bound as they rest on their parents. Call it before add_carried().
    void bind_other_bones();

    void add_carried(Mesh mesh, std::uint32_t bone, const Mat4& in_bone);

    bool lost_weights() const { return lost_weights_; }
    Skin finish() { return std::move(skin_); }

private:
    Mat4 bind(std::uint32_t bone) const;
    void add_weight(BoneWeights& vertex, std::uint32_t bone, float weight);
    void add(Mesh mesh, std::span<const BoneWeights> weights);

    const Skeleton& skeleton_;
    std::vector<bool> bound_;
    Skin skin_;
    bool lost_weights_ = false;
};

}  // namespace sunder

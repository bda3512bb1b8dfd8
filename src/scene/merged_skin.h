// Gathers the meshes of a bake into one, which joints move.
#pragma once

#include "io/glb_writer.h"

#include <map>
#include <set>
#include <span>
#include <vector>

namespace sunder {

class MergedSkin {
public:
    /// A mesh that one joint carries. It is bound where `rest` puts it. Those of one joint come in a row.
    void add_rigid(const Mesh& mesh, const Palette* palette, std::uint32_t joint, const Pose& rest);
    /// One that has a skin of its own, whose bones are these joints.
    void add_skinned(const Mesh& mesh, const Palette* palette, std::span<const BoneWeights> weights,
                     std::span<const std::uint32_t> joints, std::span<const Mat4> inverse_binds);

    /// glTF lets a skin name each joint only once.
    bool has_joint(std::uint32_t joint) const { return taken_.contains(joint); }

    /// Adds the mesh, the skin and their node. This must outlive the writer's finish().
    Status write(GlbWriter& writer) const;

private:
    void add_mesh(Mesh mesh, const Palette* palette);
    void add_joint(std::uint32_t joint, const Mat4& inverse_bind);

    Mesh mesh_;
    std::vector<BoneWeights> weights_;
    Palette palette_;
    std::map<std::pair<const Palette*, std::uint16_t>, std::size_t> materials_;  ///< Where each is in `palette_`.
    std::vector<std::uint32_t> joints_;
    std::set<std::uint32_t> taken_;
    std::vector<Mat4> inverse_binds_;
};

}  // namespace sunder

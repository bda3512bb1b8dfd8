#include "scene/merged_skin.h"

#include "core/errors.h"

namespace sunder {

void MergedSkin::add_rigid(const Mesh& mesh, const Palette* palette, std::uint32_t joint, const Pose& rest) {
    if (!has_joint(joint)) add_joint(joint, to_matrix(inverse(rest)));
    Mesh placed = mesh;
    transform(placed, to_matrix(rest));
    add_mesh(std::move(placed), palette);
    weights_.resize(mesh_.positions.size(), {.bones = {static_cast<std::uint16_t>(joints_.size() - 1)}});
}

void MergedSkin::add_skinned(const Mesh& mesh, const Palette* palette, std::span<const BoneWeights> weights,
                             std::span<const std::uint32_t> joints, std::span<const Mat4> inverse_binds) {
    for (BoneWeights vertex : weights) {
        for (std::uint16_t& bone : vertex.bones) bone = static_cast<std::uint16_t>(bone + joints_.size());
        weights_.push_back(vertex);
    }
    for (std::size_t bone = 0; bone < joints.size(); ++bone) add_joint(joints[bone], inverse_binds[bone]);
    add_mesh(mesh, palette);
}

void MergedSkin::add_mesh(Mesh mesh, const Palette* palette) {
    mesh.groups.clear();
    mesh.materials.resize(mesh.triangles.size());
    for (std::uint16_t& material : mesh.materials) {
        const auto [entry, is_new] = materials_.try_emplace({palette, material}, palette_.size());
        const bool is_known = palette != nullptr && material < palette->size();
        if (is_new) palette_.push_back(is_known ? (*palette)[material] : RenderMaterial{.name = "default"});
        material = static_cast<std::uint16_t>(entry->second);
    }
    append(mesh_, mesh);
}

void MergedSkin::add_joint(std::uint32_t joint, const Mat4& inverse_bind) {
    joints_.push_back(joint);
    taken_.insert(joint);
    inverse_binds_.push_back(inverse_bind);
}

Status MergedSkin::write(GlbWriter& writer) const {
    constexpr std::size_t most = 0xFFFF;
    if (joints_.size() > most || palette_.size() > most) {
        return fail(ErrorCode::limit_exceeded, "the bake has ", joints_.size(), " joints and ", palette_.size(),
                    " materials, and one skinned mesh can have ", most, " of each; bake it as nodes");
    }
    if (mesh_.empty()) return {};
    const std::uint32_t mesh = writer.add_mesh("bake", mesh_, &palette_, weights_);
    writer.add_node({.name = "bake", .mesh = mesh, .skin = writer.add_skin(joints_, inverse_binds_)});
    return {};
}

}  // namespace sunder

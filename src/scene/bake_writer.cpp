#include "scene/bake_writer.h"

#include "core/errors.h"
#include "scene/merged_skin.h"

#include <algorithm>
#include <map>
#include <optional>

namespace sunder {
namespace {

class BakeWriter {
public:
    BakeWriter(float rate, bool skinned) : rate_(rate) {
        if (!skinned) return;
        one_skin_.emplace();
        root_ = writer_.add_node({.name = "bake_joints"});
    }

    void add(BakedObject& object) {
        nodes_ = object.nodes();
        indices_.assign(nodes_.size(), no_index);
        const std::uint32_t group =
            !one_skin_ && needs_group() ? writer_.add_node({.name = object.name() + "_joints"}) : root_;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            BakedNode& node = nodes_[i];
            if (!node.mesh.rig) indices_[i] = add_node(node, node.parent != no_index ? indices_[node.parent] : group);
        }
        for (BakedNode& node : nodes_) {
            if (is_skin(node)) add_skin(node);
        }
    }

    Result<std::vector<std::byte>> finish() {
        if (one_skin_) SUNDER_TRY(one_skin_->write(writer_));
        return writer_.finish();
    }

private:
    static bool is_skin(const BakedNode& node) { return node.mesh.rig && !node.mesh.mesh->empty(); }

    /// glTF wants the joints of a skin under one root.
    bool needs_group() const {
        const auto is_root = [&](std::uint32_t joint) { return nodes_[joint].parent == no_index; };
        return std::ranges::any_of(nodes_, [&](const BakedNode& node) {
            return is_skin(node) && std::ranges::count_if(node.joints, is_root) > 1;
        });
    }

    /// Only its joints can hide a skinned mesh. One that is shown without the mesh gets a child that stands in for it.
    void add_skin(BakedNode& mesh) {
        std::vector<std::uint32_t> joints;
        for (const std::uint32_t joint : mesh.joints) {
            const GlbNode stand_in{.name = text(mesh.name, "_joint_", joints.size()), .parent = indices_[joint]};
            const bool outlives = nodes_[joint].timeline.outlives(mesh.timeline);
            const bool is_taken = one_skin_ && one_skin_->has_joint(indices_[joint]);
            joints.push_back(outlives || is_taken ? mesh.timeline.write(writer_, stand_in, rate_) : indices_[joint]);
        }
        const Skin& skin = mesh.mesh.rig->skin;
        if (one_skin_) {
            one_skin_->add_skinned(*mesh.mesh.mesh, mesh.mesh.palette.get(), skin.weights, joints, skin.inverse_binds);
        } else {
            add_node(mesh, no_index, writer_.add_skin(joints, skin.inverse_binds));
        }
    }

    std::uint32_t add_mesh(const std::string& name, const Mesh* mesh, const Palette* palette, const Rig* rig) {
        if (mesh == nullptr || one_skin_) return no_index;
        const auto [entry, is_new] = meshes_.try_emplace({mesh, palette});
        if (is_new) {
            entry->second = rig != nullptr ? writer_.add_mesh(name, *mesh, palette, rig->skin.weights)
                                           : writer_.add_mesh(name, *mesh, palette);
        }
        return entry->second;
    }

    std::uint32_t add_node(BakedNode& node, std::uint32_t parent, std::uint32_t skin = no_index) {
        const Palette* palette = node.mesh.palette.get();
        const GlbNode written{.name = node.name,
                              .parent = parent,
                              .mesh = add_mesh(node.name, node.mesh.mesh.get(), palette, node.mesh.rig.get()),
                              .skin = skin,
                              .extras = node.extras};
        // The joints of a skinned mesh hide it, and glTF takes no notice of its own node's transform.
        if (skin != no_index) return writer_.add_node(written);
        const std::uint32_t index = node.timeline.write(writer_, written, rate_);
        const Pose first{node.timeline.positions.values.front(), node.timeline.rotations.values.front()};
        for (const Mesh* mesh : {node.mesh.mesh.get(), node.detail.get()}) {
            if (one_skin_ && mesh != nullptr) one_skin_->add_rigid(*mesh, palette, index, first);
        }
        node.timeline.positions = {};
        node.timeline.rotations = {};

        const std::string name = node.name + "_detail";
        const std::uint32_t detail = add_mesh(name, node.detail.get(), palette, nullptr);
        if (detail != no_index) writer_.add_node({.name = name, .parent = index, .mesh = detail});
        return index;
    }

    float rate_;
    std::optional<MergedSkin> one_skin_;
    std::uint32_t root_ = no_index;  ///< Of all its joints.
    GlbWriter writer_;
    std::map<std::pair<const Mesh*, const Palette*>, std::uint32_t> meshes_;
    std::span<BakedNode> nodes_;          ///< Of the object in hand.
    std::vector<std::uint32_t> indices_;  ///< Of those, in the file.
};

}  // namespace

Result<std::vector<std::byte>> write_bake(std::span<BakedObject> objects, float frames_per_second, bool skinned) {
    BakeWriter writer(frames_per_second, skinned);
    for (BakedObject& object : objects) writer.add(object);
    return writer.finish();
}

}  // namespace sunder

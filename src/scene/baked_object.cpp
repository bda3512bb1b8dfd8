#include "scene/baked_object.h"

#include "core/errors.h"
#include "sunder/mesh/mass.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/panes.h"

#include <algorithm>

namespace sunder {

std::uint32_t BakedObject::add(const World& world, const FeedInstance& instance, const FeedMesh& mesh) {
    BakedNode node = mesh.rig                                         ? skin(instance, mesh.rig->skeleton)
                     : instance.owner.object.kind == ObjectKind::pane ? shard(world, instance, *mesh.mesh)
                     : instance.part != no_index                      ? piece(world, instance)
                                                                      : BakedNode{name_};
    node.mesh = mesh;
    nodes_.push_back(std::move(node));
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

BakedNode BakedObject::piece(const World& world, const FeedInstance& instance) const {
    const Wreck& wreck = *world.destructibles().wreck(instance.owner.object.as<DestructibleId>());
    const Piece& piece = wreck.piece(instance.part);
    std::vector<std::uint32_t> neighbours;
    for (const Neighbour& next : wreck.structure().graph().neighbours(instance.part)) neighbours.push_back(next.piece);
    std::ranges::sort(neighbours);
    return {.name = text(name_, "_piece_", instance.part),
            .extras = Json::object({{"volume", piece.volume}, {"mass", piece.mass}, {"neighbours", neighbours}})};
}

BakedNode BakedObject::shard(const World& world, const FeedInstance& instance, const Mesh& mesh) {
    const Glass& glass = *world.panes().glass(instance.owner.object.as<PaneId>());
    const bool held = instance.part == no_index;
    const double area = held ? glass.held_area() : glass.shards()[instance.part].area;
    // What a broken pane holds may come in several meshes.
    const double volume = held && !glass.is_whole() ? volume_properties(mesh).volume : area * glass.def().thickness;
    const bool unbroken = nodes_.empty() && held && glass.is_whole();
    return {.name = unbroken ? name_ : text(name_, "_piece_", shards_++),
            .extras = Json::object({{"volume", volume}, {"mass", volume * glass.def().density}})};
}

BakedNode BakedObject::skin(const FeedInstance& instance, const Skeleton& skeleton) {
    const ObjectKind kind = instance.owner.object.kind;
    BakedNode node{kind == ObjectKind::cable && instance.part > 0 ? text(name_, "_cut", instance.part) : name_};
    if (kind == ObjectKind::character) {
        root_ = static_cast<std::uint32_t>(nodes_.size());
        nodes_.push_back({name_});
    }
    for (const Bone& bone : skeleton.bones) {
        const std::string name = kind == ObjectKind::character ? bone.name : text(node.name, '_', bone.name);
        node.joints.push_back(joint(name, bone.parent != no_index ? node.joints[bone.parent] : root_));
    }
    if (kind == ObjectKind::character) node.name += "_skin";
    if (const std::uint32_t version = tubes_[instance.part]++; version > 0) node.name += text("_tube", version);
    return node;
}

std::uint32_t BakedObject::joint(const std::string& name, std::uint32_t parent) {
    const auto [entry, is_new] = joints_.try_emplace(name, static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) nodes_.push_back({name, parent});
    return entry->second;
}

void BakedObject::place(std::uint32_t node, std::uint32_t frame, const InstanceMove& move) {
    const auto show = [&](std::uint32_t shown, const Transform& transform) {
        nodes_[shown].timeline.show(frame, transform);
        nodes_[shown].last_frame = frame;
    };
    // glTF takes no notice of where a skinned mesh's own node is.
    show(node, nodes_[node].mesh.rig ? Transform{} : move.transform);
    if (root_ != no_index) show(root_, move.transform);
    for (std::size_t i = 0; i < move.joints.size(); ++i) show(nodes_[node].joints[i], move.joints[i]);
}

void BakedObject::hide(std::uint32_t node, std::uint32_t frame) {
    nodes_[node].timeline.hide(frame);
    if (root_ != no_index) nodes_[root_].timeline.hide(frame);
    for (const std::uint32_t joint : nodes_[node].joints) {
        if (nodes_[joint].last_frame != frame) nodes_[joint].timeline.hide(frame);
    }
}

}  // namespace sunder

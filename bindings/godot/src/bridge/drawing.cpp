#include "bridge/drawing.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder::godot {

void Drawing::follow(const Changes& changes, const Members& members) {
    for (const FeedMesh& mesh : changes.meshes) announce(mesh);
    for (const FeedInstance& instance : changes.instances) {
        if (instance.id.index >= drawn_.size()) drawn_.resize(instance.id.index + 1);
        if (Member* member = members.find(instance.owner.object)) show(instance, *member);
    }
    for (const InstanceMove& moved : changes.moves) move(moved, members);
    for (const InstanceId id : changes.removed_instances) remove(id.index);
    for (const MeshId id : changes.removed_meshes) meshes_[id.index] = {};
    for (const ObjectId object : std::exchange(with_new_shards_, {})) {
        Owner& owner = owners_.at(object);
        owner.shards->merge(owner.appearance);
    }
}

void Drawing::announce(const FeedMesh& mesh) {
    if (mesh.id.index >= meshes_.size()) meshes_.resize(mesh.id.index + 1);
    meshes_[mesh.id.index] = {mesh};
    // A wreck's mesh is announced while it is whole, and is uploaded now so that its first break need not.
    if (mesh.rig) surfaces_of(mesh.id);
    if (mesh.added) return;
    for (Drawn& drawn : drawn_) {
        if (drawn.visual && drawn.mesh == mesh.id) drawn.visual->show(surfaces_of(mesh.id), drawn.owner->appearance);
    }
}

const std::shared_ptr<const Surfaces>& Drawing::surfaces_of(MeshId mesh) {
    auto& [source, surfaces] = meshes_[mesh.index];
    if (!surfaces) {
        const std::span weights = source.rig ? std::span(source.rig->skin.weights) : std::span<const BoneWeights>();
        surfaces = std::make_shared<Surfaces>(make_surfaces(*source.mesh, weights));
    }
    return surfaces;
}

void Drawing::show(const FeedInstance& instance, Member& member) {
    Drawn& drawn = drawn_[instance.id.index];
    const FeedMesh& mesh = meshes_[instance.mesh.index].source;
    drawn.object = instance.owner.object;
    drawn.mesh = instance.mesh;
    const bool is_own = drawn.object == member.id();
    if (is_own && member.draws(mesh)) {
        drawn.way = Way::by_node;
        return;
    }

    const auto [entry, is_new] = owners_.try_emplace(drawn.object);
    Owner& owner = *(drawn.owner = &entry->second);
    if (is_new) {
        const Pose pose = member.placement().pose();
        owner = {to_matrix(pose), to_matrix(inverse(pose)), is_own ? member.appearance() : member.pane_appearance()};
    }
    owner.instances.insert(instance.id.index);
    if (!mesh.rig && instance.part != no_index) {
        drawn.way = Way::as_shard;
        if (!owner.shards) owner.shards.emplace(scenario_, member.number(), owner.frame);
        owner.shards->add(instance.id.index, mesh.mesh);
        with_new_shards_.insert(drawn.object);
        return;
    }
    drawn.way = Way::by_itself;
    if (!drawn.visual) drawn.visual = std::make_unique<Visual>(scenario_, member.number());
    drawn.visual->show(surfaces_of(instance.mesh), owner.appearance);
    if (mesh.rig) drawn.visual->place(owner.frame);
    // A cable that is reeled is bound anew.
    std::ranges::fill(drawn.joints, Transform{.scale = Vec3(infinity)});
}

void Drawing::move(const InstanceMove& move, const Members& members) {
    Drawn& drawn = drawn_[move.id.index];
    if (drawn.way == Way::none) return;
    if (drawn.way == Way::by_node || (drawn.way == Way::by_itself && move.joints.empty())) {
        Member* member = members.find(drawn.object);
        if (member != nullptr && member->id() == drawn.object) member->show_at(move);
    }
    if (drawn.way == Way::by_node) return;
    const Mat4 transform = to_matrix(move.transform);
    if (drawn.way == Way::as_shard)
        return drawn.owner->shards->place(move.id.index, drawn.owner->into_frame * transform);
    if (move.joints.empty()) return drawn.visual->place(transform);

    if (drawn.joints.size() != move.joints.size()) {
        drawn.visual->set_bone_count(move.joints.size());
        drawn.joints.assign(move.joints.size(), {.scale = Vec3(infinity)});
    }
    // None of these skeletons has a bone under another.
    const std::vector<Mat4>& binds = meshes_[drawn.mesh.index].source.rig->skin.inverse_binds;
    const Mat4 root = drawn.owner->into_frame * transform;
    for (std::size_t i = 0; i < move.joints.size(); ++i) {
        if (std::exchange(drawn.joints[i], move.joints[i]) == move.joints[i]) continue;
        drawn.visual->set_bone(i,
                               move.joints[i].scale == Vec3(0) ? Mat4(0) : root * to_matrix(move.joints[i]) * binds[i]);
    }
}

void Drawing::remove(std::uint32_t index) {
    const Drawn gone = std::exchange(drawn_[index], {});
    if (gone.owner == nullptr) return;
    if (gone.way == Way::as_shard) gone.owner->shards->remove(index);
    gone.owner->instances.erase(index);
    if (gone.owner->instances.empty()) owners_.erase(gone.object);
}

void Drawing::restyle(const Member& member) {
    const auto found = owners_.find(member.id());
    if (found == owners_.end()) return;
    Owner& owner = found->second;
    Appearance appearance = member.appearance();
    if (appearance.hash() == owner.appearance.hash()) return;
    owner.appearance = std::move(appearance);
    for (const std::uint32_t index : owner.instances) {
        if (drawn_[index].visual) drawn_[index].visual->restyle(owner.appearance);
    }
    if (owner.shards) owner.shards->restyle(owner.appearance);
}

std::size_t Drawing::surface_count() const {
    std::size_t count = 0;
    for (const Drawn& drawn : drawn_) count += drawn.visual ? drawn.visual->surface_count() : 0;
    for (const auto& [object, owner] : owners_) count += owner.shards ? owner.shards->surface_count() : 0;
    return count;
}

}  // namespace sunder::godot

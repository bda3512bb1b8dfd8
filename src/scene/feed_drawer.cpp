#include "sunder/scene/feed_drawer.h"

namespace sunder {
namespace {

template <class T, class Tag>
T& entry_for(std::vector<T>& table, Id<Tag> id) {
    if (id.index >= table.size()) table.resize(id.index + 1);
    return table[id.index];
}

}  // namespace

void FeedDrawer::follow(World& world) {
    if (!feed_) feed_ = *world.feeds().open({.wrecks = wrecks_, .colliders = 0});
    const Result<Changes> changes = world.feeds().read(feed_);
    if (!changes) return;
    for (const FeedMesh& mesh : changes->meshes) entry_for(meshes_, mesh.id) = mesh;
    for (const FeedInstance& instance : changes->instances) {
        Node& node = entry_for(nodes_, instance.id);
        const FeedMesh& mesh = meshes_[instance.mesh.index];
        node = {{instance.owner.object, instance.part, instance.id.index}, mesh.id, {mesh.mesh, mesh.palette}};
        order_.insert(node.place);
    }
    for (const InstanceMove& move : changes->moves) {
        Node& node = nodes_[move.id.index];
        node.drawable.transform = to_matrix(move.transform);
        const Rig* rig = meshes_[node.mesh.index].rig.get();
        if (rig == nullptr || rig->skin.mesh.empty()) continue;
        if (Result<Mesh> posed = skinned_mesh(rig->skeleton, rig->skin, move.joints)) {
            node.drawable.mesh = std::make_shared<const Mesh>(*std::move(posed));
        }
    }
    for (const InstanceId id : changes->removed_instances) order_.erase(std::exchange(nodes_[id.index], {}).place);
    for (const MeshId id : changes->removed_meshes) meshes_[id.index] = {};
}

void FeedDrawer::draw(ObjectId object, std::vector<Drawable>& drawables, std::vector<std::uint32_t>* parts) const {
    for (auto next = order_.lower_bound({object, 0, 0}); next != order_.end() && std::get<0>(*next) == object; ++next) {
        const auto& [owner, part, index] = *next;
        if (nodes_[index].drawable.mesh->empty()) continue;
        drawables.push_back(nodes_[index].drawable);
        if (parts != nullptr) parts->push_back(part);
    }
}

}  // namespace sunder

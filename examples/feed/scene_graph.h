// A scene graph that is kept from the feed, for every kind of object alike.
#pragma once

#include <sunder/world/feed.h>

#include <map>
#include <vector>

struct SceneGraph {
    struct Node {
        sunder::MeshId mesh;
        sunder::Transform transform;
        std::vector<sunder::Transform> joints;  // Of a skinned mesh.
    };

    std::map<sunder::MeshId, sunder::FeedMesh> meshes;  // A game would keep vertex buffers.
    std::map<sunder::InstanceId, Node> nodes;

    /// Once a frame, with world.changes().
    void follow(const sunder::Changes& changes) {
        for (const auto& mesh : changes.meshes) meshes[mesh.id] = mesh;
        for (const auto& instance : changes.instances) nodes[instance.id].mesh = instance.mesh;
        for (const auto& move : changes.moves) {
            nodes[move.id].transform = move.transform;
            nodes[move.id].joints.assign(move.joints.begin(), move.joints.end());
        }
        for (const auto id : changes.removed_instances) nodes.erase(id);
        for (const auto id : changes.removed_meshes) meshes.erase(id);
    }
};

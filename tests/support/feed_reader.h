// Follows a feed as a strict host would, and compares what it has kept with the world.
#pragma once

#include "core/errors.h"
#include "sunder/world/feed.h"
#include "sunder/world/world.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace sunder::test {

struct FeedReader {
    struct Node {
        FeedInstance about;
        Transform transform;
        std::vector<Transform> joints;
    };

    struct Collider {
        FeedCollider about;
        std::vector<CollisionMode> modes;
        Pose pose;
    };

    std::map<MeshId, FeedMesh> meshes;
    std::map<MeshId, std::size_t> vertices;  ///< That it has been told of.
    std::map<InstanceId, Node> nodes;
    std::map<ColliderId, Collider> colliders;
    std::string fault;  ///< The first breach of the rules in sunder/world/feed.h.

    void follow(const Changes& changes) {
        follow_drawing(changes);
        follow_colliders(changes);
    }

    /// Everything but ids, and the twist of a cable, which depends on its past.
    std::multiset<std::string> listing() const {
        std::multiset<std::string> lines;
        for (const auto& [id, node] : nodes) {
            const FeedInstance& it = node.about;
            const FeedMesh& mesh = meshes.at(it.mesh);
            std::string line = text("instance ", words(it.owner), it.part, ' ', it.detail, ' ', vertices.at(it.mesh),
                                    ' ', mesh.mesh->triangles.size(), ' ', words(node.transform));
            for (Transform joint : node.joints) {
                if (it.owner.object.kind == ObjectKind::cable) joint.rotation = no_rotation;
                line += words(joint);
            }
            lines.insert(std::move(line));
        }
        for (const auto& [id, collider] : colliders) {
            const FeedCollider& it = collider.about;
            std::string line = text("collider ", words(it.owner), ObjectId(it.body).packed(), ' ', it.part, ' ',
                                    static_cast<int>(it.motion), ' ', it.collision.blocks, ' ',
                                    reinterpret_cast<std::uintptr_t>(&it.setup.data()), ' ',
                                    words(Transform{collider.pose.position, collider.pose.rotation}));
            for (const CollisionMode mode : collider.modes) line += text(static_cast<int>(mode));
            lines.insert(std::move(line));
        }
        return lines;
    }

    /// How it differs from what a reader who starts now is told, or nothing.
    std::string difference_from_a_new_reader(World& world, const FeedDef& def = {}) const {
        const FeedId feed = *world.feeds().open(def);
        FeedReader late;
        late.follow(*world.feeds().read(feed));
        if (!world.feeds().close(feed)) return "a feed could not be closed";
        if (!fault.empty() || !late.fault.empty()) return fault + late.fault;
        const auto kept = listing();
        const auto full = late.listing();
        const auto [ours, theirs] = std::ranges::mismatch(kept, full);
        if (ours == kept.end() && theirs == full.end()) return {};
        return text("the feed left ", ours != kept.end() ? *ours : "no more", "\nwhere there is ",
                    theirs != full.end() ? *theirs : "no more");
    }

    /// Those of one object that are no details.
    std::vector<Node> nodes_of(ObjectId object) const {
        std::vector<Node> found;
        for (const auto& [id, node] : nodes) {
            if (node.about.owner.object == object && !node.about.detail) found.push_back(node);
        }
        return found;
    }

private:
    static std::string words(const FeedOwner& owner) {
        return text(owner.object.packed(), ' ', owner.key, ' ', owner.user_data, ' ');
    }

    static std::string words(const Transform& t) {
        std::string all;
        for (const float number : {t.position.x, t.position.y, t.position.z, t.rotation.x, t.rotation.y, t.rotation.z,
                                   t.rotation.w, t.scale.x}) {
            all += std::to_string(number + 0.0F) + ' ';
        }
        return all;
    }

    void expect(bool holds, const char* rule) {
        if (!holds && fault.empty()) fault = text("it is not true that ", rule);
    }

    template <class Entries, class Table>
    void expect_news(const Entries& entries, const Table& table) {
        std::set<std::uint32_t> indices;
        for (const auto& entry : entries) {
            expect(indices.insert(entry.id.index).second, "a thing is listed once");
            expect(entry.added != table.contains(entry.id), "only what is new is added");
            const auto next = table.lower_bound({entry.id.index, 0});
            expect(next == table.end() || next->first.index != entry.id.index || next->first == entry.id,
                   "an index stands for one thing");
        }
    }

    void follow_drawing(const Changes& changes) {
        expect_news(changes.meshes, meshes);
        expect_news(changes.instances, nodes);
        for (const FeedMesh& mesh : changes.meshes) {
            expect(mesh.first_new_vertex == vertices[mesh.id], "a mesh grows from where it ended");
            vertices[mesh.id] = mesh.mesh->positions.size();
            meshes[mesh.id] = mesh;
        }
        std::set<InstanceId> unplaced;
        for (const FeedInstance& instance : changes.instances) {
            nodes[instance.id].about = instance;
            unplaced.insert(instance.id);
        }
        std::set<InstanceId> moved;
        for (const InstanceMove& move : changes.moves) {
            expect(nodes.contains(move.id) && moved.insert(move.id).second, "a known instance moves, once");
            unplaced.erase(move.id);
            nodes[move.id].transform = move.transform;
            nodes[move.id].joints.assign(move.joints.begin(), move.joints.end());
        }
        expect(unplaced.empty(), "each new instance is placed");
        for (const InstanceId id : changes.removed_instances) expect(nodes.erase(id) == 1, "a known instance goes");
        for (const MeshId id : changes.removed_meshes) {
            expect(meshes.erase(id) + vertices.erase(id) == 2, "a known mesh goes");
        }
        for (const auto& [id, node] : nodes) {
            const auto mesh = meshes.find(node.about.mesh);
            expect(mesh != meshes.end(), "an instance has a mesh");
            if (mesh == meshes.end()) continue;
            const Rig* rig = mesh->second.rig.get();
            expect(node.joints.size() == (rig != nullptr ? rig->skeleton.bones.size() : 0), "each joint is posed");
        }
    }

    void follow_colliders(const Changes& changes) {
        expect_news(changes.colliders, colliders);
        std::set<ColliderId> unplaced;
        for (const FeedCollider& fed : changes.colliders) {
            Collider& collider = colliders[fed.id];
            expect(fed.new_setup == (fed.setup != collider.about.setup), "a new setup is announced");
            if (fed.new_setup) collider.modes.assign(fed.modes.begin(), fed.modes.end());
            for (const std::uint32_t shape : fed.switched) collider.modes.at(shape) = fed.modes[shape];
            collider.about = fed;
            unplaced.insert(fed.id);
        }
        for (const ColliderMove& move : changes.collider_moves) {
            expect(colliders.contains(move.id), "a known collider moves");
            unplaced.erase(move.id);
            colliders[move.id].pose = move.pose;
        }
        expect(unplaced.empty(), "each new collider is placed");
        for (const ColliderId id : changes.removed_colliders) expect(colliders.erase(id) == 1, "a known collider goes");
    }
};

}  // namespace sunder::test

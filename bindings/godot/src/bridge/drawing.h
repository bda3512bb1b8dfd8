// Follows the meshes and instances of a feed on Godot's rendering server. A wreck, a cable or a tongue is one skinned
// mesh, so the materials of the mesh that it came from draw it unchanged.
#pragma once

#include "bridge/member.h"
#include "bridge/shards.h"
#include "bridge/visual.h"
#include "sunder/world/feed.h"

#include <map>
#include <optional>
#include <set>

namespace sunder::godot {

class Drawing {
public:
    explicit Drawing(Rid scenario) : scenario_(scenario) {}

    void follow(const Changes& changes, const Members& members);
    /// Takes up any change to how a node looks.
    void restyle(const Member& member);
    /// The draw calls of one pass.
    std::size_t surface_count() const;

private:
    struct KnownMesh {
        FeedMesh source;
        std::shared_ptr<const Surfaces> surfaces;
    };

    /// All that is drawn of one object.
    struct Owner {
        /// Bones are in this space, which is the node's as it was, so that a triplanar material stays in place.
        Mat4 frame{1};
        Mat4 into_frame{1};
        Appearance appearance;
        std::set<std::uint32_t> instances;
        std::optional<Shards> shards;
    };

    enum class Way : std::uint8_t { none, by_node, as_shard, by_itself };

    struct Drawn {
        Way way = Way::none;
        ObjectId object;
        Owner* owner = nullptr;
        MeshId mesh;
        std::unique_ptr<Visual> visual;
        std::vector<Transform> joints;
    };

    void announce(const FeedMesh& mesh);
    const std::shared_ptr<const Surfaces>& surfaces_of(MeshId mesh);
    void show(const FeedInstance& instance, Member& member);
    void move(const InstanceMove& move, const Members& members);
    void remove(std::uint32_t index);

    Rid scenario_;
    std::vector<KnownMesh> meshes_;  ///< By the index of an id, as are the instances.
    std::map<ObjectId, Owner> owners_;
    std::vector<Drawn> drawn_;
    std::set<ObjectId> with_new_shards_;
};

}  // namespace sunder::godot

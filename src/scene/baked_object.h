// The glTF nodes of one object of a bake, under the names that docs/files.md gives.
#pragma once

#include "io/json.h"
#include "scene/timeline.h"
#include "sunder/world/feed.h"
#include "sunder/world/world.h"

#include <map>
#include <string>
#include <vector>

namespace sunder {

/// A rigid mesh, a skinned mesh, or with no mesh a joint. Other nodes go by their places in the object's list.
struct BakedNode {
    std::string name;
    std::uint32_t parent = no_index;
    FeedMesh mesh;
    std::vector<std::uint32_t> joints;   ///< Of a skinned mesh. They may go on without it, and serve other meshes.
    std::shared_ptr<const Mesh> detail;  ///< Becomes a child, <name>_detail.
    Json extras;
    Timeline timeline;
    std::uint32_t last_frame = no_index;  ///< At which it was placed.
};

class BakedObject {
public:
    explicit BakedObject(std::string name) : name_(std::move(name)) {}

    const std::string& name() const { return name_; }
    /// Parents come before children.
    std::vector<BakedNode>& nodes() { return nodes_; }

    /// Gives the node of the instance's mesh.
    std::uint32_t add(const World& world, const FeedInstance& instance, const FeedMesh& mesh);
    void place(std::uint32_t node, std::uint32_t frame, const InstanceMove& move);
    /// With its joints, but for those that have been placed in this frame.
    void hide(std::uint32_t node, std::uint32_t frame);

private:
    BakedNode piece(const World& world, const FeedInstance& instance) const;
    BakedNode shard(const World& world, const FeedInstance& instance, const Mesh& mesh);
    BakedNode skin(const FeedInstance& instance, const Skeleton& skeleton);
    std::uint32_t joint(const std::string& name, std::uint32_t parent);

    std::string name_;
    std::vector<BakedNode> nodes_;
    std::map<std::string, std::uint32_t> joints_;   ///< By name.
    std::uint32_t root_ = no_index;                 ///< Of a character: the node that its skeleton hangs from.
    std::uint32_t shards_ = 0;                      ///< How many there have been.
    std::map<std::uint32_t, std::uint32_t> tubes_;  ///< How many each strand has had.
};

}  // namespace sunder

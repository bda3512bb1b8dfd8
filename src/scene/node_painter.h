// Draws an object by its nodes.
#pragma once

#include "scene/kind.h"
#include "sunder/mesh/drawable.h"

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

namespace sunder {

/// It serves one object, and remembers the nodes that it drew last.
class NodePainter {
public:
    void draw(Stage& stage, SceneObject& object, std::vector<Drawable>& drawables);

private:
    struct Node {
        NodeInfo info;
        Mat4 world{1};
        std::uint64_t last_frame = 0;
        std::vector<Mat4> joint_matrices;  ///< Those that `posed` was made with.
        std::shared_ptr<const Mesh> posed;
    };

    Mat4 world_of(NodeKey key) const;
    void pose(Node& node) const;

    std::unordered_map<NodeKey, Node> nodes_;
    std::vector<PlacedNode> placed_;
    std::uint64_t frame_ = 0;
};

}  // namespace sunder

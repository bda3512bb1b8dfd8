#include "scene/node_painter.h"

namespace sunder {
namespace {

Mesh skinned(Mesh mesh, const NodeSkin& skin, const std::vector<Mat4>& joint_matrices) {
    for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
        const BoneWeights& vertex = skin.weights[v];
        Mat4 blend(0);
        for (int k = 0; k < 4; ++k) {
            if (vertex.weights[k] > 0) blend += vertex.weights[k] * joint_matrices[vertex.bones[k]];
        }
        mesh.positions[v] = Vec3(blend * Vec4(mesh.positions[v], 1));
        if (!mesh.normals.empty()) mesh.normals[v] = normalize_or(Mat3(blend) * mesh.normals[v], mesh.normals[v]);
        if (!mesh.tangents.empty()) mesh.tangents[v] = Vec4(Mat3(blend) * Vec3(mesh.tangents[v]), mesh.tangents[v].w);
    }
    return mesh;
}

}  // namespace

Mat4 NodePainter::world_of(NodeKey key) const {
    const auto found = nodes_.find(key);
    return found != nodes_.end() ? found->second.world : Mat4(1);
}

void NodePainter::pose(Node& node) const {
    const NodeSkin& skin = *node.info.skin;
    std::vector<Mat4> matrices(skin.joints.size());
    for (std::size_t j = 0; j < matrices.size(); ++j) matrices[j] = world_of(skin.joints[j]) * skin.inverse_binds[j];
    if (node.posed && matrices == node.joint_matrices) return;
    node.posed = std::make_shared<const Mesh>(skinned(*node.info.mesh, skin, matrices));
    node.joint_matrices = std::move(matrices);
}

void NodePainter::draw(Stage& stage, SceneObject& object, std::vector<Drawable>& drawables) {
    ++frame_;
    placed_.clear();
    object.list_nodes(stage, placed_);
    for (const PlacedNode& placed : placed_) {
        Node& node = nodes_[placed.key];
        if (std::exchange(node.last_frame, frame_) == 0) node.info = object.describe_node(stage, placed.key);
        node.world = to_matrix(placed.transform);
        if (node.info.parent) node.world = world_of(*node.info.parent) * node.world;
    }
    if (nodes_.size() > placed_.size()) {
        std::erase_if(nodes_, [&](const auto& entry) { return entry.second.last_frame != frame_; });
    }

    for (const PlacedNode& placed : placed_) {
        Node& node = nodes_[placed.key];
        if (node.info.mesh && node.info.skin) {
            pose(node);
            drawables.push_back({node.posed, node.info.palette});
            continue;
        }
        for (const auto* mesh : {&node.info.mesh, &node.info.detail}) {
            if (*mesh && !(*mesh)->empty()) drawables.push_back({*mesh, node.info.palette, node.world});
        }
    }
}

}  // namespace sunder

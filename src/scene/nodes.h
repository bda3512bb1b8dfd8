// The named nodes by which an object appears in bakes and pictures.
#pragma once

#include "io/json.h"
#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sunder {

/// Any number that tells one object's nodes apart.
using NodeKey = std::uint64_t;

/// Where a node is at one moment.
struct PlacedNode {
    NodeKey key = 0;
    Transform transform;  ///< In its parent's space, or else the world's. A skinned mesh's is not used.
};

/// A vertex is placed by the world transforms of its joints, each times its inverse bind matrix.
struct NodeSkin {
    std::vector<BoneWeights> weights;  ///< For each vertex. Their bones index `joints`.
    /// Nodes of the same object, each listed whenever the mesh is. They may go on without it, and serve other meshes.
    std::vector<NodeKey> joints;
    std::vector<Mat4> inverse_binds;  ///< For each joint.
};

/// A rigid mesh, a skinned mesh, or with no mesh a plain joint.
struct NodeInfo {
    std::string name;                        ///< In full: "wall_piece_3".
    std::optional<NodeKey> parent;           ///< Listed whenever this node is. A skinned mesh has none.
    std::shared_ptr<const Mesh> mesh;        ///< Nodes that share a mesh and a palette share them in the bake too.
    std::shared_ptr<const Mesh> detail;      ///< Becomes a child, <name>_detail.
    std::shared_ptr<const Palette> palette;  ///< Null is plain grey.
    std::shared_ptr<const NodeSkin> skin;
    Json extras;
};

}  // namespace sunder

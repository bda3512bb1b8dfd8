// Models from glTF, GLB, OBJ, STL, PLY and FBX files.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <string>
#include <vector>

namespace sunder {

struct ModelDef {
    DVec3 scale{1};  ///< About the file's origin, after the file's own units. Not zero on any axis.
    /// The nodes to read, each with all that is under it. A `*` in a name stands for any text. If there are none,
    /// every node is read but collision meshes, whose names start with UCX_, UBX_, USP_ or UCP_.
    std::vector<std::string> nodes;
    bool decode_textures = true;  ///< Pixels are needed to draw a model, but not to export it.
    /// A folder that the model may take files from, besides its own and a `textures` folder beside that.
    std::string root;
};

struct ModelNode {
    std::string name;
    Mesh mesh;  ///< Placed by the node and its parents, with Model::origin as its origin. It has normals.
};

/// In metres, with Y up. A skinned mesh comes without its skin: as its joints pose it, or in FBX as it was bound.
struct Model {
    /// Add it to a position to get the file's own. It is zero unless the model lies so far out, for its size, that
    /// floats would blur it.
    DVec3 origin{0};
    std::vector<ModelNode> nodes;       ///< Those that have triangles, parents first. There is at least one.
    Palette palette;                    ///< The materials that those triangles use.
    std::vector<std::string> warnings;  ///< Each missing texture, and one that names all else that was dropped.
};

Result<Model> load_model(const std::string& path, const ModelDef& def = {});

/// Every node in one mesh. If there are several, a triangle's group is the number of its node.
Mesh merge_nodes(const Model& model);

}  // namespace sunder

// What the readers of all formats give: a tree of nodes, whose meshes, materials and animations are read on demand.
#pragma once

#include "io/import.h"
#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"
#include "sunder/rig/animation.h"

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct FileNode {
    std::string name;
    std::uint32_t parent = no_index;
    DMat4 transform{1};
    std::vector<DMat4>
        instances;          ///< Where its mesh is in the node's space, each time that it is. Children ignore them.
    bool is_joint = false;  ///< Of a skin.

    bool has_mesh() const { return !instances.empty(); }
};

struct VertexWeight {
    std::uint32_t vertex = 0;
    float weight = 0;
};

struct FileJoint {
    std::uint32_t node = no_index;  ///< None if it is not in the scene.
    Mat4 inverse_bind{1};
    std::vector<VertexWeight> weights;
};

/// Triangles that share a material.
struct Submesh {
    Mesh mesh;  ///< Normals may be absent, or zero.
    std::uint32_t material = 0;
    std::vector<FileJoint> joints;  ///< Empty unless it is skinned.
};

class ModelFile {
public:
    virtual ~ModelFile() = default;

    /// Depth first. The first is the one root, whose transform converts the file's units and axes to Sunder's.
    std::vector<FileNode> nodes;
    bool has_animations = false;
    bool skins_ignore_their_nodes = false;  ///< Then their joints alone say where they are.

    /// Their positions and indices are valid.
    virtual Result<std::vector<Submesh>> submeshes(std::uint32_t node) = 0;
    /// What cannot be read of it is a warning.
    virtual RenderMaterial material(std::uint32_t index) = 0;
    /// A track's `bone` is a node.
    virtual Result<std::vector<AnimationClip>> animations() { return std::vector<AnimationClip>(); }
};

/// Reads the file at `import.path()`, by its extension. `import` must outlive it. An error names the file.
Result<std::unique_ptr<ModelFile>> open_model_file(Import& import);

Result<std::unique_ptr<ModelFile>> open_gltf(Import& import, std::string contents);
Result<std::unique_ptr<ModelFile>> open_obj(Import& import, std::string_view contents);
Result<std::unique_ptr<ModelFile>> open_with_assimp(Import& import, std::string_view contents);

/// Each node's transform with those of its parents, and then `outer`.
std::vector<DMat4> world_transforms(const std::vector<FileNode>& nodes, const DMat4& outer = DMat4(1));

/// Numbers a file's materials in the order of their first use.
class PaletteBuilder {
public:
    /// Gives the submesh's triangles their number.
    Status paint(Submesh& submesh);
    Palette finish(ModelFile& file) const;

private:
    std::map<std::uint32_t, std::uint16_t> numbers_;
};

}  // namespace sunder

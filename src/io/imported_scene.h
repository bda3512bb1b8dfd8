// A model file as Assimp reads it, and its parts in Sunder's types. Only the io module includes this.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <assimp/scene.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace sunder {

enum class ModelFormat : std::uint8_t { gltf, glb, obj, stl, ply, fbx };

/// No post-processing has run. The root node's transform converts the file's units and axes to Sunder's.
struct ImportedScene {
    std::string path;
    ModelFormat format = ModelFormat::glb;
    std::shared_ptr<const aiScene> scene;
    std::vector<std::string> warnings;
    /// Assimp holds floats. These are the nodes' transforms in full, where the file has more to give.
    std::unordered_map<const aiNode*, DMat4> exact_transforms;

    bool is_gltf() const { return format == ModelFormat::gltf || format == ModelFormat::glb; }
    DMat4 local_transform(const aiNode& node) const;
};

/// An error names the file.
Result<ImportedScene> import_scene(const std::string& path);

/// The file that a model means by `name`, if it is there.
std::optional<std::string> find_beside(const std::string& model_path, const std::string& name);

DMat4 to_matrix(const aiMatrix4x4& matrix);

/// Keeps the vertices in their order, so that bone weights still apply, and splits polygons into triangles. Points
/// and lines are dropped. Each triangle's material is the scene's index for it. Normals may be absent.
Result<Mesh> convert_mesh(const ImportedScene& imported, const aiMesh& source);

/// The scene's materials with these indices. A texture that cannot be read adds to the scene's warnings.
Palette convert_materials(ImportedScene& imported, const std::vector<std::uint32_t>& indices, bool decode_textures);

/// All of the scene's materials, in its order.
Palette convert_materials(ImportedScene& imported, bool decode_textures);

}  // namespace sunder

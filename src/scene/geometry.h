// An object's `shape` or `model`.
#pragma once

#include "scene/kind.h"
#include "sunder/io/model.h"
#include "sunder/mesh/shape.h"

#include <map>
#include <string>
#include <vector>

namespace sunder {

/// As it is read.
struct GeometryKeys {
    std::string model_path;          ///< Empty for a `shape`.
    std::vector<std::string> nodes;  ///< Of the model: see ModelDef::nodes.
    std::string root;                ///< See ModelDef::root.
    std::vector<Mesh> meshes;        ///< One for each entry of `shape`, with normals and UVs.
    /// The same as exact collision, before any scale. Empty if some entry has none, as a torus: fit hulls to the mesh.
    std::vector<Shape> shapes;
    std::map<std::size_t, Vec4> colors;  ///< Of the entries that have their own.
};

/// Reads `shape`, `model`, `nodes` and `root`. One of the first two must be there.
GeometryKeys read_geometry(const JsonField& keys, const SceneNames& terms);

/// The part of that which reads a `shape`, or a list of them.
void read_shapes(const JsonField& field, GeometryKeys& form);

/// The meshes, times `common.scale`, in the object's own space: the model's origin is zero. Shapes, and models with
/// no look of their own, get that of `common.material`; `common.color` replaces it, or tints the model's own.
Result<Model> load_geometry(SceneContext& context, const GeometryKeys& form, const CommonKeys& common);

/// The part of that which follows loading a model. What the user should know is added to its warnings.
void adopt_model(Model& model, const std::string& path, const CommonKeys& common);

void tint(RenderMaterial& look, const Vec4& color);

}  // namespace sunder

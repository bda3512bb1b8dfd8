// Meshes from Godot and back. The axes are the same, and the triangles wind the other way.
#pragma once

#include "engine/var.h"
#include "sunder/mesh/mesh.h"
#include "sunder/rig/skin.h"

namespace sunder::godot {

/// The material of a triangle is the number of its surface. Surfaces of points and lines are left out.
/// `weights`, if it is given, gets the four strongest binds of each vertex, or weights of zero if it has none.
Mesh read_mesh(const Var& mesh, std::vector<BoneWeights>* weights = nullptr);

/// An ArrayMesh with a surface for each material that is used.
struct Surfaces {
    Var mesh;
    std::vector<std::uint16_t> materials;
};

Surfaces make_surfaces(const Mesh& mesh, std::span<const BoneWeights> weights = {});

}  // namespace sunder::godot

// The parts of Assimp's scene in Sunder's types.
#pragma once

#include "io/import.h"
#include "sunder/core/math.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/render_material.h"

#include <assimp/scene.h>

namespace sunder {

inline DMat4 to_matrix(const aiMatrix4x4& matrix) {
    DMat4 columns;
    for (int i = 0; i < 16; ++i) columns[i / 4][i % 4] = matrix[i % 4][i / 4];
    return columns;
}

inline Vec3 to_vector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

/// Keeps the vertices in their order, so that bone weights still apply.
Result<Mesh> convert_mesh(const aiMesh& source, Import& import);

RenderMaterial convert_material(const aiScene& scene, const aiMaterial& source, Import& import);

}  // namespace sunder

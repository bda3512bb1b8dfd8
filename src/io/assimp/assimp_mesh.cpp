#include "core/errors.h"
#include "io/assimp/assimp_readers.h"
#include "io/file_mesh.h"

#include <algorithm>
#include <span>

namespace sunder {
namespace {

void copy_vertex(const aiMesh& source, std::uint32_t v, Mesh& mesh) {
    if (source.HasNormals()) mesh.normals.push_back(to_vector(source.mNormals[v]));
    if (source.HasNormals() && source.HasTangentsAndBitangents()) {
        const Vec3 tangent = to_vector(source.mTangents[v]);
        mesh.tangents.emplace_back(tangent,
                                   glm::dot(glm::cross(mesh.normals[v], tangent), to_vector(source.mBitangents[v])));
    }
    if (source.HasVertexColors(0)) {
        const aiColor4D& color = source.mColors[0][v];
        mesh.colors.emplace_back(color.r, color.g, color.b, color.a);
    }
    for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
        const aiVector3D& uv = source.mTextureCoords[set][v];
        mesh.uv_sets[set].emplace_back(uv.x, 1 - uv.y);
    }
}

}  // namespace

Result<Mesh> convert_mesh(const aiMesh& source, Import& import) {
    Mesh mesh;
    if (!source.HasPositions()) return mesh;
    for (const aiVector3D& position : std::span(source.mVertices, source.mNumVertices)) {
        mesh.positions.push_back(to_vector(position));
    }
    SUNDER_TRY(validate(mesh));
    for (const aiFace& face : std::span(source.mFaces, source.HasFaces() ? source.mNumFaces : 0)) {
        if (face.mNumIndices < 3 || face.mIndices == nullptr) {
            import.drop("points and lines");
            continue;
        }
        const std::span<const unsigned int> ring(face.mIndices, face.mNumIndices);
        if (const unsigned int highest = std::ranges::max(ring); highest >= source.mNumVertices) {
            return fail(ErrorCode::bad_mesh, "a face uses vertex ", highest, ", but there are ", source.mNumVertices);
        }
        add_polygon(ring, mesh);
    }

    while (source.HasTextureCoords(static_cast<unsigned int>(mesh.uv_sets.size()))) mesh.uv_sets.emplace_back();
    for (std::uint32_t v = 0; v < source.mNumVertices; ++v) copy_vertex(source, v, mesh);
    tidy_attributes(mesh);
    linearize_colors(mesh);
    if (source.HasVertexColors(1)) import.drop("all but the first set of vertex colours");
    if (source.mNumAnimMeshes > 0) import.drop("morph targets");
    return mesh;
}

}  // namespace sunder

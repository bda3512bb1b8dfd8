#include "core/errors.h"
#include "core/portable_math.h"
#include "io/imported_scene.h"
#include "sunder/mesh/polygon.h"

#include <algorithm>
#include <span>

namespace sunder {
namespace {

Vec3 to_vector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

template <class Vector>
Vector finite_or_zero(const Vector& v) {
    return is_finite(v) ? v : Vector(0);
}

float srgb_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : portable::pow((value + 0.055F) / 1.055F, 2.4F);
}

void copy_colors(const aiMesh& source, bool are_linear, Mesh& mesh) {
    for (const aiColor4D& c : std::span(source.mColors[0], source.mNumVertices)) {
        Vec4 color = glm::clamp(finite_or_zero(Vec4(c.r, c.g, c.b, c.a)), 0.0F, 1.0F);
        for (int i = 0; i < 3 && !are_linear; ++i) color[i] = srgb_to_linear(color[i]);
        mesh.colors.push_back(color);
    }
    // Assimp leaves alpha at zero where the file has none.
    if (std::ranges::all_of(mesh.colors, [](const Vec4& color) { return color.a == 0; })) {
        for (Vec4& color : mesh.colors) color.a = 1;
    }
}

void copy_directions(const aiMesh& source, Mesh& mesh) {
    for (std::uint32_t v = 0; v < source.mNumVertices; ++v) {
        const Vec3 normal = normalize_or(to_vector(source.mNormals[v]), Vec3(0));
        mesh.normals.push_back(normal);
        if (!source.HasTangentsAndBitangents()) continue;
        const Vec3 tangent = normalize_or(to_vector(source.mTangents[v]), Vec3(1, 0, 0));
        const bool is_mirrored = glm::dot(glm::cross(normal, tangent), to_vector(source.mBitangents[v])) < 0;
        mesh.tangents.emplace_back(tangent, is_mirrored ? -1 : 1);
    }
}

/// A fan from the first corner, as most programs make, unless that would fold over.
void add_polygon(std::span<const unsigned int> ring, Mesh& mesh) {
    const auto corner = [&](std::size_t k) { return DVec3(mesh.positions[ring[k]]) - DVec3(mesh.positions[ring[0]]); };
    const auto blade = [&](std::size_t k) { return glm::cross(corner(k), corner(k + 1)); };
    DVec3 normal(0);
    for (std::size_t k = 1; k + 1 < ring.size(); ++k) normal += blade(k);
    bool folds = false;
    for (std::size_t k = 1; k + 1 < ring.size(); ++k) folds = folds || glm::dot(blade(k), normal) <= 0;

    if (folds && normal != DVec3(0)) {
        const DVec3 across = perpendicular(normal);
        const DVec3 up = glm::cross(glm::normalize(normal), across);
        Polygon flat;
        for (std::size_t k = 0; k < ring.size(); ++k) {
            flat.outline.emplace_back(glm::dot(corner(k), across), glm::dot(corner(k), up));
        }
        if (const Result<std::vector<Triangle>> triangles = triangulate(flat)) {
            for (const Triangle& t : *triangles) mesh.triangles.push_back({ring[t[0]], ring[t[1]], ring[t[2]]});
            return;
        }
    }
    for (std::size_t k = 1; k + 1 < ring.size(); ++k) mesh.triangles.push_back({ring[0], ring[k], ring[k + 1]});
}

Status copy_faces(const aiMesh& source, Mesh& mesh) {
    for (const aiFace& face : std::span(source.mFaces, source.HasFaces() ? source.mNumFaces : 0)) {
        if (face.mNumIndices < 3 || face.mIndices == nullptr) continue;
        const std::span<const unsigned int> ring(face.mIndices, face.mNumIndices);
        if (const unsigned int highest = std::ranges::max(ring); highest >= source.mNumVertices) {
            return fail(ErrorCode::bad_mesh, "a face uses vertex ", highest, ", but there are ", source.mNumVertices);
        }
        if (ring.size() == 3) {
            mesh.triangles.push_back({ring[0], ring[1], ring[2]});
        } else {
            add_polygon(ring, mesh);
        }
    }
    return {};
}

}  // namespace

Result<Mesh> convert_mesh(const ImportedScene& imported, const aiMesh& source) {
    Mesh mesh;
    if (!source.HasPositions()) return mesh;
    for (const aiVector3D& position : std::span(source.mVertices, source.mNumVertices)) {
        mesh.positions.push_back(to_vector(position));
    }
    SUNDER_TRY(validate(mesh));
    SUNDER_TRY(copy_faces(source, mesh));

    constexpr std::uint32_t material_limit = 0xFFF0;
    if (source.mMaterialIndex >= std::min(imported.scene->mNumMaterials, material_limit)) {
        return fail(ErrorCode::bad_mesh, "a mesh uses material ", source.mMaterialIndex, ", which is out of range");
    }
    mesh.materials.assign(mesh.triangles.size(), static_cast<std::uint16_t>(source.mMaterialIndex));

    // An STL file has only a normal for each facet, and often a wrong one.
    if (source.HasNormals() && imported.format != ModelFormat::stl) copy_directions(source, mesh);
    if (source.HasVertexColors(0)) copy_colors(source, imported.is_gltf(), mesh);
    for (std::uint32_t set = 0; source.HasTextureCoords(set); ++set) {
        std::vector<Vec2>& uvs = mesh.uv_sets.emplace_back();
        for (const aiVector3D& uv : std::span(source.mTextureCoords[set], source.mNumVertices)) {
            uvs.push_back(finite_or_zero(Vec2(uv.x, 1 - uv.y)));
        }
    }
    return mesh;
}

}  // namespace sunder

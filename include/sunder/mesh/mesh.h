#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <array>
#include <cstdint>
#include <vector>

namespace sunder {

/// Three vertex indices, counter-clockwise as seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Flat, indexed triangles, as a renderer takes them. A seam is two vertices with bit-equal positions.
/// Every list but `positions` and `triangles` may be empty; otherwise it has an entry for each vertex or triangle.
struct Mesh {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;              ///< `w` is the sign of the bitangent, as in glTF.
    std::vector<Vec4> colors;                ///< Linear RGBA.
    std::vector<std::vector<Vec2>> uv_sets;  ///< V runs down the image, as in glTF.

    std::vector<Triangle> triangles;
    std::vector<std::uint16_t> materials;  ///< Indices into the owner's render materials. Empty is all zero.
    std::vector<std::uint16_t> groups;     ///< The owner's own labels. Empty is all zero.

    bool empty() const { return triangles.empty(); }
    std::uint16_t material_of(std::size_t triangle) const { return materials.empty() ? 0 : materials[triangle]; }
    std::uint16_t group_of(std::size_t triangle) const { return groups.empty() ? 0 : groups[triangle]; }
    bool operator==(const Mesh&) const = default;
};

/// The group of the faces that a fracture makes.
inline constexpr std::uint16_t cut_group = 0xFFFF;

/// The bones that move one vertex. The weights add up to one.
struct BoneWeights {
    std::array<std::uint16_t, 4> bones{};
    Vec4 weights{1, 0, 0, 0};
};

/// Checks list lengths, indices, limits, and that every position is finite.
Status validate(const Mesh& mesh);

Aabb bounds(const Mesh& mesh);

/// Adds `other` to `mesh`. An attribute that only one of them has is filled in for the other.
void append(Mesh& mesh, const Mesh& other);

/// Moves positions, normals and tangents. A mirror turns the triangles over, so that they still face out.
void transform(Mesh& mesh, const Mat4& matrix);

}  // namespace sunder

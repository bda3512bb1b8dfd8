// Assets made of boxes.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/mesh/primitives.h"
#include "support/results.h"

namespace sunder::test {

inline Mesh block(const Vec3& size, const Vec3& center) {
    Mesh mesh = box_mesh(size);
    transform(mesh, to_matrix(Pose{center}));
    return mesh;
}

/// A box that stands on the origin.
inline AssetPtr slab(const Vec3& size, const PatternDef& pattern, std::string_view material = "concrete") {
    return must(Asset::shatter(block(size, {0, size.y / 2, 0}), pattern, {must(built_in_material(material))}));
}

inline PatternDef grid(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    return {.kind = Pattern::grid, .counts = {x, y, z}};
}

/// Anchors what stands on the origin.
inline constexpr Aabb footing{{-100, -1, -100}, {100, 0.01F, 100}};

}  // namespace sunder::test

#include "sunder/glass/appearance.h"

#include "core/hasher.h"

namespace sunder {
namespace {

/// A crack twists as it runs, and so shows more or less of its face. This is one on average.
float glint_at(const Vec2& point) {
    Hasher hasher;
    hasher.add(point);
    const float share = static_cast<float>(hasher.value() >> 48) / 65536;
    return 0.4F + 2.4F * share * share * share;
}

}  // namespace

Palette glass_palette() {
    Palette palette(2);
    palette[glass_face_material] = {
        .name = "glass", .base_color = {0.2F, 0.38F, 0.42F, 0.2F}, .roughness = 0.05F, .alpha_mode = AlphaMode::blend};
    palette[glass_edge_material] = {.name = "glass edge",
                                    .base_color = {0.74F, 0.9F, 0.87F, 1},
                                    .roughness = 0.25F,
                                    .emissive = {0.3F, 0.38F, 0.37F},
                                    .double_sided = true};
    return palette;
}

Mesh crack_ribbons(std::span<const Crack> cracks, float width, const Vec2& origin) {
    Mesh mesh;
    mesh.positions.reserve(4 * cracks.size());
    mesh.triangles.reserve(2 * cracks.size());
    for (const Crack& crack : cracks) {
        if (crack.from == crack.to) continue;
        const Vec2 along = normalize_or(crack.to - crack.from, Vec2(1, 0));
        const Vec2 left = Vec2(-along.y, along.x) * (width / 2);
        const Vec2 at_from = left * glint_at(crack.from);
        const Vec2 at_to = left * glint_at(crack.to);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec2& corner : {crack.from - at_from, crack.to - at_to, crack.to + at_to, crack.from + at_from}) {
            mesh.positions.emplace_back(corner - origin, 0);
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
        mesh.triangles.push_back({first, first + 2, first + 3});
    }
    mesh.normals.assign(mesh.positions.size(), Vec3(0, 0, 1));
    mesh.materials.assign(mesh.triangles.size(), glass_edge_material);
    mesh.groups.assign(mesh.triangles.size(), edge_group);
    return mesh;
}

}  // namespace sunder

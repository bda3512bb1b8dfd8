#include "sunder/glass/appearance.h"

namespace sunder {

Palette glass_palette() {
    Palette palette(2);
    palette[glass_face_material] = {.name = "glass",
                                    .base_color = {0.45F, 0.68F, 0.72F, 0.25F},
                                    .roughness = 0.05F,
                                    .alpha_mode = AlphaMode::blend};
    palette[glass_edge_material] = {.name = "glass edge",
                                    .base_color = {0.62F, 0.86F, 0.8F, 1},
                                    .roughness = 0.25F,
                                    .emissive = {0.16F, 0.24F, 0.22F},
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
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec2& corner : {crack.from - left, crack.to - left, crack.to + left, crack.from + left}) {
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

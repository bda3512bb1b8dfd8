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

Palette glass_palette(Palette modelled) {
    if (modelled.empty()) return glass_palette();
    modelled.insert(modelled.begin() + glass_edge_material, glass_palette()[glass_edge_material]);
    return modelled;
}

Mesh crack_ribbons(std::span<const Crack> cracks, float width, const Vec2& origin, float origin_z) {
    Mesh mesh;
    mesh.positions.reserve(4 * cracks.size());
    mesh.triangles.reserve(2 * cracks.size());
    for (const Crack& crack : cracks) {
        const Vec3 from(crack.from, crack.from_z);
        const Vec3 to(crack.to, crack.to_z);
        if (from == to) continue;
        const Vec3 normal = normalize_or(-crack.through, Vec3(0, 0, 1));
        const Vec3 left = glm::cross(normal, normalize_or(to - from, Vec3(1, 0, 0))) * (width / 2);
        const Vec3 at_from = left * glint_at(crack.from);
        const Vec3 at_to = left * glint_at(crack.to);
        // Clear of a front that may be opaque.
        const Vec3 shift = (crack.through != Vec3(0) ? normal * (width / 2) : Vec3(0)) - Vec3(origin, origin_z);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec3& corner : {from - at_from, to - at_to, to + at_to, from + at_from}) {
            mesh.positions.push_back(corner + shift);
            mesh.normals.push_back(normal);
        }
        mesh.triangles.push_back({first, first + 1, first + 2});
        mesh.triangles.push_back({first, first + 2, first + 3});
    }
    mesh.materials.assign(mesh.triangles.size(), glass_edge_material);
    mesh.groups.assign(mesh.triangles.size(), edge_group);
    return mesh;
}

}  // namespace sunder

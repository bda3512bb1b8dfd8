#include "glass/held_solids.h"

#include "glass/curved/curved_builder.h"

namespace sunder {

Mesh held_mesh(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, ShardBuilder& builder) {
    const std::span first_cell(&sheet.first_cells[shard], 1);
    if (!def.meshes) return {};
    return sheet.surface ? curved_mesh(sheet, first_cell, DVec3(0)) : builder.mesh(first_cell, DVec2(0));
}

std::vector<Hull> held_hulls(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, ShardBuilder& builder) {
    std::vector<Hull> hulls;
    if (sheet.surface) {
        add_curved_hulls(sheet, def, shard, false, hulls);
    } else {
        builder.add_hulls(sheet.first_cells[shard], DVec2(0), hulls);
    }
    return hulls;
}

Mesh joined_meshes(std::span<const Mesh* const> meshes) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const Mesh* mesh : meshes) {
        vertices += mesh->positions.size();
        triangles += mesh->triangles.size();
    }
    Mesh all;
    if (vertices == 0) return all;
    all.uv_sets.resize(meshes[0]->uv_sets.size());
    for (std::vector<Vec2>& uvs : all.uv_sets) uvs.reserve(vertices);
    for (auto* list : {&all.positions, &all.normals}) list->reserve(vertices);
    for (auto* list : {&all.materials, &all.groups}) list->reserve(triangles);
    all.triangles.reserve(triangles);
    for (const Mesh* mesh : meshes) append(all, *mesh);
    return all;
}

GlassRemainder HeldSolids::remainder(const GlassSheet& sheet, const GlassDef& def, ShardBuilder& builder) {
    solids_.update(sheet, [&](std::uint32_t shard, GlassRemainder& solid) {
        solid = {held_mesh(sheet, def, shard, builder), held_hulls(sheet, def, shard, builder)};
    });
    std::vector<const Mesh*> meshes;
    std::size_t hulls = 0;
    for (const auto& entry : solids_.entries()) {
        meshes.push_back(&entry.value.mesh);
        hulls += entry.value.hulls.size();
    }
    GlassRemainder all{joined_meshes(meshes)};
    all.hulls.reserve(hulls);
    for (const auto& entry : solids_.entries())
        all.hulls.insert(all.hulls.end(), entry.value.hulls.begin(), entry.value.hulls.end());
    return all;
}

}  // namespace sunder

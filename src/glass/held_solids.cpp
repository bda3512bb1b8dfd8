#include "glass/held_solids.h"

#include <algorithm>

namespace sunder {

GlassRemainder HeldSolids::remainder(const GlassSheet& sheet, ShardBuilder& builder) {
    const CrackMap& map = sheet.map;
    kept_.resize(sheet.shard_count());
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    std::size_t hulls = 0;
    for (std::uint32_t shard = 0; shard < kept_.size(); ++shard) {
        Kept& kept = kept_[shard];
        if (!sheet.is_held(shard)) {
            if (kept.edges > 0) kept = {};
            continue;
        }
        const std::uint32_t& first = sheet.first_cells[shard];
        std::uint32_t edges = 0;
        for (std::uint32_t cell = first; cell != no_index; cell = map.cells[cell].sibling)
            map.for_edges_of(cell, [&](std::uint32_t /*edge*/) { ++edges; });
        if (edges != kept.edges) {
            kept = {builder.remainder(std::span(&first, 1)), edges, 0, sheet.shards[shard].center};
            map.for_border_of(first, [&](std::uint32_t edge) {
                kept.radius = std::max(kept.radius, glm::distance(map.start(edge), kept.center) + map.clearance);
            });
        }
        vertices += kept.solid.mesh.positions.size();
        triangles += kept.solid.mesh.triangles.size();
        hulls += kept.solid.hulls.size();
    }

    GlassRemainder all;
    all.hulls.reserve(hulls);
    Mesh& mesh = all.mesh;
    if (vertices > 0) mesh.uv_sets.emplace_back().reserve(vertices);
    for (auto* list : {&mesh.positions, &mesh.normals}) list->reserve(vertices);
    for (auto* list : {&mesh.materials, &mesh.groups}) list->reserve(triangles);
    mesh.triangles.reserve(triangles);
    for (const Kept& kept : kept_) {
        if (kept.edges == 0) continue;
        append(mesh, kept.solid.mesh);
        all.hulls.insert(all.hulls.end(), kept.solid.hulls.begin(), kept.solid.hulls.end());
    }
    return all;
}

bool HeldSolids::is_beyond(std::uint32_t shard, const DVec3& point, double distance) const {
    if (shard >= kept_.size() || kept_[shard].edges == 0) return false;
    return glm::distance(DVec2(point), kept_[shard].center) > kept_[shard].radius + distance;
}

}  // namespace sunder

#include "glass/curved/curved_sheet.h"

#include "core/errors.h"
#include "glass/curved/wall.h"

#include <algorithm>
#include <limits>

namespace sunder {
namespace {

CrackMap map_of(const GlassSurface& surface) {
    CrackMap map;
    map.thickness = surface.thickness;
    for (std::size_t point = 0; point < surface.through.size(); ++point) {
        map.vertices.push_back({DVec2(surface.points.positions[point])});
        map.reliefs.push_back({surface.points.positions[point].z, surface.through[point]});
    }
    const std::span<const Triangle> faces = surface.points.triangles;
    std::vector<std::uint32_t> edge_of(surface.twins.size());
    for (std::uint32_t side = 0; side < edge_of.size(); ++side) {
        const std::uint32_t twin = surface.twins[side];
        const EdgeKind kind = twin != no_index       ? EdgeKind::seam
                              : surface.framed[side] ? EdgeKind::frame
                                                     : EdgeKind::rim;
        edge_of[side] = twin < side ? CrackMap::twin(edge_of[twin])
                                    : map.add_edge(tail_of(faces, side), head_of(faces, side), kind, 0);
        map.edges[edge_of[side]].cell = side / 3;
        map.vertices[tail_of(faces, side)].edge = edge_of[side];
        if (side % 3 == 0) map.cells.push_back({.edge = edge_of[side], .face = side / 3});
    }
    for (std::uint32_t side = 0; side < edge_of.size(); ++side) {
        map.link(edge_of[side], edge_of[next_half_edge(side)]);
        if (surface.twins[side] != no_index) continue;
        map.link(CrackMap::twin(edge_of[side]), CrackMap::twin(edge_of[previous_on_rim(surface.twins, side)]));
    }
    return map;
}

}  // namespace

Result<GlassSheet> curved_sheet(const GlassDef& def) {
    Result<std::shared_ptr<const GlassSurface>> surface = GlassSurface::create(def);
    SUNDER_TRY(surface);
    GlassSheet sheet{.map = map_of(**surface), .surface = *surface};
    CrackMap& map = sheet.map;
    for (std::uint32_t vertex = 0; vertex < map.vertices.size(); ++vertex) {
        sheet.box.include(Vec3(map.front(vertex)));
        sheet.box.include(Vec3(map.front(vertex) + map.through(vertex)));
    }
    sheet.set_bounds({DVec2(sheet.box.min), DVec2(sheet.box.max)});

    if (sheet.surface->islands.size() > 1) sheet.add_shard({}, ShardState::broken, no_index, 0);
    CrackMap::Measure whole;
    for (const GlassSurface::Island& island : sheet.surface->islands) {
        CrackMap::Measure measure;
        for (std::size_t i = 0; i < island.faces.size(); ++i) {
            if (i > 0) map.cells[island.faces[i - 1]].sibling = island.faces[i];
            measure += map.measure(island.faces[i]);
        }
        sheet.add_shard(measure, ShardState::held, island.faces[0], 0);
        whole += measure;
    }
    sheet.area = whole.area;
    sheet.shards[0] = shard_of(whole, sheet.shards[0].state, 0);
    return sheet;
}

GlassSurface::Place nearest_in_shard(const GlassSheet& sheet, std::uint32_t shard, const DVec3& point) {
    const CrackMap& map = sheet.map;
    DVec3 nearest(std::numeric_limits<double>::infinity());
    std::uint32_t face = map.cells[sheet.first_cells[shard]].face;
    for (std::uint32_t cell = sheet.first_cells[shard]; cell != no_index; cell = map.cells[cell].sibling) {
        for_fan_of(map, cell, [&](const Triangle& t) {
            const FaceCorners corners = fronts_of(map, t);
            const DVec3 candidate = weighted(corners, nearest_weights(corners, point));
            if (length_squared(candidate - point) >= length_squared(nearest - point)) return;
            nearest = candidate;
            face = map.cells[cell].face;
        });
    }
    return sheet.surface->nearest_on(face, nearest);
}

}  // namespace sunder

// The cracks of a pane as bytes. The map is stored as it is, so no pattern is run again, and later hits meet the same
// bits.
#include "core/compact.h"
#include "glass/curved/surface.h"
#include "glass/sheet.h"

#include <algorithm>

namespace sunder {
namespace {

/// What follows from the rest is left out: each edge's cell, and the edge before it.
void transfer_map(Archive& archive, CrackMap& map) {
    map.vertices.resize(archive.count(map.vertices.size(), sizeof(DVec2)));
    for (CrackMap::Vertex& vertex : map.vertices) {
        archive(vertex.point);
        archive.compact(vertex.edge);
    }
    map.edges.resize(2 * archive.count(map.edges.size() / 2, 6));
    for (std::uint32_t edge = 0; edge < map.edges.size(); ++edge) {
        archive.compact(map.edges[edge].from);
        archive.compact(map.edges[edge].next);
        if (edge % 2 == 1) continue;
        archive.compact(map.edges[edge].hit);
        archive(map.edges[edge].kind);
        map.mark(edge, map.edges[edge].kind, map.edges[edge].hit);
    }
    map.cells.resize(archive.count(map.cells.size(), 3));
    for (CrackMap::Cell& cell : map.cells) {
        archive.compact(cell.edge);
        archive.compact(cell.shard);
        transfer_index(archive, cell.sibling);
    }
}

/// What a curved sheet has besides, which follows all the rest.
void transfer_relief(Archive& archive, GlassSheet& sheet) {
    CrackMap& map = sheet.map;
    const Aabb room = sheet.box.grown(static_cast<float>(map.clearance));
    const auto is_within = [&](const DVec3& point) { return room.contains(Vec3(point)); };
    map.reliefs.resize(map.vertices.size());
    for (std::uint32_t vertex = 0; vertex < map.reliefs.size(); ++vertex) {
        archive(map.reliefs[vertex].z, map.reliefs[vertex].through);
        archive.require(is_within(map.front(vertex)) && is_within(map.front(vertex) + map.through(vertex)));
    }
    for (CrackMap::Cell& cell : map.cells) {
        archive.compact(cell.face);
        archive.require(cell.face < sheet.surface->island_of.size());
    }
    for (DVec3& origin : sheet.origins) {
        archive(origin.z);
        archive.require(is_within(origin));
    }
    for (Shard& shard : sheet.shards) {
        archive(shard.z);
        archive.require(is_within(shard.place()));
    }
    archive.require(map.is_curved() && sheet.shard_count() > sheet.first_shard_of(sheet.island_count() - 1));
}

/// Fills in what was left out. False unless the edges form rings, and only the pane's own edges border on nothing.
bool link_edges(CrackMap& map, std::size_t hits) {
    for (CrackMap::Edge& edge : map.edges) {
        if (edge.from >= map.vertices.size() || edge.next >= map.edges.size() || edge.kind > EdgeKind::rim)
            return false;
        if (edge.kind != EdgeKind::seam && edge.kind < EdgeKind::frame && edge.hit >= hits) return false;
        edge.previous = edge.cell = no_index;
    }
    for (std::uint32_t edge = 0; edge < map.edges.size(); ++edge) {
        CrackMap::Edge& next = map.edges[map.edges[edge].next];
        if (next.previous != no_index || next.from != map.edges[CrackMap::twin(edge)].from) return false;
        if (!(map.length(edge) > 0) && !map.is_curved()) return false;
        next.previous = edge;
    }
    bool sound = true;
    for (std::uint32_t cell = 0; cell < map.cells.size() && sound; ++cell) {
        const std::uint32_t first = map.cells[cell].edge;
        sound = first < map.edges.size() && map.edges[first].cell == no_index;
        if (sound) map.for_edges_of(cell, [&](std::uint32_t edge) { map.edges[edge].cell = cell; });
    }
    for (std::uint32_t edge = 0; edge < map.edges.size(); edge += 2) {
        const int sides = (map.edges[edge].cell != no_index ? 1 : 0) + (map.edges[edge + 1].cell != no_index ? 1 : 0);
        sound = sound && sides == (map.edges[edge].kind >= EdgeKind::frame ? 1 : 2);
    }
    for (std::uint32_t vertex = 0; vertex < map.vertices.size(); ++vertex) {
        const std::uint32_t edge = map.vertices[vertex].edge;
        sound = sound && edge < map.edges.size() && map.edges[edge].from == vertex;
    }
    return sound;
}

/// Whether each cell is in just one shard, and each shard is as large as its cells and lies where they do.
bool shards_tile(const GlassSheet& sheet) {
    const CrackMap& map = sheet.map;
    const auto in_pane = [&](const DVec2& point) {
        return glm::all(glm::greaterThanEqual(point, sheet.bounds.min - map.clearance)) &&
               glm::all(glm::lessThanEqual(point, sheet.bounds.max + map.clearance));
    };
    if (!std::ranges::all_of(map.vertices, in_pane, &CrackMap::Vertex::point)) return false;
    if (!std::ranges::all_of(sheet.origins, in_pane, [](const DVec3& origin) { return DVec2(origin); })) return false;
    // Where a bend turns a wall inside out, its volume depends a little on how it is divided.
    const double slack = map.is_curved() ? 0.05 : 1e-6;
    const double speck = map.is_curved() ? 1e-6 * sheet.area : 0;
    std::size_t cells = 0;
    double covered = 0;
    for (std::uint32_t id = 0; id < sheet.shard_count(); ++id) {
        const Shard& shard = sheet.shards[id];
        if (shard.state > ShardState::broken || shard.parent >= std::max(id, 1U)) return false;
        if (!(shard.area > 0 && shard.area <= 2 * sheet.area) || !in_pane(shard.center)) return false;
        if ((shard.state == ShardState::broken) != (sheet.first_cells[id] == no_index)) return false;
        if (shard.state == ShardState::broken) continue;
        double area = 0;
        for (std::uint32_t cell = sheet.first_cells[id]; cell != no_index; cell = map.cells[cell].sibling) {
            if (cell >= map.cells.size() || map.cells[cell].shard != id || ++cells > map.cells.size()) return false;
            if (!(map.measure(cell).area > 0)) return false;
            area += map.measure(cell).area;
        }
        if (std::abs(area - shard.area) > slack * shard.area + speck) return false;
        covered += area;
    }
    return cells == map.cells.size() && std::abs(covered - sheet.area) <= slack * sheet.area;
}

bool only_cracks_part_shards(const CrackMap& map) {
    for (std::uint32_t edge = 0; edge < map.edges.size(); edge += 2) {
        if (map.is_border(edge) && !map.stops_cracks(edge)) return false;
    }
    return true;
}

}  // namespace

void transfer(Archive& archive, GlassSheet& sheet) {
    transfer_map(archive, sheet.map);
    archive(sheet.dust_area);
    sheet.origins.resize(archive.count(sheet.origins.size(), sizeof(DVec2)));
    for (DVec3& origin : sheet.origins) archive(origin.x, origin.y);
    sheet.shards.resize(archive.count(sheet.shards.size(), sizeof(DVec3)));
    sheet.first_cells.resize(sheet.shards.size());
    sheet.revisions.resize(sheet.shards.size());
    for (std::uint32_t id = 0; id < sheet.shard_count(); ++id) {
        Shard& shard = sheet.shards[id];
        archive(shard.state, shard.area, shard.center);
        archive.compact(shard.parent);
        transfer_index(archive, sheet.first_cells[id]);
    }
    if (sheet.surface) transfer_relief(archive, sheet);
    if (!archive.reading()) return;
    archive.require(archive.ok() && std::isfinite(sheet.dust_area) && link_edges(sheet.map, sheet.origins.size()) &&
                    shards_tile(sheet) && only_cracks_part_shards(sheet.map));
}

}  // namespace sunder

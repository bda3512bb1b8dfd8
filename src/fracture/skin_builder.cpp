#include "fracture/skin_builder.h"

#include "core/prefetch.h"
#include "mesh/half_edges.h"

#include <algorithm>
#include <bit>

namespace sunder {
namespace {

using Kind = CellVertex::Kind;

SUNDER_INLINE DVec3 blend_position(const Mesh& mesh, std::uint32_t triangle, const DVec2& weights,
                                   const DVec3& origin) {
    const Triangle& t = mesh.triangles[triangle];
    const DVec3 first(mesh.positions[t[0]]);
    return (first - origin) + weights.x * (DVec3(mesh.positions[t[1]]) - first) +
           weights.y * (DVec3(mesh.positions[t[2]]) - first);
}

}  // namespace

bool CellSkinBuilder::add_surface(const ConvexCell& cell, CellMesh& cell_mesh) {
    const Mesh& mesh = solid_.closed.mesh;
    clipper_.gather(solid_.surface, cell);
    if (clipper_.inside().empty() && clipper_.straddlers().empty()) return true;
    if (cell_vertex_of_.empty()) {
        cell_vertex_of_.assign(mesh.positions.size(), no_index);
        cell_point_of_.assign(solid_.surface.probes.size(), no_index);
    }
    cell_mesh.reserve(clipper_.inside_count() + 4 * clipper_.straddlers().size());

    add_whole_triangles(cell_mesh);

    crossings_.assign(std::bit_ceil(2 * clipper_.straddlers().size() + 32), {});
    crossing_count_ = 0;
    unpaired_ = 0;
    bool sound = true;
    const auto straddlers = std::span(clipper_.straddlers());
    for (std::size_t i = 0; i < straddlers.size(); ++i) {
        if (i + 4 < straddlers.size()) prefetch(&solid_.closed.twins[3 * straddlers[i + 4].triangle], sizeof(Triangle));
        const auto [triangle, faces] = straddlers[i];
        const std::span<const Corner> polygon = clipper_.clip(mesh.triangles[triangle], faces);
        sound = sound && (polygon.empty() || add_polygon(triangle, polygon, cell_mesh));
    }
    forget(cell_mesh);
    return sound && unpaired_ == 0;
}

inline std::uint32_t CellSkinBuilder::add_kept_vertex(std::uint32_t source, CellMesh& cell_mesh) {
    std::uint32_t& point = cell_point_of_[solid_.surface.point_of_vertex[source]];
    if (point == no_index)
        point = cell_mesh.add_point(DVec3(solid_.closed.mesh.positions[source]) - solid_.surface.origin);
    return cell_mesh.add_vertex({point, source, {0, 0}, Kind::kept});
}

inline std::uint32_t CellSkinBuilder::kept_vertex(std::uint32_t source, CellMesh& cell_mesh) {
    std::uint32_t& vertex = cell_vertex_of_[source];
    if (vertex == no_index) vertex = add_kept_vertex(source, cell_mesh);
    return vertex;
}

/// These are most of a dense mesh. The vertices that a run of them is the first to use are surely new, and making
/// those first leaves the second loop with a branch that is seldom taken.
void CellSkinBuilder::add_whole_triangles(CellMesh& cell_mesh) {
    const std::vector<std::uint32_t>& first_new = solid_.surface.first_new_vertex;
    for (const auto [first, end] : clipper_.inside()) {
        for (std::uint32_t v = first_new[first]; v < first_new[end]; ++v)
            cell_vertex_of_[v] = add_kept_vertex(v, cell_mesh);
        for (std::uint32_t triangle = first; triangle < end; ++triangle) {
            const Triangle& t = solid_.closed.mesh.triangles[triangle];
            cell_mesh.triangles.push_back(
                {{kept_vertex(t[0], cell_mesh), kept_vertex(t[1], cell_mesh), kept_vertex(t[2], cell_mesh)}, triangle});
        }
    }
}

void CellSkinBuilder::forget(const CellMesh& cell_mesh) {
    for (const CellVertex& vertex : cell_mesh.vertices) {
        if (vertex.kind != Kind::kept) continue;
        cell_vertex_of_[vertex.source] = no_index;
        cell_point_of_[solid_.surface.point_of_vertex[vertex.source]] = no_index;
    }
}

SUNDER_INLINE CellSkinBuilder::Placed CellSkinBuilder::place_on_edge(std::uint32_t edge, bool entering,
                                                                     std::uint32_t face, const Corner& corner,
                                                                     CellMesh& cell_mesh) {
    const Mesh& mesh = solid_.closed.mesh;
    const std::uint32_t twin = solid_.closed.twins[edge];
    const std::uint32_t tail = tail_of(mesh.triangles, edge);
    const std::uint32_t head = head_of(mesh.triangles, edge);
    const auto blended_at = [&](std::uint32_t point) {
        return cell_mesh.add_vertex({point, edge / 3, Vec2(corner.weights), Kind::blended});
    };

    Crossing& crossing = crossing_of(entering ? edge : twin);
    if (++crossing.uses == 1) {
        DVec3 at = blend_position(mesh, edge / 3, corner.weights, solid_.surface.origin);
        // A plane through a vertex cuts at that vertex, and not a probe's depth away from it.
        for (const std::uint32_t end : {tail, head}) {
            const DVec3 vertex = DVec3(mesh.positions[end]) - solid_.surface.origin;
            if (length_squared(vertex - at) < solid_.surface.tolerance() * solid_.surface.tolerance()) at = vertex;
        }
        const std::uint32_t point = cell_mesh.add_point(at);
        crossing.vertex = blended_at(point);
        crossing.rim = cell_mesh.add_rim(point, face);
        ++crossing_count_;
        ++unpaired_;
        return {crossing.vertex, crossing.rim, crossing.rim};
    }
    const RimCorner rim = cell_mesh.rims[crossing.rim];
    if (crossing.uses > 2 || rim.face != face) return {no_index, no_index, no_index};
    --unpaired_;
    const bool seam = tail != head_of(mesh.triangles, twin) || head != tail_of(mesh.triangles, twin);
    return {seam ? blended_at(rim.point) : crossing.vertex, crossing.rim, crossing.rim};
}

bool CellSkinBuilder::add_polygon(std::uint32_t triangle, std::span<const Corner> polygon, CellMesh& cell_mesh) {
    const Mesh& mesh = solid_.closed.mesh;
    if (2 * (crossing_count_ + polygon.size()) > crossings_.size()) grow_crossings(polygon.size());

    placed_.resize(polygon.size());
    Placed* placed = placed_.data();
    const Corner* before = &polygon.back();
    for (const Corner& corner : polygon) {
        if (before->follows_edge() && corner.follows_edge()) {
            *placed = {kept_vertex(mesh.triangles[triangle][corner.side], cell_mesh), no_index, no_index};
        } else if (const bool entering = corner.follows_edge(); entering || before->follows_edge()) {
            *placed = place_on_edge(3 * triangle + (entering ? corner.side : before->side), entering,
                                    entering ? before->face() : corner.face(), corner, cell_mesh);
        } else {
            const std::uint32_t point =
                cell_mesh.add_point(blend_position(mesh, triangle, corner.weights, solid_.surface.origin));
            const std::uint32_t rim = cell_mesh.add_rim(point, corner.face());
            cell_mesh.add_rim(point, before->face());
            cell_mesh.piercings.push_back({corner.face(), before->face(), rim, corner.probe});
            *placed = {cell_mesh.add_vertex({point, triangle, Vec2(corner.weights), Kind::blended}), rim + 1, rim};
        }
        if (placed++->vertex == no_index) return false;
        before = &corner;
    }

    const double tolerance = solid_.surface.tolerance();
    for (std::size_t to = 0, from = placed_.size() - 1; to < placed_.size(); from = to++) {
        cell_mesh.measure_edge(cell_mesh.vertices[placed_[from].vertex].point,
                               cell_mesh.vertices[placed_[to].vertex].point, tolerance);
        // A cap runs along the edge the other way.
        if (!polygon[from].follows_edge()) cell_mesh.rims[placed_[to].rim_before].next = placed_[from].rim_after;
        if (to >= 2)
            cell_mesh.triangles.push_back({{placed_[0].vertex, placed_[from].vertex, placed_[to].vertex}, triangle});
    }
    return true;
}

CellSkinBuilder::Crossing& CellSkinBuilder::crossing_of(std::uint32_t entering_edge) {
    const std::size_t mask = crossings_.size() - 1;
    std::size_t slot = (entering_edge * std::uint64_t{0x9E3779B97F4A7C15} >> 32) & mask;
    while (crossings_[slot].entering_edge != entering_edge && crossings_[slot].uses != 0) slot = (slot + 1) & mask;
    crossings_[slot].entering_edge = entering_edge;
    return crossings_[slot];
}

void CellSkinBuilder::grow_crossings(std::size_t more) {
    std::vector<Crossing> old(std::bit_ceil(2 * (crossings_.size() + more)));
    old.swap(crossings_);
    for (const Crossing& crossing : old) {
        if (crossing.uses != 0) crossing_of(crossing.entering_edge) = crossing;
    }
}

void CellSkinBuilder::add_detail(const ConvexCell& cell, CellMesh& cell_mesh) {
    const Mesh& mesh = solid_.closed.detail;
    const auto add = [&](std::uint32_t triangle, std::uint64_t faces) {
        const auto first = static_cast<std::uint32_t>(cell_mesh.vertices.size());
        for (const Corner& corner : clipper_.clip(mesh.triangles[triangle], faces)) {
            const std::uint32_t point =
                cell_mesh.add_point(blend_position(mesh, triangle, corner.weights, solid_.detail.origin));
            const std::uint32_t vertex = cell_mesh.add_vertex({point, triangle, Vec2(corner.weights), Kind::blended});
            if (vertex < first + 2) continue;
            const DVec3 normal = area_normal(cell_mesh.points, cell_mesh.points_of({first, vertex - 1, vertex}));
            const double longest =
                std::max(length_squared(cell_mesh.points[point] - cell_mesh.points[point - 1]),
                         length_squared(cell_mesh.points[point] - cell_mesh.points[cell_mesh.vertices[first].point]));
            if (length_squared(normal) > longest * solid_.detail.tolerance() * solid_.detail.tolerance()) {
                cell_mesh.triangles.push_back({{first, vertex - 1, vertex}, triangle});
            }
        }
    };
    cell_mesh.has_unused_vertices = true;
    clipper_.gather(solid_.detail, cell);
    for (const auto [first, end] : clipper_.inside()) {
        for (std::uint32_t triangle = first; triangle < end; ++triangle) add(triangle, 0);
    }
    for (const auto [triangle, faces] : clipper_.straddlers()) add(triangle, faces);
}

}  // namespace sunder

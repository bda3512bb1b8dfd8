#include "fracture/rim_closer.h"

#include "mesh/half_edges.h"

#include <algorithm>
#include <tuple>

namespace sunder {

bool RimCloser::close(const ConvexCell& cell, CellMesh& cell_mesh) {
    if (!sort_stops(cell, cell_mesh)) return false;
    wind_corners(cell);
    if (stops_.empty() && windings_[0] == 1) {
        link_whole_cell(cell, cell_mesh);
    } else if (!link_edges(cell, cell_mesh)) {
        return false;
    }
    if (!cell_mesh.short_edges.empty()) collapse_short_edges(cell_mesh);
    return true;
}

/// Every edge is wholly inside the solid, so each half-edge is one rim corner.
void RimCloser::link_whole_cell(const ConvexCell& cell, CellMesh& cell_mesh) const {
    const auto first_point = static_cast<std::uint32_t>(cell_mesh.points.size());
    const auto first_rim = static_cast<std::uint32_t>(cell_mesh.rims.size());
    for (std::uint32_t c = 0; c < cell.corner_count(); ++c) cell_mesh.add_point(cell.corner(c));
    cell_mesh.rims.resize(first_rim + 3 * cell.corner_count());
    for (std::uint32_t c = 0; c < cell.corner_count(); ++c) {
        for (std::uint32_t edge = 3 * c; edge < 3 * c + 3; ++edge) {
            cell_mesh.rims[first_rim + edge] = {first_point + c, cell.face_of(edge), first_rim + cell.next_edge(edge)};
            cell_mesh.measure_edge(first_point + c, first_point + cell.head_of(edge), solid_.surface.tolerance());
        }
    }
}

bool RimCloser::link_edges(const ConvexCell& cell, CellMesh& cell_mesh) {
    first_rim_.resize(cell.corner_count());
    for (std::uint32_t c = 0; c < cell.corner_count(); ++c) {
        first_rim_[c] = static_cast<std::uint32_t>(cell_mesh.rims.size());
        for (int wrap = std::abs(windings_[c]); wrap > 0; --wrap) {
            const std::uint32_t point = cell_mesh.add_point(cell.corner(c));
            for (std::uint32_t k = 0; k < 3; ++k) cell_mesh.add_rim(point, cell.face_of(3 * c + k));
        }
    }
    for (std::uint32_t edge = 0; edge < 3 * cell.corner_count(); ++edge) {
        if (!link_edge(cell, edge, cell_mesh)) return false;
    }
    return true;
}

bool RimCloser::sort_stops(const ConvexCell& cell, const CellMesh& cell_mesh) {
    stops_.clear();
    for (const Piercing& piercing : cell_mesh.piercings) {
        const std::uint32_t edge = cell.edge_between(piercing.entering_face, piercing.leaving_face);
        if (edge == no_index) return false;
        // Turning the direction round changes only the sign of this, so both half-edges see one order.
        const double along = glm::dot(piercing.probe, cell.corner(cell.head_of(edge)) - cell.corner(edge / 3));
        stops_.push_back({edge, piercing.rim, along, 1});
        stops_.push_back({cell.twin_of(edge), piercing.rim + 1, -along, -1});
    }
    std::ranges::sort(stops_, {},
                      [](const Stop& stop) { return std::tuple(stop.edge, stop.along, -stop.step, stop.rim); });

    first_stop_.assign(3 * cell.corner_count() + 1, 0);
    if (stops_.empty()) return true;
    for (const Stop& stop : stops_) ++first_stop_[stop.edge + 1];
    for (std::size_t edge = 1; edge < first_stop_.size(); ++edge) first_stop_[edge] += first_stop_[edge - 1];
    return true;
}

void RimCloser::wind_corners(const ConvexCell& cell) {
    // A corner of the starting box's sides is outside the solid, with no need of a ray.
    const bool reaches_box = cell.faces().size() > cell.shared_face_count();
    const std::uint32_t start = reaches_box ? cell.faces().back().half_edge / 3 : 0;
    const int winding = reaches_box ? 0 : winding_at(solid_.closed.mesh, solid_.surface, cell.corner(start));
    if (stops_.empty()) {
        windings_.assign(cell.corner_count(), winding);
        return;
    }

    constexpr int unknown = std::numeric_limits<int>::min();
    windings_.assign(cell.corner_count(), unknown);
    windings_[start] = winding;
    waiting_.assign(1, start);
    while (!waiting_.empty()) {
        const std::uint32_t corner = waiting_.back();
        waiting_.pop_back();
        for (std::uint32_t edge = 3 * corner; edge < 3 * corner + 3; ++edge) {
            const std::uint32_t head = cell.head_of(edge);
            if (windings_[head] != unknown) continue;
            windings_[head] = windings_[corner];
            for (std::uint32_t s = first_stop_[edge]; s < first_stop_[edge + 1]; ++s) windings_[head] += stops_[s].step;
            waiting_.push_back(head);
        }
    }
}

/// Walks one half-edge with a stack of the rim corners whose stretch has begun and not yet ended.
bool RimCloser::link_edge(const ConvexCell& cell, std::uint32_t edge, CellMesh& cell_mesh) {
    int winding = windings_[edge / 3];
    if (winding == 0 && first_stop_[edge] == first_stop_[edge + 1]) return windings_[cell.head_of(edge)] == 0;

    const auto rim_at = [&](std::uint32_t half_edge, std::size_t wrap) {
        return static_cast<std::uint32_t>(first_rim_[half_edge / 3] + 3 * wrap + half_edge % 3);
    };
    const auto link = [&](std::uint32_t begin, std::uint32_t end) {
        cell_mesh.rims[winding > 0 ? begin : end].next = winding > 0 ? end : begin;
        // The twin half-edge has the same stretch.
        if (edge / 3 < cell.head_of(edge))
            cell_mesh.measure_edge(cell_mesh.rims[begin].point, cell_mesh.rims[end].point, solid_.surface.tolerance());
    };
    const auto end_stretch = [&](std::uint32_t end) {
        link(waiting_.back(), end);
        waiting_.pop_back();
    };

    const std::uint32_t next = cell.next_edge(edge);
    if (winding == 1 && windings_[next / 3] == 1 && first_stop_[edge] == first_stop_[edge + 1]) {
        // Most edges are wholly inside the solid.
        link(rim_at(edge, 0), rim_at(next, 0));
        return true;
    }
    waiting_.clear();
    for (int wrap = 0; wrap < std::abs(winding); ++wrap) waiting_.push_back(rim_at(edge, wrap));
    for (std::uint32_t s = first_stop_[edge]; s < first_stop_[edge + 1]; ++s) {
        if (winding * stops_[s].step >= 0) {
            waiting_.push_back(stops_[s].rim);
        } else {
            end_stretch(stops_[s].rim);
        }
        winding += stops_[s].step;
    }
    if (winding != windings_[next / 3]) return false;
    while (!waiting_.empty()) end_stretch(rim_at(next, waiting_.size() - 1));
    return true;
}

/// Renaming points cannot open a closed surface, and nor can dropping a triangle that has one point twice.
void RimCloser::collapse_short_edges(CellMesh& cell_mesh) {
    cell_mesh.has_unused_vertices = true;
    merged_.reset(cell_mesh.points.size());
    for (const auto [a, b] : cell_mesh.short_edges) merged_.join(a, b);
    for (CellVertex& vertex : cell_mesh.vertices) vertex.point = merged_.find(vertex.point);
    for (RimCorner& rim : cell_mesh.rims) rim.point = merged_.find(rim.point);
    std::erase_if(cell_mesh.triangles,
                  [&](const CellTriangle& t) { return is_collapsed(cell_mesh.points_of(t.vertices)); });
}

}  // namespace sunder

#include "fracture/cap_builder.h"

#include "mesh/half_edges.h"
#include "sunder/mesh/polygon.h"

#include <utility>

namespace sunder {
namespace {

/// Fills in a cap's area, centre and section from its rings, by Green's theorem.
void measure(std::span<const DVec2> points, std::span<const std::uint32_t> ring_ends, const FaceAxes& axes,
             const HalfSpace& plane, Cap& cap) {
    double twice_area = 0;
    DVec2 first(0);
    DVec3 second(0);  // xx, yy, xy
    std::uint32_t begin = 0;
    for (const std::uint32_t end : ring_ends) {
        DVec2 a = points[end - 1] - points[0];
        for (; begin < end; ++begin) {
            const DVec2 b = points[begin] - points[0];
            const DVec2 sum = a + b;
            const double weight = a.x * b.y - a.y * b.x;
            twice_area += weight;
            first += weight * sum;
            second += weight * DVec3(a * a + b * b + sum * sum, a.x * a.y + b.x * b.y + sum.x * sum.y);
            a = b;
        }
    }
    if (twice_area == 0) return;
    cap.area = twice_area / 2;
    const DVec2 center = first / (3 * twice_area);
    second = second / 24.0 - cap.area * DVec3(center * center, center.x * center.y);
    cap.center = plane.normal * plane.offset + axes.u * (points[0].x + center.x) + axes.v * (points[0].y + center.y);
    const DVec3 by_u = second.x * axes.u + second.z * axes.v;
    const DVec3 by_v = second.z * axes.u + second.y * axes.v;
    for (int axis = 0; axis < 3; ++axis) cap.section[axis] = Vec3(by_u * axes.u[axis] + by_v * axes.v[axis]);
}

}  // namespace

bool CapBuilder::add_caps(const ConvexCell& cell, CellMesh& cell_mesh) {
    if (cell_mesh.rims.empty()) return true;
    axes_.resize(cell.shared_face_count());
    for (std::uint32_t face = 0; face < axes_.size(); ++face)
        axes_[face] = FaceAxes(cell.faces()[face].plane.normal, grain_);
    if (!trace_rings(cell, cell_mesh)) return false;

    for (Ring& ring : rings_) {
        if (ring.area < 0) find_outline(ring);
    }
    for (std::uint32_t r = 0; r < rings_.size(); ++r) {
        if (rings_[r].outline == no_index) add_cap(cell, r, cell_mesh);
    }
    return true;
}

/// Uses up the rims' links.
bool CapBuilder::trace_rings(const ConvexCell& cell, CellMesh& cell_mesh) {
    constexpr std::uint32_t traced = no_index - 1;
    rings_.clear();
    first_in_face_.assign(cell.shared_face_count(), no_index);
    points_.resize(cell_mesh.rims.size());
    flat_.resize(cell_mesh.rims.size());

    std::uint32_t end = 0;
    for (std::uint32_t start = 0; start < cell_mesh.rims.size(); ++start) {
        if (cell_mesh.rims[start].next == traced) continue;
        const std::uint32_t face = cell_mesh.rims[start].face;
        if (face >= cell.shared_face_count()) return false;
        const FaceAxes axes = axes_[face];
        const std::uint32_t first = end;
        std::uint32_t at = start;
        do {
            RimCorner& rim = cell_mesh.rims[at];
            if (rim.next >= traced || rim.face != face) return false;
            if (end == first || points_[end - 1] != rim.point) {
                points_[end] = rim.point;
                flat_[end++] = axes.flatten(cell_mesh.points[rim.point]);
            }
            at = std::exchange(rim.next, traced);
        } while (at != start);
        if (end - first > 1 && points_[end - 1] == points_[first]) --end;
        if (end - first < 3) continue;

        const auto number = static_cast<std::uint32_t>(rings_.size());
        rings_.push_back({face, first, end - first, 0, std::exchange(first_in_face_[face], number), no_index});
        rings_.back().area = signed_area(flat_points(rings_.back()));
    }
    return true;
}

/// The smallest outline of the face that holds the hole.
void CapBuilder::find_outline(Ring& hole) const {
    // Just on the solid side of its longest edge, as a hole may touch its outline.
    const std::span<const DVec2> ring = flat_points(hole);
    DVec2 from = ring.back();
    DVec2 longest(0);
    DVec2 sample(0);
    for (const DVec2& to : ring) {
        if (length_squared(to - from) > length_squared(longest)) {
            longest = to - from;
            sample = 0.5 * (from + to) + 1e-9 * DVec2(-longest.y, longest.x);
        }
        from = to;
    }
    for (std::uint32_t r = first_in_face_[hole.face]; r != no_index; r = rings_[r].next_in_face) {
        const bool smaller = hole.outline == no_index || rings_[r].area < rings_[hole.outline].area;
        if (smaller && rings_[r].area > -hole.area && contains(flat_points(rings_[r]), sample)) hole.outline = r;
    }
}

void CapBuilder::add_cap(const ConvexCell& cell, std::uint32_t outline, CellMesh& cell_mesh) {
    const Ring& outer = rings_[outline];
    const auto first_vertex = static_cast<std::uint32_t>(cell_mesh.vertices.size());
    const auto first_triangle = static_cast<std::uint32_t>(cell_mesh.triangles.size());
    polygon_.clear();
    ring_ends_.clear();
    add_ring(outer, cell_mesh);
    for (std::uint32_t r = first_in_face_[outer.face]; r != no_index; r = rings_[r].next_in_face) {
        if (rings_[r].outline == outline) add_ring(rings_[r], cell_mesh);
    }

    const ConvexCell::Face& face = cell.faces()[outer.face];
    Cap cap{face.neighbour, no_index, first_triangle, 0, 0, DVec3(0), Vec3(face.plane.normal), Mat3(0)};
    measure(polygon_, ring_ends_, axes_[outer.face], face.plane, cap);
    // A hole in nothing comes from a surface that is inside out there. It is filled facing the other way.
    if (outer.area < 0) {
        for (DVec2& point : polygon_) point.x = -point.x;
    }
    for (const Triangle& t : triangulator_.run(polygon_, ring_ends_, tolerance_)) {
        const Triangle vertices{first_vertex + t[0], first_vertex + t[1], first_vertex + t[2]};
        if (!is_collapsed(cell_mesh.points_of(vertices))) cell_mesh.triangles.push_back({vertices, no_index});
    }
    cap.triangle_count = static_cast<std::uint32_t>(cell_mesh.triangles.size()) - first_triangle;
    if (cap.triangle_count > 0 && cap.area > 0) cell_mesh.caps.push_back(cap);
}

void CapBuilder::add_ring(const Ring& ring, CellMesh& cell_mesh) {
    for (const std::uint32_t point : std::span(points_).subspan(ring.first, ring.count)) {
        cell_mesh.add_vertex({point, ring.face, {0, 0}, CellVertex::Kind::cap});
    }
    polygon_.insert(polygon_.end(), flat_.begin() + ring.first, flat_.begin() + ring.first + ring.count);
    ring_ends_.push_back(static_cast<std::uint32_t>(polygon_.size()));
}

}  // namespace sunder

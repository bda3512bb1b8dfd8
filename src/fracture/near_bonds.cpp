#include "fracture/near_bonds.h"

#include "core/disjoint_sets.h"
#include "core/parallel.h"
#include "core/portable_math.h"
#include "fracture/cap_pairs.h"
#include "fracture/faces.h"
#include "fracture/lumps.h"
#include "fracture/oriented_box.h"
#include "mesh/box_tree.h"

#include <algorithm>
#include <optional>

namespace sunder {
namespace {

float smaller_size(const Piece& a, const Piece& b) {
    return static_cast<float>(portable::cbrt(std::min(a.volume, b.volume)));
}

/// Calls `visit(face, other)` for the faces of `a` and `b` whose boxes are within `gap`, in the space of `a`.
template <class Visit>
void for_each_near_pair(const Piece& a, const Piece& b, float gap, Visit visit) {
    const std::vector<PlacedFace> others = faces_in(b.mesh, Vec3(b.center - a.center), bounds(a.mesh).grown(gap));
    std::vector<Aabb> boxes(others.size());
    std::ranges::transform(others, boxes.begin(), &PlacedFace::box);
    const BoxTree tree(boxes);
    if (tree.nodes.empty()) return;
    std::vector<std::uint32_t> near;
    for (const PlacedFace& face : faces_in(a.mesh, Vec3(0), tree.nodes[0].box.grown(gap))) {
        if (face.normal == Vec3(0)) continue;
        tree.find(face.box.grown(gap), near);
        for (const std::uint32_t other : near) visit(face, others[other]);
    }
}

/// The rectangle that holds some points of the space of `a`, with sides of at least `least_side`.
AreaMoments patch_over(std::span<const Vec3> points, float least_side, const Piece& a, const Piece& b) {
    if (points.empty()) return {};
    const OrientedBox box = principal_box(points);
    const DVec3 u = box.axes[0] * (std::max(box.size[0], double{least_side}) / 2);
    const DVec3 v = box.axes[1] * (std::max(box.size[1], double{least_side}) / 2);
    const std::array<Vec3, 4> corners{box.center - u - v, box.center + u - v, box.center + u + v, box.center - u + v};
    AreaMoments patch;
    patch.add(corners, glm::dot(box.axes[2], b.center - a.center) < 0 ? -box.axes[2] : box.axes[2]);
    return patch;
}

/// Over the faces that lie against each other, or else over the loop in which the two surfaces cross.
std::optional<Bond> bond_by_faces(const Piece& a, const Piece& b, float gap) {
    const float size = smaller_size(a, b);
    gap = std::min(gap / 2, size / 8);
    AreaMoments facing;
    std::vector<Vec3> crossings;
    for_each_near_pair(a, b, gap, [&](const PlacedFace& face, const PlacedFace& other) {
        if (glm::dot(face.normal, other.normal) < -0.7F) facing.add(part_over(face, other, gap).points(), face.normal);
        if (!face.box.overlaps(other.box)) return;
        const ClippedTriangle crossing = part_over(face, other, 1e-4F * size);
        crossings.insert(crossings.end(), crossing.points().begin(), crossing.points().end());
    });
    const AreaMoments sunk = patch_over(crossings, 0, a, b);
    const AreaMoments& shared = 4 * facing.area >= sunk.area ? facing : sunk;
    if (shared.area <= 2e-3 * size * size) return {};
    return shared.to_bond(a, b);
}

/// The point of a face that is nearest to `point`, and of an edge to the other's edges, stand for the whole.
void add_near_points(const PlacedFace& face, const PlacedFace& other, float gap, std::vector<Vec3>& points) {
    if (const ClippedTriangle over = part_over(face, other, gap); !over.empty())
        return points.push_back(over.points()[0]);
    for (const Vec3& corner : face.corners) {
        const Vec3 on_other = nearest_on(other.corners, corner);
        if (glm::distance(on_other, corner) <= gap) points.push_back(corner);
        if (glm::distance(nearest_on(face.corners, on_other), on_other) <= gap) points.push_back(on_other);
    }
    for (const Vec3& corner : other.corners) {
        if (glm::distance(nearest_on(face.corners, corner), corner) <= gap) points.push_back(corner);
    }
}

bool lies_in(const Piece& inner, const Piece& outer) {
    const Aabb box = bounds_in_source(inner);
    const Aabb round = bounds_in_source(outer);
    return round.contains(box.min) && round.contains(box.max) &&
           encloses(outer.mesh, inner.center - outer.center + DVec3(inner.mesh.positions[0]));
}

std::optional<Bond> bond_by_nearness(const Piece& a, const Piece& b, float gap) {
    std::vector<Vec3> points;
    for_each_near_pair(
        a, b, gap, [&](const PlacedFace& face, const PlacedFace& other) { add_near_points(face, other, gap, points); });
    if (points.empty() && lies_in(a, b)) points = a.mesh.positions;
    if (points.empty() && lies_in(b, a)) points.emplace_back(b.center - a.center);
    const AreaMoments patch = patch_over(points, smaller_size(a, b) / 4, a, b);
    if (!(patch.area > 0)) return {};
    return patch.to_bond(a, b);
}

}  // namespace

float usual_gap(const Aabb& bounds) {
    return glm::length(bounds.size()) / 100;
}

std::vector<Bond> find_near_bonds(const Fragments& fragments, float gap, Executor* executor) {
    const std::vector<Piece>& pieces = fragments.pieces;
    DisjointSets islands(pieces.size());
    for (const Bond& bond : fragments.bonds) islands.join(bond.a, bond.b);
    if (islands.is_one_set()) return {};

    std::vector<Aabb> boxes(pieces.size());
    std::ranges::transform(pieces, boxes.begin(), bounds_in_source);
    const BoxTree tree(boxes);
    std::vector<Bond> bonds;
    std::vector<std::uint32_t> near;
    for (const auto bond_between : {bond_by_faces, bond_by_nearness}) {
        std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
        for (std::uint32_t a = 0; a < pieces.size(); ++a) {
            tree.find(boxes[a].grown(gap), near);
            for (const std::uint32_t b : near) {
                if (a < b && islands.find(a) != islands.find(b)) pairs.emplace_back(a, b);
            }
        }
        std::vector<std::optional<Bond>> found(pairs.size());
        parallel_for(executor, static_cast<std::uint32_t>(pairs.size()), [&](std::uint32_t i, std::uint32_t) {
            found[i] = bond_between(pieces[pairs[i].first], pieces[pairs[i].second], gap);
        });
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (!found[i] || !(found[i]->area > 0)) continue;
            Bond& bond = bonds.emplace_back(*found[i]);
            bond.a = pairs[i].first;
            bond.b = pairs[i].second;
            islands.join(bond.a, bond.b);
        }
    }
    return bonds;
}

void settle_bonds(std::vector<Bond>& bonds) {
    for (Bond& bond : bonds) {
        if (bond.a < bond.b) continue;
        std::swap(bond.a, bond.b);
        bond.normal = -bond.normal;
    }
    std::ranges::stable_sort(bonds, {}, [](const Bond& bond) { return std::pair(bond.a, bond.b); });
    std::vector<Bond> settled;
    settled.reserve(bonds.size());
    for (const Bond& bond : bonds) {
        if (bond.a == bond.b) continue;
        if (settled.empty() || settled.back().a != bond.a || settled.back().b != bond.b) {
            settled.push_back(bond);
            continue;
        }
        Bond& first = settled.back();
        first.normal = normalize_or(first.normal * first.area + bond.normal * bond.area, first.normal);
        add_face_to(first, bond);
    }
    bonds = std::move(settled);
}

}  // namespace sunder

#include "fracture/cut_surface.h"

#include "core/disjoint_sets.h"
#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"

#include <algorithm>
#include <bit>

namespace sunder {
namespace {

/// As a share of the radius: a few steps of single precision, so that it outweighs the rounding of the model.
constexpr double probe_depth = 4e-7;

void sort_triangles(Mesh& mesh, std::vector<std::uint32_t>& twins, std::span<const std::uint32_t> order) {
    keep_triangles(mesh, order);
    if (twins.empty()) return;
    std::vector<std::uint32_t> moved_to(order.size());
    for (std::uint32_t t = 0; t < order.size(); ++t) moved_to[order[t]] = t;
    std::vector<std::uint32_t> sorted(twins.size());
    for (std::uint32_t edge = 0; edge < sorted.size(); ++edge) {
        const std::uint32_t twin = twins[3 * order[edge / 3] + edge % 3];
        sorted[edge] = 3 * moved_to[twin / 3] + twin % 3;
    }
    twins = std::move(sorted);
}

void sort_vertices_by_first_use(Mesh& mesh, std::vector<std::uint32_t>& first_new_vertex) {
    first_new_vertex.assign(1, 0);
    std::vector<std::uint32_t> moved_to(mesh.positions.size(), no_index);
    std::vector<std::uint32_t> order;
    for (Triangle& triangle : mesh.triangles) {
        for (std::uint32_t& vertex : triangle) {
            if (moved_to[vertex] == no_index) {
                moved_to[vertex] = static_cast<std::uint32_t>(order.size());
                order.push_back(vertex);
            }
            vertex = moved_to[vertex];
        }
        first_new_vertex.push_back(static_cast<std::uint32_t>(order.size()));
    }
    for_each_vertex_list(mesh, [&]<class T>(std::vector<T>& list) {
        std::vector<T> sorted(order.size());
        for (std::size_t v = 0; v < order.size(); ++v) sorted[v] = list[order[v]];
        list = std::move(sorted);
    });
}

void find_points(const Mesh& mesh, std::span<const std::uint32_t> twins, CutSurface& surface) {
    DisjointSets seams(mesh.positions.size());
    for (std::uint32_t edge = 0; edge < twins.size(); ++edge) {
        const std::uint32_t mine = tail_of(mesh.triangles, edge);
        const std::uint32_t theirs = head_of(mesh.triangles, twins[edge]);
        if (mine != theirs) seams.join(mine, theirs);
    }
    surface.point_of_vertex.resize(mesh.positions.size());
    for (std::uint32_t v = 0; v < mesh.positions.size(); ++v) {
        const std::uint32_t first = seams.find(v);
        surface.point_of_vertex[v] =
            first == v ? static_cast<std::uint32_t>(surface.probes.size()) : surface.point_of_vertex[first];
        if (first == v) surface.probes.push_back(DVec3(mesh.positions[v]) - surface.origin);
    }
}

/// Moves each probe against the mean normal of the faces round it, weighted by roughly their angles there.
void sink_probes(const Mesh& mesh, CutSurface& surface) {
    std::vector<DVec3> outward(surface.probes.size(), DVec3(0));
    for (const Triangle& t : mesh.triangles) {
        const DVec3 normal = normalize_or(area_normal(mesh.positions, t), DVec3(0));
        std::array<DVec3, 3> sides;
        for (int k = 0; k < 3; ++k)
            sides[k] = normalize_or(surface.probe(t[(k + 1) % 3]) - surface.probe(t[k]), DVec3(0));
        for (int k = 0; k < 3; ++k) {
            outward[surface.point_of_vertex[t[k]]] += normal * glm::length(sides[k] + sides[(k + 2) % 3]);
        }
    }
    for (std::size_t p = 0; p < outward.size(); ++p) {
        surface.probes[p] -= probe_depth * surface.radius * normalize_or(outward[p], DVec3(0));
    }
}

}  // namespace

CutSurface index_surface(Mesh& mesh, std::vector<std::uint32_t>& twins, const DVec3& origin, double radius) {
    CutSurface surface{origin, radius};
    std::vector<Aabb> boxes(mesh.triangles.size());
    for (std::size_t t = 0; t < boxes.size(); ++t) {
        for (const std::uint32_t v : mesh.triangles[t]) boxes[t].include(Vec3(DVec3(mesh.positions[v]) - origin));
        boxes[t] = boxes[t].grown(static_cast<float>(surface.tolerance()));
    }
    surface.tree = BoxTree(boxes, TriangleLanes::batch);
    sort_triangles(mesh, twins, surface.tree.order);
    surface.tree.order = {};
    sort_vertices_by_first_use(mesh, surface.first_new_vertex);

    find_points(mesh, twins, surface);
    if (twins.empty()) {
        // With no inside, any one direction takes it off the planes that it lies in.
        for (DVec3& probe : surface.probes) probe -= probe_depth * radius * DVec3(0.48, 0.6, 0.64);
    } else {
        sink_probes(mesh, surface);
    }

    for (int corner = 0; corner < 3; ++corner) {
        auto& axes = surface.lanes.corners[corner];
        for (std::vector<float>& axis : axes) axis.resize(mesh.triangles.size() + TriangleLanes::batch);
        for (std::size_t t = 0; t < mesh.triangles.size(); ++t) {
            const Vec3 probe(surface.probe(mesh.triangles[t][corner]));
            for (int axis = 0; axis < 3; ++axis) axes[axis][t] = probe[axis];
        }
    }
    return surface;
}

int winding_at(const Mesh& mesh, const CutSurface& surface, const DVec3& point) {
    // Counts crossings of a ray along +X. Two triangles judge their shared edge alike, so the ray hits just one.
    const auto passes_left_of = [](const DVec3& from, const DVec3& to) {
        const double side = from.y * to.z - from.z * to.y;
        return side != 0 ? side > 0 : (from.z != to.z ? from.z > to.z : from.y < to.y);
    };
    const Vec3 start(point);
    const auto misses = [&](const Aabb& box) {
        return (int{box.min.y > start.y} | int{start.y > box.max.y} | int{box.min.z > start.z} |
                int{start.z > box.max.z} | int{start.x > box.max.x}) != 0;
    };
    int winding = 0;
    surface.tree.descend([&](const BoxTree::Node& node) {
        if (misses(node.box)) return false;
        if (!node.is_leaf()) return true;
        std::uint32_t met = 0;
        for (std::uint32_t i = 0; i < node.count; ++i)
            met |= (misses(surface.tree.boxes[node.first + i]) ? 0U : 1U) << i;
        for (; met != 0; met &= met - 1) {
            const std::uint32_t t = node.first + std::countr_zero(met);
            const DVec3 a = surface.probe(mesh.triangles[t][0]) - point;
            const DVec3 b = surface.probe(mesh.triangles[t][1]) - point;
            const DVec3 c = surface.probe(mesh.triangles[t][2]) - point;
            const int lefts = int{passes_left_of(a, b)} + int{passes_left_of(b, c)} + int{passes_left_of(c, a)};
            if (lefts % 3 != 0) continue;
            const int facing = lefts == 3 ? 1 : -1;
            if (facing * glm::dot(a, glm::cross(b, c)) > 0) winding += facing;
        }
        return true;
    });
    return winding;
}

double clearance_at(const Mesh& mesh, const CutSurface& surface, const DVec3& point, double limit) {
    double squared = limit * limit;
    surface.tree.descend([&](const BoxTree::Node& node) {
        if (distance_squared(node.box, point) >= squared) return false;
        for (std::uint32_t t = node.first; node.is_leaf() && t < node.first + node.count; ++t) {
            const DVec3 normal = normalize_or(area_normal(mesh.positions, mesh.triangles[t]), DVec3(0));
            const double height = glm::dot(normal, point - surface.probe(mesh.triangles[t][0]));
            squared = std::min(squared, std::max(distance_squared(surface.tree.boxes[t], point), height * height));
        }
        return true;
    });
    return std::sqrt(squared);
}

}  // namespace sunder

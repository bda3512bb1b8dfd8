#include "mesh/box_tree.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <numeric>

namespace sunder {
namespace {

/// The edges that have an odd number of faces, and the welded vertices at their ends.
struct Rim {
    explicit Rim(const Mesh& mesh) : names(first_equal(mesh.positions)), welded(renamed(mesh.triangles, names)) {
        EdgeTable(welded, names.size()).for_each([&](std::span<const std::uint32_t> faces) {
            const std::uint32_t a = tail_of(welded, faces[0]);
            const std::uint32_t b = head_of(welded, faces[0]);
            if (faces.size() % 2 == 0 || a == b) return;
            if (faces.size() == 1) lone_edges.push_back(faces[0]);
            ends.insert(ends.end(), {{a, b}, {b, a}});
        });
        std::ranges::sort(ends);
        std::vector<Aabb> boxes;
        for (const auto& [vertex, other] : ends) {
            if (!vertices.empty() && vertices.back() == vertex) continue;
            vertices.push_back(vertex);
            boxes.push_back({mesh.positions[vertex], mesh.positions[vertex]});
        }
        tree = BoxTree(boxes);
    }

    auto edges_at(std::uint32_t vertex) const { return std::ranges::equal_range(ends, vertex, {}, &End::first); }

    using End = std::pair<std::uint32_t, std::uint32_t>;
    std::vector<std::uint32_t> names;
    std::vector<Triangle> welded;
    std::vector<std::uint32_t> lone_edges;  ///< Half-edges with no other along them.
    std::vector<End> ends;                  ///< Each edge both ways, sorted.
    std::vector<std::uint32_t> vertices;
    BoxTree tree;  ///< Of `vertices`.
};

/// Moves vertices onto earlier ones within `reach`, and within `edge_share` of their longest open edges.
std::uint32_t weld_within(Mesh& mesh, const Rim& rim, double reach, double edge_share) {
    const auto distance = [&](std::uint32_t a, std::uint32_t b) {
        return glm::distance(DVec3(mesh.positions[a]), DVec3(mesh.positions[b]));
    };
    std::vector<double> reaches;
    for (const std::uint32_t vertex : rim.vertices) {
        double longest = 0;
        for (const Rim::End& end : rim.edges_at(vertex)) longest = std::max(longest, distance(vertex, end.second));
        reaches.push_back(std::min(reach, edge_share * longest));
    }

    std::vector<std::uint32_t> targets = rim.names;
    std::vector<std::uint32_t> found;
    std::uint32_t moved = 0;
    for (std::size_t i = 0; i < rim.vertices.size(); ++i) {
        const std::uint32_t vertex = rim.vertices[i];
        if (targets[vertex] != vertex) continue;
        rim.tree.find(Aabb{mesh.positions[vertex], mesh.positions[vertex]}.grown(static_cast<float>(reaches[i])),
                      found);
        for (const std::uint32_t j : found) {
            const std::uint32_t other = rim.vertices[j];
            if (j <= i || targets[other] != other || distance(vertex, other) > std::min(reaches[i], reaches[j]))
                continue;
            targets[other] = vertex;
            ++moved;
        }
    }
    for (std::size_t v = 0; v < targets.size(); ++v) mesh.positions[v] = mesh.positions[targets[rim.names[v]]];
    return moved;
}

/// Reaches further and further. A wide weld could join what is meant to be apart, so it must earn its place.
void weld(Mesh& mesh, Rim& rim, const Scale& scale, RepairReport& report) {
    struct Round {
        double reach;
        double edge_share;
        double most_left_open;  ///< As a share of the open edges before it.
    };
    const double rounding = 10 * scale.noise;
    for (const Round& round : {Round{rounding, 1e30, 1}, Round{std::max(rounding, 1e-4 * scale.size), 0.1, 1},
                               Round{3e-3 * scale.size, 0.1, 0.5}}) {
        if (rim.ends.empty()) return;
        std::vector<Vec3> before = mesh.positions;
        const std::uint32_t moved = weld_within(mesh, rim, round.reach, round.edge_share);
        if (moved == 0) continue;
        Rim after(mesh);
        if (static_cast<double>(after.ends.size()) < round.most_left_open * static_cast<double>(rim.ends.size())) {
            rim = std::move(after);
            report.vertices_welded += moved;
        } else {
            mesh.positions = std::move(before);
        }
    }
}

/// The vertices inside an edge from which an open edge runs along it, in order.
std::vector<Vec3> junctions_on(const Mesh& mesh, const Rim& rim, std::uint32_t edge, double reach) {
    const Vec3 tail = mesh.positions[tail_of(rim.welded, edge)];
    const Vec3 head = mesh.positions[head_of(rim.welded, edge)];
    const double length = glm::distance(DVec3(tail), DVec3(head));
    const DVec3 direction = (DVec3(head) - DVec3(tail)) / length;
    const auto offset = [&](std::uint32_t vertex) { return DVec3(mesh.positions[vertex]) - DVec3(tail); };
    const auto in_line = [&](std::uint32_t vertex) {
        return glm::length(glm::cross(direction, offset(vertex))) <= std::min(reach, 0.01 * length);
    };

    const Aabb around = Aabb{glm::min(tail, head), glm::max(tail, head)}.grown(static_cast<float>(reach));
    std::vector<std::uint32_t> found;
    rim.tree.descend([&](const BoxTree::Node& node) {
        if (!node.box.overlaps(around)) return false;
        // The box round a long, slanting edge holds far more than is near the edge.
        const DVec3 half = 0.5 * (DVec3(node.box.max) - DVec3(node.box.min));
        const double aside = glm::length(glm::cross(direction, DVec3(node.box.min) + half - DVec3(tail)));
        if (aside > glm::length(half) + reach) return false;
        for (std::uint32_t i = 0; node.is_leaf() && i < node.count; ++i)
            found.push_back(rim.tree.order[node.first + i]);
        return true;
    });
    std::vector<std::pair<double, std::uint32_t>> stops;
    for (const std::uint32_t place : found) {
        const std::uint32_t vertex = rim.vertices[place];
        const double along = glm::dot(direction, offset(vertex));
        if (along <= reach || along >= length - reach || !in_line(vertex)) continue;
        if (std::ranges::any_of(rim.edges_at(vertex), in_line, &Rim::End::second)) stops.emplace_back(along, vertex);
    }
    std::ranges::sort(stops);
    std::vector<Vec3> junctions;
    junctions.reserve(stops.size());
    for (const auto& [along, vertex] : stops) junctions.push_back(mesh.positions[vertex]);
    return junctions;
}

/// Splits at most one edge of each triangle, and gives the number of new vertices.
std::uint32_t split_at_junctions(Mesh& mesh, const Rim& rim, double reach) {
    std::vector<bool> split(mesh.triangles.size());
    std::uint32_t added = 0;
    for (const std::uint32_t edge : rim.lone_edges) {
        if (split[edge / 3]) continue;
        const Triangle whole = mesh.triangles[edge / 3];
        for (const Vec3& junction : junctions_on(mesh, rim, edge, reach)) {
            Triangle part = mesh.triangles[edge / 3];
            mesh.triangles[edge / 3][edge % 3] = part[(edge + 1) % 3] = add_vertex_within(mesh, whole, junction);
            add_triangle_like(mesh, part, edge / 3);
            split[edge / 3] = true;
            ++added;
        }
    }
    return added;
}

}  // namespace

std::uint32_t drop_collapsed(Mesh& mesh) {
    std::vector<std::uint32_t> kept;
    kept.reserve(mesh.triangles.size());
    for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
        const auto at = [&](std::size_t k) { return mesh.positions[mesh.triangles[t][k]]; };
        if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) kept.push_back(t);
    }
    const auto dropped = static_cast<std::uint32_t>(mesh.triangles.size() - kept.size());
    if (dropped > 0) keep_triangles(mesh, kept);
    return dropped;
}

void close_cracks(Mesh& mesh, const Scale& scale, RepairReport& report) {
    Rim rim(mesh);
    weld(mesh, rim, scale, report);
    for (int side = 0; side < 3; ++side) {
        const std::uint32_t added = split_at_junctions(mesh, rim, std::max(10 * scale.noise, 2e-5 * scale.size));
        if (added == 0) break;
        report.t_junctions += added;
        rim = Rim(mesh);
    }
    report.degenerate_faces += drop_collapsed(mesh);
}

}  // namespace sunder

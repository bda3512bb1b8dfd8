#include "fracture/fuse.h"

#include "mesh/box_tree.h"
#include "mesh/half_edges.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {
namespace {

/// Moves the vertices from `first_new` on to the earlier vertices of cut faces that they nearly are.
void snap_to_cut_faces(Mesh& mesh, std::uint32_t first_new, const Aabb& reach, float tolerance) {
    std::vector<Aabb> targets;
    for (std::size_t t = 0; t < mesh.triangles.size() && mesh.triangles[t][0] < first_new; ++t) {
        if (mesh.group_of(t) != cut_group) continue;
        for (const std::uint32_t vertex : mesh.triangles[t]) {
            if (reach.contains(mesh.positions[vertex])) targets.emplace_back().include(mesh.positions[vertex]);
        }
    }
    const BoxTree tree(targets);
    std::vector<std::uint32_t> near;
    for (Vec3& position : std::span(mesh.positions).subspan(first_new)) {
        tree.find(Aabb{position, position}.grown(tolerance), near);
        if (near.empty()) continue;
        const auto distance = [&](std::uint32_t target) { return length_squared(targets[target].min - position); };
        position = targets[std::ranges::min(near, {}, distance)].min;
    }
}

/// Whether every edge has an opposite, so that a closed mesh is still closed without these triangles.
bool cancel_out(std::span<const Triangle> triangles, std::size_t point_count) {
    bool balanced = true;
    EdgeTable(triangles, point_count).for_each([&](std::span<const std::uint32_t> edges) {
        const auto rises = [&](std::uint32_t edge) { return tail_of(triangles, edge) < head_of(triangles, edge); };
        balanced = balanced && 2 * std::ranges::count_if(edges, rises) == std::ssize(edges);
    });
    return balanced;
}

/// The two sides of a cut have the same corners, though not the same triangles.
void drop_shared_faces(Mesh& mesh, std::uint32_t first_new) {
    const std::vector<std::uint32_t> names = first_equal(mesh.positions);
    std::vector<bool> shared(names.size());
    for (const std::uint32_t name : std::span(names).subspan(first_new)) shared[name] = name < first_new;

    const std::vector<Triangle> welded = renamed(mesh.triangles, names);
    std::vector<Triangle> between;
    std::vector<std::uint32_t> outer;
    std::vector<std::uint32_t> all;
    for (std::uint32_t t = 0; t < welded.size(); ++t) {
        if (is_collapsed(welded[t])) continue;
        all.push_back(t);
        if (mesh.group_of(t) == cut_group && shared[welded[t][0]] && shared[welded[t][1]] && shared[welded[t][2]]) {
            between.push_back(welded[t]);
        } else {
            outer.push_back(t);
        }
    }
    keep_triangles(mesh, cancel_out(between, names.size()) ? outer : all);
    drop_unused_vertices(mesh);
}

void shift(Mesh& mesh, const DVec3& by) {
    for (Vec3& position : mesh.positions) position = Vec3(DVec3(position) + by);
}

}  // namespace

void fuse(Piece& host, const Piece& rider, float tolerance) {
    Mesh moved = rider.mesh;
    shift(moved, rider.center - host.center);
    const auto first_new = static_cast<std::uint32_t>(host.mesh.positions.size());
    append(host.mesh, moved);
    snap_to_cut_faces(host.mesh, first_new, bounds(moved).grown(tolerance), tolerance);
    drop_shared_faces(host.mesh, first_new);
    carry(host, rider.detail, rider.center);
}

void carry(Piece& host, Mesh mesh, const DVec3& origin) {
    if (mesh.empty()) return;
    shift(mesh, origin - host.center);
    append(host.detail, mesh);
}

}  // namespace sunder

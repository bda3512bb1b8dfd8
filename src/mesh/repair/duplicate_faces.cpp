#include "core/disjoint_sets.h"
#include "mesh/mesh_edits.h"
#include "mesh/repair/back_faces.h"
#include "mesh/repair/stages.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

struct Face {
    std::uint32_t triangle;
    std::uint32_t back = no_index;  ///< A triangle with the same corners that runs the other way.
};

bool runs_upward(const Triangle& t) {
    return (t[0] < t[1] ? 1 : 0) + (t[1] < t[2] ? 1 : 0) + (t[2] < t[0] ? 1 : 0) == 2;
}

/// Of two triangles with the same corners.
bool look_alike(const Mesh& mesh, std::uint32_t first, std::uint32_t second) {
    if (mesh.material_of(first) != mesh.material_of(second)) return false;
    for (const std::uint32_t a : mesh.triangles[first]) {
        for (const std::uint32_t b : mesh.triangles[second]) {
            if (mesh.positions[a] != mesh.positions[b]) continue;
            if (!mesh.colors.empty() && mesh.colors[a] != mesh.colors[b]) return false;
            if (!mesh.uv_sets.empty() && mesh.uv_sets[0][a] != mesh.uv_sets[0][b]) return false;
        }
    }
    return true;
}

/// The triangle that is seen on each set of corners, in order. Of two that face one way, renderers show the later. If
/// that can be seen through, it is an overlay.
std::vector<Face> distinct_faces(const Mesh& mesh, const std::vector<Triangle>& welded, const RepairDef& def,
                                 std::vector<std::uint32_t>& overlays) {
    const auto is_clear = [&](std::uint32_t t) { return std::ranges::count(def.see_through, mesh.material_of(t)) > 0; };
    std::vector<std::pair<Triangle, std::uint32_t>> sorted;
    for (Triangle corners : welded) {
        std::ranges::sort(corners);
        sorted.emplace_back(corners, static_cast<std::uint32_t>(sorted.size()));
    }
    std::ranges::sort(sorted);
    std::vector<Face> faces;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        const std::uint32_t t = sorted[i].second;
        if (i == 0 || sorted[i].first != sorted[i - 1].first) faces.push_back({t});
        Face& face = faces.back();
        std::uint32_t& seen = runs_upward(welded[t]) == runs_upward(welded[face.triangle]) ? face.triangle : face.back;
        if (seen == no_index) seen = t;
        if (look_alike(mesh, seen, t)) continue;
        if (is_clear(seen) != is_clear(t)) {
            overlays.push_back(is_clear(t) ? t : std::exchange(seen, t));
        } else {
            seen = t;
        }
    }
    std::ranges::sort(faces, {}, &Face::triangle);
    return faces;
}

/// Two-sided faces are where solids meet if they end only on a surface that is closed without them.
std::vector<bool> find_contacts(const std::vector<Face>& faces, const std::vector<Triangle>& welded,
                                std::size_t vertex_count) {
    std::vector<Triangle> triangles;
    triangles.reserve(faces.size());
    for (const Face& face : faces) triangles.push_back(welded[face.triangle]);
    DisjointSets walls(faces.size());
    std::vector<std::uint32_t> held;
    std::vector<std::uint32_t> needed;
    EdgeTable(triangles, vertex_count).for_each([&](std::span<const std::uint32_t> edges) {
        std::uint32_t wall = no_index;
        std::size_t one_sided = 0;
        for (const std::uint32_t edge : edges) {
            if (faces[edge / 3].back == no_index) {
                ++one_sided;
            } else {
                if (wall != no_index) walls.join(wall, edge / 3);
                wall = edge / 3;
            }
        }
        if (wall == no_index) return;
        if (edges.size() == 1 || one_sided % 2 == 1) needed.push_back(wall);
        if (one_sided > 0) held.push_back(wall);
    });

    std::vector<bool> contacts(faces.size());
    for (const std::uint32_t face : held) contacts[walls.find(face)] = true;
    for (const std::uint32_t face : needed) contacts[walls.find(face)] = false;
    for (std::uint32_t face = 0; face < faces.size(); ++face) contacts[face] = contacts[walls.find(face)];
    return contacts;
}

/// The repeats of a face that other faces need to be closed, as when a tall box and a short one share their base.
std::vector<std::uint32_t> find_needed_repeats(const std::vector<Face>& faces, const std::vector<Triangle>& welded,
                                               std::size_t vertex_count) {
    std::vector<bool> repeats(welded.size(), true);
    for (const Face& face : faces) {
        repeats[face.triangle] = false;
        if (face.back != no_index) repeats[face.back] = false;
    }
    DisjointSets patches(welded.size());
    std::vector<std::pair<std::uint32_t, int>> votes;
    EdgeTable(welded, vertex_count).for_each([&](std::span<const std::uint32_t> edges) {
        std::uint32_t repeat = no_index;
        int balance_with = 0;
        int balance_without = 0;
        for (const std::uint32_t edge : edges) {
            const int way = tail_of(welded, edge) < head_of(welded, edge) ? 1 : -1;
            balance_with += way;
            balance_without += repeats[edge / 3] ? 0 : way;
            if (!repeats[edge / 3]) continue;
            if (repeat != no_index) patches.join(repeat, edge / 3);
            repeat = edge / 3;
        }
        if (repeat != no_index) votes.emplace_back(repeat, std::abs(balance_without) - std::abs(balance_with));
    });

    std::vector<int> support(welded.size());
    for (const auto& [triangle, vote] : votes) support[patches.find(triangle)] += vote;
    std::vector<std::uint32_t> needed;
    for (std::uint32_t t = 0; t < welded.size(); ++t) {
        if (support[patches.find(t)] > 0) needed.push_back(t);
    }
    return needed;
}

/// Where two solids meet, the faces are left as they are, for the union.
void match_backs(Mesh& mesh, std::span<const std::uint32_t> names) {
    std::vector<Triangle> matched = with_matching_backs(mesh, names);
    if (matched == mesh.triangles) return;
    const std::vector<Triangle> given = std::exchange(mesh.triangles, std::move(matched));
    const std::vector<Triangle> welded = renamed(mesh.triangles, names);
    std::vector<std::uint32_t> overlays;
    const std::vector<Face> faces = distinct_faces(mesh, welded, {}, overlays);
    const std::vector<bool> contacts = find_contacts(faces, welded, names.size());
    for (std::size_t f = 0; f < faces.size(); ++f) {
        if (!contacts[f]) continue;
        for (const std::uint32_t t : {faces[f].triangle, faces[f].back}) mesh.triangles[t] = given[t];
    }
}

}  // namespace

void drop_doubles(Mesh& mesh, const RepairDef& def, SpareFaces& spare, RepairReport& report) {
    const std::vector<std::uint32_t> names = first_equal(mesh.positions);
    match_backs(mesh, names);
    const std::vector<Triangle> welded = renamed(mesh.triangles, names);
    std::vector<std::uint32_t> overlays;
    const std::vector<Face> faces = distinct_faces(mesh, welded, def, overlays);
    if (faces.size() == welded.size()) return;

    const std::vector<bool> contacts = find_contacts(faces, welded, mesh.positions.size());
    std::vector<std::uint32_t> kept;
    std::vector<std::uint32_t> backs;
    std::vector<std::uint32_t> partitions;
    for (std::size_t f = 0; f < faces.size(); ++f) {
        if (!contacts[f]) kept.push_back(faces[f].triangle);
        if (faces[f].back == no_index) continue;
        if (contacts[f]) partitions.push_back(faces[f].triangle);
        (contacts[f] ? partitions : backs).push_back(faces[f].back);
    }
    for (const std::uint32_t t : find_needed_repeats(faces, welded, mesh.positions.size())) kept.push_back(t);
    report.doubled_faces += static_cast<std::uint32_t>(welded.size() - kept.size());
    append(spare.backs, submesh(mesh, backs));
    append(spare.partitions, submesh(mesh, partitions));
    append(spare.overlays, submesh(mesh, overlays));
    keep_triangles(mesh, kept);
}

}  // namespace sunder

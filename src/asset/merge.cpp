#include "asset/merge.h"

#include <algorithm>

namespace sunder {

void PieceMerger::add(std::uint32_t number, const Piece& piece, bool with_cut_faces) {
    Mesh& mesh = merged_.mesh;
    const std::size_t first_vertex = mesh.positions.size();
    const auto first_triangle = static_cast<std::uint32_t>(mesh.triangles.size());
    append(mesh, piece.mesh);
    if (!piece.detail.empty()) append(mesh, piece.detail);
    for (Vec3& position : std::span(mesh.positions).subspan(first_vertex)) position = DVec3(position) + piece.center;
    merged_.pieces.resize(mesh.positions.size(), number);
    for (std::uint32_t i = first_triangle; i < mesh.triangles.size(); ++i) {
        if (with_cut_faces || mesh.group_of(i) != cut_group) shown_.push_back(i);
    }
}

MergedMesh PieceMerger::finish() {
    Mesh& mesh = merged_.mesh;
    std::ranges::stable_sort(shown_, {}, [&](std::uint32_t i) { return mesh.material_of(i); });
    Mesh sorted;
    for (const std::uint32_t i : shown_) {
        sorted.triangles.push_back(mesh.triangles[i]);
        sorted.materials.push_back(mesh.material_of(i));
        sorted.groups.push_back(mesh.group_of(i));
    }
    mesh.triangles = std::move(sorted.triangles);
    mesh.materials = std::move(sorted.materials);
    mesh.groups = std::move(sorted.groups);
    merged_.batches = material_runs(mesh);
    return std::move(merged_);
}

}  // namespace sunder

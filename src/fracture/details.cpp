#include "fracture/details.h"

#include "mesh/box_tree.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {
namespace {

struct DetailOwner {
    Piece* piece;
    Aabb box;        ///< In the piece's own space.
    BoxTree tree{};  ///< Of its triangles, once it has had to compete for a detail.
};

BoxTree tree_of(const Mesh& mesh) {
    std::vector<Aabb> boxes(mesh.triangles.size());
    for (std::size_t t = 0; t < boxes.size(); ++t) {
        for (const std::uint32_t vertex : mesh.triangles[t]) boxes[t].include(mesh.positions[vertex]);
    }
    return BoxTree(boxes);
}

/// Boxes of triangles stand in for the triangles: they are enough to tell separate lumps apart.
std::size_t nearest_bearer(std::span<DetailOwner> bearers, const DVec3& point) {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < bearers.size() && bearers.size() > 1; ++i) {
        const DVec3 local = point - bearers[i].piece->center;
        if (distance_squared(bearers[i].box, local) >= least) continue;
        BoxTree& tree = bearers[i].tree;
        if (tree.nodes.empty()) tree = tree_of(bearers[i].piece->mesh);
        tree.search(local, least, [&](std::uint32_t, double squared) {
            least = squared;
            best = i;
        });
    }
    return best;
}

void hand_out(const Mesh& detail, std::span<DetailOwner> bearers, const DVec3& origin) {
    std::vector<std::vector<std::uint32_t>> shares(bearers.size());
    for (std::uint32_t t = 0; t < detail.triangles.size(); ++t) {
        DVec3 middle = origin;
        for (const std::uint32_t vertex : detail.triangles[t]) middle += DVec3(detail.positions[vertex]) / 3.0;
        shares[nearest_bearer(bearers, middle)].push_back(t);
    }
    for (std::size_t i = 0; i < bearers.size(); ++i) {
        if (shares[i].empty()) continue;
        Piece& piece = *bearers[i].piece;
        Mesh share = submesh(detail, shares[i]);
        for (Vec3& position : share.positions) position = Vec3(DVec3(position) + (origin - piece.center));
        append(piece.detail, share);
    }
}

}  // namespace

void hand_out_details(std::span<CellContents> cells, const DVec3& origin) {
    std::vector<DetailOwner> bearers;
    for (CellContents& cell : cells) {
        for (Piece& piece : cell.pieces) bearers.push_back({&piece, bounds(piece.mesh)});
    }
    std::size_t first = 0;
    for (const CellContents& cell : cells) {
        const std::span<DetailOwner> own = std::span(bearers).subspan(first, cell.pieces.size());
        if (!cell.detail.empty() && !bearers.empty())
            hand_out(cell.detail, own.empty() ? std::span(bearers) : own, origin);
        first += own.size();
    }
}

}  // namespace sunder

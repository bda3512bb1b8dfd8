#include "fracture/details.h"

#include "mesh/box_tree.h"
#include "mesh/mesh_edits.h"

#include <algorithm>

namespace sunder {
namespace {

struct Bearer {
    Piece* piece;
    Aabb box;  ///< In the piece's own space.
};

/// Boxes of triangles stand in for the triangles: they are enough to tell separate lumps apart.
std::size_t nearest_bearer(std::span<const Bearer> bearers, const DVec3& point) {
    std::size_t best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < bearers.size() && bearers.size() > 1; ++i) {
        const Mesh& mesh = bearers[i].piece->mesh;
        const DVec3 local = point - bearers[i].piece->center;
        if (distance_squared(bearers[i].box, local) >= least) continue;
        for (const Triangle& t : mesh.triangles) {
            Aabb box;
            for (const std::uint32_t vertex : t) box.include(mesh.positions[vertex]);
            if (const double squared = distance_squared(box, local); squared < least) {
                least = squared;
                best = i;
            }
        }
    }
    return best;
}

void hand_out(const Mesh& detail, std::span<const Bearer> bearers, const DVec3& origin) {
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
    std::vector<Bearer> bearers;
    for (CellContents& cell : cells) {
        for (Piece& piece : cell.pieces) bearers.push_back({&piece, bounds(piece.mesh)});
    }
    std::size_t first = 0;
    for (const CellContents& cell : cells) {
        const std::span<const Bearer> own = std::span(bearers).subspan(first, cell.pieces.size());
        if (!cell.detail.empty() && !bearers.empty()) hand_out(cell.detail, own.empty() ? bearers : own, origin);
        first += own.size();
    }
}

}  // namespace sunder

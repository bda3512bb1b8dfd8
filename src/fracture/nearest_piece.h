#pragma once

#include "mesh/box_tree.h"
#include "sunder/mesh/piece.h"

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// Finds the piece whose surface is nearest to a point of the source's space. There must be at least one.
class NearestPiece {
public:
    struct Found {
        std::uint32_t piece = 0;
        float distance = infinity;
    };

    explicit NearestPiece(std::span<const Piece> pieces);

    Found to(const Vec3& point) const;
    /// For a few dozen of a mesh's vertices, from all over it.
    std::vector<Found> to_samples_of(const Mesh& mesh) const;

private:
    std::vector<std::array<Vec3, 3>> triangles_;
    std::vector<std::uint32_t> owners_;
    BoxTree tree_;
};

}  // namespace sunder

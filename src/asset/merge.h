#pragma once

#include "sunder/asset/asset.h"

namespace sunder {

class PieceMerger {
public:
    /// All its vertices are added either way, so that hiding faces changes only the triangles.
    void add(std::uint32_t number, const Piece& piece, bool with_cut_faces);
    MergedMesh finish();

private:
    MergedMesh merged_;
    std::vector<std::uint32_t> shown_;  ///< Triangles.
};

}  // namespace sunder

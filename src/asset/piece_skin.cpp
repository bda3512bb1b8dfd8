#include "asset/piece_skin.h"

#include "asset/merge.h"
#include "core/errors.h"

namespace sunder {

void append_pieces(Rig& rig, const Wreck& wreck, std::uint32_t first, std::uint32_t count) {
    PieceMerger merger;
    for (std::uint32_t piece = first; piece < first + count; ++piece) {
        merger.add(static_cast<std::uint32_t>(rig.skeleton.bones.size()), wreck.piece(piece), true);
        rig.skeleton.bones.push_back({text("piece_", piece)});
        rig.skin.inverse_binds.emplace_back(1);
    }
    const MergedMesh merged = merger.finish();
    append(rig.skin.mesh, merged.mesh);
    for (const std::uint32_t joint : merged.pieces) rig.skin.weights.push_back({{static_cast<std::uint16_t>(joint)}});
}

}  // namespace sunder

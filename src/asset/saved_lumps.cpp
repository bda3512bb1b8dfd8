#include "asset/saved_lumps.h"

#include "mesh/transfer.h"

#include <algorithm>
#include <set>

namespace sunder {

static void transfer(Archive& archive, SavedHull& hull) {
    archive(hull.shape, hull.piece);
    archive.require(std::holds_alternative<Hull>(hull.shape.geometry));
}

static void transfer(Archive& archive, SavedLump& lump) {
    archive.compact(lump.piece);
    archive(lump.buried, lump.floats, lump.wrapping);
}

std::vector<std::uint32_t> SavedLumps::first_pieces(const Structure& structure) const {
    std::set<std::uint32_t> waiting_islands;
    for (const std::uint32_t piece : waiting) waiting_islands.insert(structure.island_of(piece));
    std::vector<std::uint32_t> pieces;
    for (std::uint32_t piece = 0; piece < structure.graph().piece_count(); ++piece) {
        const std::uint32_t island = structure.island_of(piece);
        if (whole || structure.is_held(island) || waiting_islands.contains(island)) pieces.push_back(piece);
    }
    return pieces;
}

void transfer_damage(Archive& archive, Wreck& wreck, SavedLumps& lumps) {
    transfer_damage(archive, wreck);
    archive(lumps.whole, lumps.collapse_started, lumps.waiting, lumps.loose);
    if (!archive.reading()) return;

    // Each island is named once at most, and a whole object has all its pieces and no others.
    const Structure& structure = wreck.structure();
    std::set<std::uint32_t> named{no_index};
    const auto is_new = [&](std::uint32_t piece) {
        return !structure.is_held(structure.island_of(piece)) && named.insert(structure.island_of(piece)).second;
    };
    archive.require(std::ranges::all_of(lumps.waiting, is_new) &&
                    std::ranges::all_of(lumps.loose, is_new, &SavedLump::piece));
    for (const SavedLump& lump : lumps.loose) {
        for (const SavedHull& hull : lump.wrapping) {
            archive.require(hull.piece == no_index ||
                            structure.island_of(hull.piece) == structure.island_of(lump.piece));
        }
    }
    for (std::uint32_t piece = 0; lumps.whole && piece < wreck.piece_count(); ++piece) {
        archive.require(structure.has_piece(piece) && lumps.loose.empty());
    }
}

}  // namespace sunder

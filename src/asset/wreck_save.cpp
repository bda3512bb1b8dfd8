// A wreck as bytes. The subpieces of its cuts are stored whole, so no fracture is run again.
#include "asset/cooked_checks.h"
#include "asset/saved_asset.h"
#include "asset/subpiece.h"
#include "core/errors.h"
#include "mesh/transfer.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr Format wreck_format{"saved wreck", {'S', 'W', 'R', 'K'}, 1};

bool is_sound_subpiece(const Piece& subpiece) {
    return check_cooked(subpiece) && !subpiece.mesh.empty() && !subpiece.hulls.empty() && subpiece.volume > 0;
}

}  // namespace

void Wreck::transfer_cuts(Archive& archive) {
    const std::size_t count = archive.count(cuts_.size(), sizeof(PieceCut));
    const std::vector<Bond>& all_bonds = structure_.graph().def().bonds;
    std::size_t next_bond = asset_->graph()->bond_count();
    for (std::size_t i = 0; i < count && archive.ok(); ++i) {
        PieceCut cut;
        std::vector<Piece> subpieces;
        std::vector<Bond> bonds;
        if (!archive.reading()) {
            cut = cuts_[i];
            for (const auto& made : subpieces_of(cut.piece)) subpieces.push_back(made->piece);
            const std::uint32_t last = subpieces_of(cut.piece).back()->number;
            while (next_bond < all_bonds.size() && all_bonds[next_bond].b <= last)
                bonds.push_back(all_bonds[next_bond++]);
        }
        archive(cut, subpieces, bonds);
        if (!archive.reading()) continue;
        archive.require(archive.ok() && structure_.has_piece(cut.piece) && subpieces.size() >= 2 &&
                        std::ranges::all_of(subpieces, is_sound_subpiece) && install(cut, std::move(subpieces), bonds));
    }
}

void transfer(Archive& archive, Wreck& wreck) {
    wreck.transfer_cuts(archive);
    if (archive.ok()) archive(wreck.structure_);
}

void transfer_damage(Archive& archive, Wreck& wreck) {
    wreck.transfer_cuts(archive);
    if (archive.ok()) transfer_damage(archive, wreck.structure_);
}

std::vector<std::byte> Wreck::save() const {
    Archive archive;
    std::uint64_t fingerprint = asset_->fingerprint();
    std::vector<std::byte> embedded = embed(*asset_);
    archive(fingerprint, embedded);
    transfer_damage(archive, const_cast<Wreck&>(*this));  // Writing changes nothing.
    return archive.seal(wreck_format);
}

Result<Wreck> Wreck::load(WreckDef def, std::span<const std::byte> bytes) {
    if (!def.asset) return invalid("a destructible needs an asset");
    Result<Archive> archive = Archive::open(wreck_format, bytes);
    SUNDER_TRY(archive);
    std::uint64_t fingerprint = 0;
    std::vector<std::byte> embedded;
    (*archive)(fingerprint, embedded);
    const Result<SavedAsset> asset = saved_asset(std::span(&def.asset, 1), fingerprint, embedded);
    if (!asset) return within("the saved wreck does not open", asset.error());
    def.asset = asset->saved;
    Result<Wreck> wreck = create(def);
    SUNDER_TRY(wreck);
    transfer_damage(*archive, *wreck);
    if (!archive->require(archive->at_end())) return fail(ErrorCode::bad_data, "the saved wreck is damaged");
    return wreck;
}

}  // namespace sunder

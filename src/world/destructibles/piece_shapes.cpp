#include "world/destructibles/piece_shapes.h"

#include "core/errors.h"
#include "physics/shared_hulls.h"
#include "world/debris/settings.h"

#include <numeric>

namespace sunder {

Status PieceShapes::add(const std::shared_ptr<const Piece>& piece, bool seldom_touched) {
    for (const Hull& hull : piece->hulls) {
        auto cooked = cook_shared({piece, &hull}, seldom_touched);
        if (!cooked) {
            shapes_.resize(starts_.back());
            return cooked.error();
        }
        shapes_.push_back(*std::move(cooked));
    }
    starts_.push_back(static_cast<std::uint32_t>(shapes_.size()));
    return {};
}

Result<std::shared_ptr<AssetShapes>> AssetShapes::create(const AssetPtr& asset, Executor* executor) {
    auto made = std::make_shared<AssetShapes>(asset, executor);
    for (const Piece& piece : asset->data().pieces) {
        const Status cooked =
            made->shapes_.add({asset, &piece}, asset->piece_count() > debris_tuning.most_prepared_pieces);
        if (!cooked) return within(text("piece ", made->shapes_.count()), cooked.error());
    }
    const auto wreck = Wreck::create({asset});
    SUNDER_TRY(wreck);
    std::vector<std::uint32_t> all(asset->piece_count());
    std::iota(all.begin(), all.end(), 0U);
    auto whole = made->setup_of(*wreck, {}, all);
    SUNDER_TRY(whole);
    made->whole_ = *std::move(whole);
    made->mass_ = wreck->mass_of(all);
    return made;
}

Result<BodySetup> AssetShapes::setup_of(const Wreck& wreck, const PieceShapes& subpieces,
                                        std::span<const std::uint32_t> pieces) const {
    const BondGraph& graph = wreck.structure().graph();
    BodySetupDef def;
    def.simple.reserve(pieces.size());
    for (const std::uint32_t piece : pieces) {
        const Pose pose{graph.piece(piece).center};
        const auto material = static_cast<std::uint16_t>(graph.piece(piece).material);
        for (const CookedShape& shape : hulls_of(piece, subpieces)) {
            def.simple.push_back({shape, pose, piece, material});
        }
    }
    // With one material, the body's own serves.
    if (graph.def().materials.size() > 1) def.materials = graph.def().materials;
    return make_setup(std::move(def));
}

}  // namespace sunder

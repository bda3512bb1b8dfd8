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

Status AssetShapes::cook(const Wreck& undamaged) {
    if (whole_) return {};
    const std::uint32_t count = asset()->piece_count();
    for (std::uint32_t piece = shapes_.count(); piece < count; ++piece) {
        const Status cooked = shapes_.add(undamaged.shared_piece(piece), count > debris_tuning.most_prepared_pieces);
        if (!cooked) return within(text("piece ", piece), cooked.error());
    }
    std::vector<std::uint32_t> all(count);
    std::iota(all.begin(), all.end(), 0U);
    auto whole = setup_of(undamaged, {}, all);
    SUNDER_TRY(whole);
    whole_ = *std::move(whole);
    mass_ = undamaged.mass_of(all);
    return {};
}

Result<BodySetup> AssetShapes::setup_of(const Wreck& wreck, const PieceShapes& subpieces,
                                        std::span<const std::uint32_t> pieces) const {
    const BondGraph& graph = wreck.structure().graph();
    BodySetupDef def;
    std::size_t count = 0;
    for (const std::uint32_t piece : pieces) count += hulls_of(piece, subpieces).size();
    def.simple.reserve(count);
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

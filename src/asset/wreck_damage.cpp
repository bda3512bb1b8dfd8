#include "asset/wreck_damage.h"

#include "asset/subpiece.h"
#include "core/compact.h"
#include "core/errors.h"
#include "core/sort_unique.h"

#include <algorithm>

namespace sunder {
namespace {

Error misfit() {
    return fail(ErrorCode::bad_data, "the record does not fit the destructible: it is damaged, or for another object");
}

Status apply_in_place(Wreck& wreck, const WreckDamage& damage, Executor* executor) {
    Structure& structure = wreck.structure();
    const auto below = [](std::span<const std::uint32_t> list, std::uint32_t end) {
        return list.empty() || list.back() < end;
    };
    const auto free_anchors = [&]() -> Status {
        for (const std::uint32_t piece : damage.freed_anchors) {
            if (structure.is_anchor(piece)) SUNDER_TRY(structure.set_anchor(piece, false));
        }
        return {};
    };
    for (const PieceCut& cut : damage.cuts) {
        SUNDER_TRY(free_anchors());
        const Result<std::uint32_t> subpieces = wreck.cut(cut, executor);
        if (!subpieces || *subpieces == 0) return misfit();
    }
    const std::uint32_t pieces = wreck.piece_count();
    if (!below(damage.freed_anchors, pieces) || !below(damage.removed, pieces) || !below(damage.uprooted, pieces) ||
        !below(damage.bonds, structure.graph().bond_count()) ||
        (!damage.launches.empty() && damage.launches.back().piece >= pieces)) {
        return misfit();
    }
    SUNDER_TRY(free_anchors());
    for (const std::uint32_t bond : damage.bonds) SUNDER_TRY(structure.break_bond(bond));
    for (const std::uint32_t piece : damage.uprooted) SUNDER_TRY(structure.break_footing(piece));
    for (const std::uint32_t piece : damage.removed) SUNDER_TRY(structure.remove_piece(piece));
    return {};
}

}  // namespace

void WreckDamage::sort() {
    for (std::vector<std::uint32_t>* list : {&freed_anchors, &bonds, &removed, &wrapped, &buried, &chips, &uprooted})
        sort_unique_indices(*list);
    std::ranges::stable_sort(launches, {}, &PieceVelocity::piece);
}

void transfer(Archive& archive, WreckDamage& damage) {
    transfer_ascending(archive, damage.freed_anchors);
    archive(damage.cuts);
    transfer_ascending(archive, damage.bonds);
    transfer_ascending(archive, damage.removed);

    std::vector<std::uint32_t> launched(damage.launches.size());
    std::ranges::transform(damage.launches, launched.begin(), &PieceVelocity::piece);
    transfer_ascending(archive, launched);
    damage.launches.resize(launched.size());
    for (std::size_t i = 0; i < launched.size(); ++i) {
        damage.launches[i].piece = launched[i];
        transfer_rounded(archive, damage.launches[i].velocity, 1.0F / 8, 2000);
    }
    archive(damage.release_all);
    transfer_ascending(archive, damage.wrapped);
    transfer_ascending(archive, damage.buried);
    transfer_ascending(archive, damage.chips);
    transfer_ascending(archive, damage.uprooted);
}

Status apply_damage(Wreck& wreck, const WreckDamage& damage, Executor* executor) {
    if (damage.cuts.empty()) return apply_in_place(wreck, damage, executor);
    // A cut cannot be checked without making it.
    Wreck copy = wreck;
    SUNDER_TRY(apply_in_place(copy, damage, executor));
    wreck = std::move(copy);
    return {};
}

}  // namespace sunder

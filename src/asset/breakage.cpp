#include "asset/breakage.h"

#include "asset/wreck_part.h"
#include "core/compact.h"
#include "core/errors.h"
#include "core/sort_unique.h"

#include <algorithm>

namespace sunder {
namespace {

Error misfit() {
    return fail(ErrorCode::bad_data, "the record does not fit the destructible: it is damaged, or for another object");
}

Status apply_in_place(Wreck& wreck, const Breakage& breakage, Executor* executor) {
    Structure& structure = wreck.structure();
    const auto below = [](std::span<const std::uint32_t> list, std::uint32_t end) {
        return list.empty() || list.back() < end;
    };
    const auto free_anchors = [&]() -> Status {
        for (const std::uint32_t piece : breakage.freed_anchors) {
            if (structure.is_anchor(piece)) SUNDER_TRY(structure.set_anchor(piece, false));
        }
        return {};
    };
    for (const PieceCut& cut : breakage.cuts) {
        SUNDER_TRY(free_anchors());
        const Result<std::uint32_t> parts = wreck.cut(cut, executor);
        if (!parts || *parts == 0) return misfit();
    }
    const std::uint32_t pieces = wreck.piece_count();
    if (!below(breakage.freed_anchors, pieces) || !below(breakage.removed, pieces) ||
        !below(breakage.uprooted, pieces) || !below(breakage.bonds, structure.graph().bond_count()) ||
        (!breakage.launches.empty() && breakage.launches.back().piece >= pieces)) {
        return misfit();
    }
    SUNDER_TRY(free_anchors());
    for (const std::uint32_t bond : breakage.bonds) SUNDER_TRY(structure.break_bond(bond));
    for (const std::uint32_t piece : breakage.uprooted) SUNDER_TRY(structure.break_footing(piece));
    for (const std::uint32_t piece : breakage.removed) SUNDER_TRY(structure.remove_piece(piece));
    return {};
}

}  // namespace

void Breakage::sort() {
    for (std::vector<std::uint32_t>* list : {&freed_anchors, &bonds, &removed, &wrapped, &buried, &uprooted})
        sort_unique(*list);
    std::ranges::stable_sort(launches, {}, &Launch::piece);
}

void transfer(Archive& archive, Breakage& breakage) {
    transfer_ascending(archive, breakage.freed_anchors);
    archive(breakage.cuts);
    transfer_ascending(archive, breakage.bonds);
    transfer_ascending(archive, breakage.removed);

    std::vector<std::uint32_t> launched(breakage.launches.size());
    std::ranges::transform(breakage.launches, launched.begin(), &Launch::piece);
    transfer_ascending(archive, launched);
    breakage.launches.resize(launched.size());
    for (std::size_t i = 0; i < launched.size(); ++i) {
        breakage.launches[i].piece = launched[i];
        transfer_rounded(archive, breakage.launches[i].velocity, 1.0F / 8, 2000);
    }
    archive(breakage.release_all);
    transfer_ascending(archive, breakage.wrapped);
    transfer_ascending(archive, breakage.buried);
    transfer_ascending(archive, breakage.uprooted);
}

Status apply_breakage(Wreck& wreck, const Breakage& breakage, Executor* executor) {
    if (breakage.cuts.empty()) return apply_in_place(wreck, breakage, executor);
    // A cut cannot be checked without making it.
    Wreck copy = wreck;
    SUNDER_TRY(apply_in_place(copy, breakage, executor));
    wreck = std::move(copy);
    return {};
}

}  // namespace sunder

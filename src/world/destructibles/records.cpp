// Damage records, and what replicas do with them.
#include "asset/wreck_part.h"
#include "core/errors.h"
#include "core/whole.h"
#include "world/destructibles/breakage.h"
#include "world/destructibles/destructible_part.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr float steps_per_speed = 8;
constexpr float most_speed = 2000;

/// Stores the gaps between ascending numbers, which mostly fit a byte.
template <class Entry, class Number>
void transfer_gaps(Archive& archive, std::vector<Entry>& entries, Number number_of) {
    entries.resize(archive.count(entries.size()));
    std::uint32_t before = 0;
    for (Entry& entry : entries) {
        std::uint32_t gap = number_of(entry) - before;
        archive.compact(gap);
        archive.require(gap <= no_index - before);
        number_of(entry) = before += gap;
    }
}

void transfer_gaps(Archive& archive, std::vector<std::uint32_t>& numbers) {
    transfer_gaps(archive, numbers, [](std::uint32_t& number) -> std::uint32_t& { return number; });
}

/// The sign goes in the lowest bit.
void transfer_speed(Archive& archive, float& speed) {
    const float steps = std::round(std::min(std::abs(speed), most_speed) * steps_per_speed);
    std::uint32_t code = to_whole<std::uint32_t>(steps) << 1 | (speed < 0 ? 1 : 0);
    archive.compact(code);
    if (!archive.reading()) return;
    speed = std::min(static_cast<float>(code >> 1) / steps_per_speed, most_speed) * ((code & 1) != 0 ? -1.0F : 1.0F);
}

Error mismatch() {
    return fail(ErrorCode::bad_data, "the record does not fit the destructible: it is damaged, or for another object");
}

Status check_numbers(const Breakage& breakage, const Wreck& wreck) {
    const auto below = [](std::span<const std::uint32_t> list, std::uint32_t end) {
        return list.empty() || list.back() < end;
    };
    const std::uint32_t pieces = wreck.piece_count();
    const bool fits = below(breakage.freed_anchors, pieces) && below(breakage.removed, pieces) &&
                      below(breakage.bonds, wreck.structure().graph().bond_count()) &&
                      (breakage.launches.empty() || breakage.launches.back().piece < pieces);
    return fits ? Status() : mismatch();
}

void free_anchors(const Breakage& breakage, Wreck& wreck) {
    for (const std::uint32_t piece : breakage.freed_anchors) (void)wreck.structure().set_anchor(piece, false);
}

/// Works on a copy, as a cut cannot be checked without making it.
Status apply_cuts(const Breakage& breakage, Wreck& wreck, Executor* executor) {
    Wreck copy = wreck;
    free_anchors(breakage, copy);
    for (const PieceCut& cut : breakage.cuts) {
        const auto parts = copy.cut(cut, executor);
        if (!parts || *parts == 0) return mismatch();
    }
    SUNDER_TRY(check_numbers(breakage, copy));
    wreck = std::move(copy);
    return {};
}

}  // namespace

void transfer(Archive& archive, Breakage& breakage) {
    transfer_gaps(archive, breakage.freed_anchors);
    archive(breakage.cuts);
    transfer_gaps(archive, breakage.bonds);
    transfer_gaps(archive, breakage.removed);
    transfer_gaps(archive, breakage.launches, [](Launch& launch) -> std::uint32_t& { return launch.piece; });
    for (Launch& launch : breakage.launches) {
        for (int axis = 0; axis < 3; ++axis) transfer_speed(archive, launch.velocity[axis]);
    }
    archive(breakage.release_all);
}

std::uint64_t DestructiblePart::fingerprint(ObjectId object) const {
    return find(object)->def.asset->fingerprint();
}

Status DestructiblePart::apply_record(ObjectId id, Archive& record) {
    Breakage breakage;
    record(breakage);
    if (!record.ok() || !record.at_end()) return mismatch();
    Destructible& object = *find(id);
    Wreck& wreck = *object.wreck;
    SUNDER_TRY(breakage.cuts.empty() ? check_numbers(breakage, wreck) : apply_cuts(breakage, wreck, core().executor()));

    free_anchors(breakage, wreck);
    for (const std::uint32_t bond : breakage.bonds) (void)wreck.structure().break_bond(bond);
    for (const std::uint32_t piece : breakage.removed) (void)wreck.structure().remove_piece(piece);
    for (const Launch& launch : breakage.launches) {
        object.pending.struck.push_back(launch.piece);
        if (!core().catching_up()) object.pending.launches.push_back(launch);
    }
    object.pending.release_all = object.pending.release_all || breakage.release_all;
    make_busy(id);
    return {};
}

void DestructiblePart::after_records() {
    for (const DestructibleId id : busy_) {
        if (Destructible* object = objects_.find(id)) update_bodies(id, *object);
    }
}

void DestructiblePart::list_shared_lumps(std::vector<SharedLump>& lumps) const {
    objects_.for_each([&](DestructibleId id, const Destructible& object) {
        for (const auto& [body, lump] : object.lumps) {
            const auto tag = core().physics().tag(body);
            if (tag && body != object.standing && !lump.cosmetic && !lump.buried) lumps.push_back({id, tag->part});
        }
    });
}

}  // namespace sunder

// Cables in snapshots and hashes.
#include "cable/state.h"
#include "physics/transfer.h"
#include "world/cables/cable_part.h"

namespace sunder {

static void transfer(Archive& archive, Knot& knot) {
    archive(knot.held, knot.to, knot.drifts, knot.pull, knot.limit, knot.body, knot.local, knot.position,
            knot.inverse_mass, knot.moving);
}

static void transfer(Archive& archive, Strand& strand) {
    archive(strand.name.cable, strand.name.index, strand.id, strand.collision, strand.pulls, strand.knots,
            strand.paused, strand.busy, strand.watched);
}

void CablePart::transfer(Archive& archive) {
    archive(solver_, strands_);
    std::size_t unnamed = solver_.data().cables.size();
    cables_.transfer_with(archive, [&](Entry& entry) {
        archive(entry.strands, entry.segments);
        unnamed -= entry.strands.size();
    });
    if (!archive.reading()) return;

    busy_.clear();
    resting_ = {};
    resting_slots_.clear();
    newly_resting_.clear();
    std::size_t unkept = solver_.data().cables.size();
    for (std::uint32_t slot = 0; slot < strands_.size(); ++slot) {
        const Strand& strand = strands_[slot];
        if (!strand.id) continue;
        archive.require(strand.id.index == slot && solver_.contains(strand.id) && solver_id(strand.name) == strand.id &&
                        strand.knots.size() == solver_.spans(strand.id).size() + 1);
        --unkept;
        if (strand.busy) busy_.push_back(slot);
        newly_resting_.push_back(slot);
    }
    archive.require(unnamed == 0 && unkept == 0);
}

void CablePart::hash(Hasher& hasher) const {
    cables_.for_each([&](CableId /*cable*/, const Entry& entry) {
        for (const CableId id : entry.strands) hasher.add_bytes(std::as_bytes(solver_.points(id)));
    });
}

}  // namespace sunder

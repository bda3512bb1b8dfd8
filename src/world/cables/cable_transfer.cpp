// Cables in snapshots, saved games and hashes.
#include "cable/state.h"
#include "core/errors.h"
#include "physics/transfer.h"
#include "world/cables/cable_system.h"

#include <algorithm>

namespace sunder {

static void transfer(Archive& archive, StrandPin& pin) {
    archive(pin.held, pin.to, pin.drifts, pin.pull, pin.limit, pin.body, pin.local, pin.position, pin.inverse_mass,
            pin.moving);
}

static void transfer(Archive& archive, Strand& strand) {
    archive(strand.name.cable, strand.name.index, strand.id, strand.collision, strand.pulls, strand.pins, strand.paused,
            strand.busy, strand.watched);
}

static void transfer(Archive& archive, CableTie& tie) {
    archive(tie.point, tie.to);
}

static void transfer(Archive& archive, CableDef& def) {
    archive(def.start, def.end, def.start_free, def.end_free, def.route, def.ties, def.length, def.segments,
            def.properties, def.collision, def.pulls);
}

void transfer(Archive& archive, CableCut& cut) {
    archive.compact(cut.strand);
    archive(cut.fraction);
}

void CableSystem::transfer(Archive& archive) {
    archive(solver_, strands_);
    std::size_t unnamed = solver_.data().cables.size();
    cables_.transfer_with(archive, [&](Entry& entry) {
        archive(entry.strands, entry.segments);
        if (archive.version() != 1) archive(entry.def, entry.cuts);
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
                        strand.pins.size() == solver_.spans(strand.id).size() + 1);
        if (archive.ok()) set_channels(strand);
        --unkept;
        if (strand.busy) busy_.push_back(slot);
        newly_resting_.push_back(slot);
    }
    archive.require(unnamed == 0 && unkept == 0);
}

void CableSystem::remember_cut(ObjectId object, Archive& record) {
    if (Entry* entry = cables_.find(object.as<CableId>())) record(entry->cuts.emplace_back());
}

std::vector<Attachment> CableSystem::home(ObjectId object) const {
    const std::optional<CableDef>& def = cables_.find(object.as<CableId>())->def;
    return def ? std::vector{def->start, def->end.value_or(def->start)} : std::vector<Attachment>();
}

SharedBytes CableSystem::write_damage(ObjectId object, Archive& archive, bool /*lasting*/) {
    if (Entry& entry = *cables_.find(object.as<CableId>()); !entry.cuts.empty()) archive(entry.cuts);
    return nullptr;
}

Result<DamageLoader> CableSystem::read_damage(ObjectId object, Archive& archive, const SharedBytes& /*asset*/) {
    std::vector<CableCut> cuts;
    if (!archive.at_end()) archive(cuts);
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        archive.require(cuts[i].strand <= i && cuts[i].fraction > 0 && cuts[i].fraction < 1);
    }
    const Entry& entry = *cables_.find(object.as<CableId>());
    const bool goes_on = std::ranges::mismatch(entry.cuts, cuts).in1 == entry.cuts.end();
    if (!goes_on && !entry.def) return invalid("the cable is cut, and cannot be mended: remove it, and add it again");
    return DamageLoader([=, this, id = object.as<CableId>()] {
        if (!goes_on && !core().check(lay(CableDef(*cables_.find(id)->def), id), id)) return;
        for (std::size_t i = cables_.find(id)->cuts.size(); i < cuts.size(); ++i) {
            if (!core().check(cut({id, cuts[i].strand}, cuts[i].fraction), id)) return;
        }
    });
}

void CableSystem::visit_attachments(const std::function<void(Attachment&)>& visit) {
    for (Strand& strand : strands_) {
        for (StrandPin& pin : strand.pins) visit(pin.to);
    }
    cables_.for_each([&](CableId /*cable*/, Entry& entry) {
        if (!entry.def) return;
        visit(entry.def->start);
        if (entry.def->end) visit(*entry.def->end);
        for (CableTie& each : entry.def->ties) visit(each.to);
    });
}

void CableSystem::shift_origin(const Vec3& offset) {
    solver_.shift_origin(offset);
    resting_ = {};
    resting_slots_.clear();
    newly_resting_.clear();
    for (Strand& strand : strands_) {
        if (strand.id) newly_resting_.push_back(strand.id.index);
        if (!strand.watched.empty()) strand.watched = {strand.watched.min - offset, strand.watched.max - offset};
        for (Vec3& point : strand.previous_points) point -= offset;
        for (StrandPin& pin : strand.pins) {
            pin.position -= offset;
            if (!pin.body) pin.local -= offset;
        }
    }
    cables_.for_each([&](CableId /*cable*/, Entry& entry) {
        for (Vec3& place : entry.def ? std::span(entry.def->route) : std::span<Vec3>()) place -= offset;
    });
}

void CableSystem::hash(Hasher& hasher) const {
    cables_.for_each([&](CableId /*cable*/, const Entry& entry) {
        for (const CableId id : entry.strands) hasher.add_bytes(std::as_bytes(solver_.points(id)));
    });
}

}  // namespace sunder

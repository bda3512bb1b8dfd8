// Adding, tying, cutting and removing cables.
#include "world/cables/cable_system.h"

#include "cable/checks.h"
#include "cable/state.h"
#include "cable/wraps.h"
#include "core/errors.h"

#include <algorithm>

namespace sunder {
namespace {

float length_to_reach(const CableLayout& layout) {
    float length = 0;
    Vec3 from = layout.start;
    for (const Vec3& place : layout.route) length += glm::distance(std::exchange(from, place), place);
    length += glm::distance(from, layout.end.value_or(from));
    return length >= min_cable_length ? length : 1;
}

/// The pin that is at a point, or else the first past it; and whether it is at it.
std::pair<std::ptrdiff_t, bool> pin_at(std::span<const CableSpanState> spans, std::uint32_t point) {
    if (point == 0 || spans.empty()) return {0, true};
    const auto span = std::ranges::lower_bound(spans, point, {}, &CableSpanState::last);
    return {span - spans.begin() + 1, span != spans.end() && span->last == point};
}

}  // namespace

CableSystem::CableSystem(WorldCore& core)
    : WorldSystem(core, ObjectKind::cable),
      solver_(*CableSolver::create({.executor = core.executor()})),
      coupling_(core, solver_) {
    bear_wraps(solver_);
    add_soft_shapes(core.physics(), *this);
}

void CableSystem::set_channels(const Strand& strand) {
    Cable& cable = *solver_.data().cables.find(strand.id);
    cable.channel = mask_of(strand.collision.channel);
    cable.blocks = strand.collision.mode >= CollisionMode::simulation_only ? strand.collision.blocks : 0;
}

CableId CableSystem::solver_id(CableStrand name) const {
    const Entry* entry = cables_.find(name.cable);
    return entry != nullptr && name.index < entry->strands.size() ? entry->strands[name.index] : CableId{};
}

Strand& CableSystem::keep(Strand strand) {
    if (strands_.size() <= strand.id.index) strands_.resize(strand.id.index + 1);
    Strand& kept = strands_[strand.id.index] = std::move(strand);
    cables_.find(kept.name.cable)->strands.push_back(kept.id);
    set_channels(kept);
    activate(kept);
    activate_woken();
    core().feeds().note_change(kept.name.cable);
    return kept;
}

Result<StrandPin> CableSystem::pin_for(const Attachment& to, bool pulls) const {
    const Result<Attachment> pinned = core().pinned(to);
    SUNDER_TRY(pinned);
    StrandPin pin{.held = true, .to = *pinned};
    if (!coupling_.find(pin, pulls))
        return fail(ErrorCode::not_found, "the piece that a cable is to be tied to is gone");
    SUNDER_TRY(require_in_range("the place that a cable is tied to", pin.position));
    pin.drifts = false;
    return pin;
}

Result<CableId> CableSystem::lay(const CableDef& def, CableId cable) {
    // The start, the ties, and the end if there is one.
    std::vector<CableTie> ties{{0, def.start}};
    ties.insert(ties.end(), def.ties.begin(), def.ties.end());
    if (def.end) ties.push_back({def.segments, *def.end});
    std::vector<StrandPin> pins;
    for (const CableTie& wanted : ties) {
        if (wanted.point > def.segments) {
            return invalid("the cable's points are 0 to ", def.segments, ", so it has no point ", wanted.point,
                           " to tie");
        }
        const Result<StrandPin> pin = pin_for(wanted.to, def.pulls);
        SUNDER_TRY(pin);
        pins.push_back(*pin);
    }

    CableLayout layout{.start = pins[0].position,
                       .route = def.route,
                       .start_pinned = !def.start_free,
                       .end_pinned = !def.end_free,
                       .segments = def.segments};
    if (def.end) layout.end = pins.back().position;
    layout.length = def.length.value_or(length_to_reach(layout));
    if (pins[0].body) layout.velocity = core().physics().state(pins[0].body)->velocity_at(layout.start);
    SUNDER_TRY(solver_.set_gravity(core().physics().gravity()));
    const Result<CableId> id = solver_.add(layout, def.properties);
    SUNDER_TRY(id);

    if (cable) remove_strands(cable);
    Strand& strand = keep({.name = cable ? cable : cables_.add({.segments = def.segments, .def = def}),
                           .id = *id,
                           .collision = def.collision,
                           .pulls = def.pulls,
                           .pins = {{}, {}}});
    const std::size_t held_count = ties.size() - (def.end && def.end_free ? 1 : 0);
    for (std::size_t i = def.start_free ? 1 : 0; i < held_count; ++i) {
        const Status tied = add_pin(strand, ties[i].point, pins[i]);
        if (!tied) remove(strand.name.cable);
        SUNDER_TRY(tied);
    }
    coupling_.lay(strand);
    return strand.name.cable;
}

void CableSystem::remove_strands(CableId cable) {
    cables_.find(cable)->cuts.clear();
    for (const CableId id : std::exchange(cables_.find(cable)->strands, {})) {
        coupling_.drop_loads(strands_[id.index]);
        if (strands_[id.index].busy) std::erase(busy_, id.index);
        strands_[id.index] = {};
        core().check(solver_.remove(id), cable);
    }
    activate_woken();
}

void CableSystem::remove(ObjectId object) {
    remove_strands(object.as<CableId>());
    cables_.remove(object.as<CableId>());
}

Status CableSystem::add_pin(Strand& strand, std::uint32_t point, const StrandPin& pin) {
    const auto [index, exists] = pin_at(solver_.spans(strand.id), point);
    SUNDER_TRY(solver_.pin(strand.id, point, {pin.position, pin.inverse_mass, tag_of(pin.body)}));
    core().feeds().note_move(strand.name.cable);
    activate(strand);
    if (exists && strand.pins[index].held && strand.pins[index].to.object == pin.to.object) {
        strand.pins[index].to = pin.to;
        return {};
    }
    coupling_.drop_loads(strand);
    if (!exists) strand.pins.emplace(strand.pins.begin() + index);
    strand.pins[index] = pin;
    return {};
}

Status CableSystem::remove_pin(Strand& strand, std::uint32_t point) {
    const auto [index, exists] = pin_at(solver_.spans(strand.id), point);
    SUNDER_TRY(solver_.unpin(strand.id, point));
    core().feeds().note_move(strand.name.cable);
    activate(strand);
    if (!exists) return {};
    coupling_.drop_loads(strand);
    strand.pins[index] = {};
    if (index > 0 && index + 1 < std::ssize(strand.pins)) strand.pins.erase(strand.pins.begin() + index);
    return {};
}

Result<CableStrand> CableSystem::cut(CableStrand name, float fraction) {
    const Result<CableId> rest = solver_.cut(solver_id(name), fraction);
    SUNDER_TRY(rest);
    cables_.find(name.cable)->cuts.push_back({name.index, fraction});

    Strand& first = strands_[solver_id(name).index];
    Strand second{.name = {name.cable, static_cast<std::uint32_t>(cables_.find(name.cable)->strands.size())},
                  .id = *rest,
                  .collision = first.collision,
                  .pulls = first.pulls,
                  .paused = first.paused};
    coupling_.drop_loads(first);
    const auto past_cut = first.pins.begin() + std::ssize(solver_.spans(first.id));
    second.pins.assign(past_cut - 1, first.pins.end());
    first.pins.erase(past_cut + 1, first.pins.end());
    first.pins.back() = second.pins.front() = {};
    activate(first);

    core().emit({.type = EventType::broke,
                 .object = name.cable,
                 .part = second.name.index,
                 .point = solver_.points(*rest).front(),
                 .size = *solver_.length(*rest),
                 .mass = solver_.properties(*rest)->mass,
                 .count = 1});
    Strand& kept = keep(std::move(second));
    coupling_.drop_loads(kept);
    return kept.name;
}

Result<CableStrand> CableSystem::cut_and_record(CableStrand name, float fraction) {
    Result<CableStrand> rest = cut(name, fraction);
    CableCut record{name.index, fraction};
    if (rest) core().record(name.cable, record);
    return rest;
}

std::uint64_t CableSystem::fingerprint(ObjectId object) const {
    return scramble(cables_.find(object.as<CableId>())->segments);
}

Status CableSystem::apply_record(ObjectId object, Archive& record) {
    CableCut made;
    record(made);
    if (!record.ok() || !record.at_end() || !cut({object.as<CableId>(), made.strand}, made.fraction)) {
        return fail(ErrorCode::bad_data, "the record of a cut does not fit the cable");
    }
    return {};
}

}  // namespace sunder

// A step of the world's cables, and which of them take part in it.
#include "cable/state.h"
#include "core/prefetch.h"
#include "physics/surroundings.h"
#include "world/cables/cable_system.h"
#include "world/cables/settings.h"

#include <algorithm>

namespace sunder {
namespace {

bool is_on_a_bone(const StrandPin& pin) {
    return pin.to.object.kind == ObjectKind::character || pin.to.object.kind == ObjectKind::chain;
}

/// Strands are visited in order of slots. Each stage asks for what the one before has brought the address of.
void fetch_ahead(const Physics& physics, const CableSolver& solver, std::span<const Strand> strands, std::size_t slot) {
    constexpr std::size_t lead = 2;
    if (slot + 3 * lead >= strands.size()) return;
    prefetch_lists(strands[slot + 3 * lead].pins);

    prefetch_cable(solver, strands[slot + 2 * lead].id);
    for (const StrandPin& pin : strands[slot + 2 * lead].pins) {
        if (pin.body) prefetch_pose(physics, pin.body);
        if (pin.limit) prefetch_joint(physics, pin.limit);
    }

    prefetch_lists(solver.spans(strands[slot + lead].id));
    for (const StrandPin& pin : strands[slot + lead].pins) {
        if (pin.body) prefetch_dynamics(physics, pin.body);
    }
}

}  // namespace

void CableSystem::activate(Strand& strand) {
    if (strand.id && !std::exchange(strand.busy, true)) busy_.push_back(strand.id.index);
}

void CableSystem::activate_woken() {
    for (const CableId id : solver_.data().woken) activate(strands_[id.index]);
    solver_.data().woken.clear();
}

void CableSystem::sort_busy() {
    if (!std::ranges::is_sorted(busy_)) std::ranges::sort(busy_);
}

void CableSystem::activate_disturbed() {
    if (newly_resting_.size() > coupling_tuning.most_newly_resting) {
        std::vector<Aabb> boxes;
        resting_slots_.clear();
        for (const Strand& strand : strands_) {
            if (strand.watched.empty()) continue;
            boxes.push_back(strand.watched);
            resting_slots_.push_back(strand.id.index);
        }
        resting_ = BoxTree(boxes);
        newly_resting_.clear();
    }
    const auto stir_in = [&](const Aabb& box, bool supports_changed) {
        resting_.find(box, found_);
        for (std::uint32_t& item : found_) item = resting_slots_[item];
        found_.insert(found_.end(), newly_resting_.begin(), newly_resting_.end());
        // A busy strand may be asleep all the same, beside a body that is not.
        if (supports_changed) found_.insert(found_.end(), busy_.begin(), busy_.end());
        for (const std::uint32_t slot : found_) {
            Strand& strand = strands_[slot];
            if (strand.paused || !(strand.busy || strand.watched.overlaps(box))) continue;
            activate(strand);
            const auto is_inside = [&](const CableContact& contact) {
                return box.grown(coupling_tuning.support_reach).contains(contact.point);
            };
            if (supports_changed && !solver_.awake(strand.id) &&
                std::ranges::any_of(solver_.contacts(strand.id), is_inside)) {
                core().check(solver_.wake(strand.id), strand.name.cable);
            }
        }
    };
    const Physics& physics = core().physics();
    for (const Aabb& box : disturbed_places(physics)) stir_in(box, true);
    if (busy_.size() == strands_.size()) return;
    for (const BodyId body : physics.report().moved) {
        if (const Result<Aabb> box = physics.bounds(body)) stir_in(*box, false);
    }
    // Each in turn is also looked at for no reason, which finds a change to what holds it from afar.
    if (Strand& strand = strands_[core().step_count() % strands_.size()]; !strand.paused) activate(strand);
}

void CableSystem::find_pins(Strand& strand) {
    for (std::size_t k = strand.pins.size(); k-- > 0;) {
        StrandPin& pin = strand.pins[k];
        if (!pin.held || coupling_.find(pin, strand.pulls)) continue;
        core().emit({.type = EventType::detached,
                     .object = strand.name.cable,
                     .part = strand.name.index,
                     .other = pin.to.object,
                     .other_part = pin.to.part,
                     .point = pin.position});
        core().check(remove_pin(strand, k == 0 ? 0 : solver_.spans(strand.id)[k - 1].last), strand.name.cable);
    }
}

/// Bones, and a host's own bodies, move without a word from the physics.
bool CableSystem::may_rest(const Strand& strand) const {
    if (strand.paused) return true;
    return !solver_.awake(strand.id) && core().def().physics.host == nullptr &&
           std::ranges::none_of(strand.pins, is_on_a_bone) && coupling_.is_at_rest(strand);
}

void CableSystem::rest(Strand& strand) {
    Aabb watched = solver_.reach(strand.id, core().step_seconds());
    for (const StrandPin& pin : strand.pins) {
        if (!pin.held || !pin.body) continue;
        const Aabb holder = *core().physics().bounds(pin.body);
        watched.include(glm::clamp(pin.position, holder.min, holder.max));
    }
    strand.busy = false;
    strand.previous_points.clear();
    if (std::exchange(strand.watched, watched) != watched) newly_resting_.push_back(strand.id.index);
}

void CableSystem::before_step(float seconds) {
    if (cables_.size() == 0) return;
    coupling_.begin_step();
    sort_busy();
    for (const std::uint32_t slot : busy_) {
        fetch_ahead(core().physics(), solver_, strands_, slot);
        find_pins(strands_[slot]);
        coupling_.act_on_bodies(strands_[slot], seconds);
    }
}

void CableSystem::after_step(float seconds) {
    if (cables_.size() == 0) return;
    core().check(solver_.set_gravity(core().physics().gravity()));
    activate_disturbed();
    // A game that calls World::step() and reads no feed draws nothing between steps.
    const bool fed = core().feeds().any_open();
    const bool blends = !core().def().server && (fed || core().blend() < 1);
    sort_busy();
    for (const std::uint32_t slot : busy_) {
        fetch_ahead(core().physics(), solver_, strands_, slot);
        if (slot + 2 < strands_.size()) prefetch_spans(solver_, strands_[slot + 2].id);
        if (slot + 1 < strands_.size()) {
            prefetch_ends(solver_, strands_[slot + 1].id);
            for (const StrandPin& pin : strands_[slot + 1].pins) prefetch_tension(core().physics(), pin.limit);
        }
        Strand& strand = strands_[slot];
        const std::span<const Vec3> points = blends ? solver_.points(strand.id) : std::span<const Vec3>();
        strand.previous_points.assign(points.begin(), points.end());
        if (fed) core().feeds().note_move(strand.name.cable);
        find_pins(strand);
        coupling_.follow_bodies(strand, seconds);
    }
    core().check(solver_.step(seconds));
    activate_woken();

    std::erase_if(busy_, [&](std::uint32_t slot) {
        Strand& strand = strands_[slot];
        if (may_rest(strand)) rest(strand);
        return !strand.busy;
    });
    if (!core().decides()) return;
    overloads_.assign(solver_.overloads().begin(), solver_.overloads().end());
    for (const CableOverload& overload : overloads_) {
        coupling_.refund_overload(strands_[overload.cable.index], seconds);
        const CableStrand name = strands_[overload.cable.index].name;  // A cut moves the strands.
        core().check(cut_and_record(name, overload.fraction), name.cable);
    }
}

bool CableSystem::list_loads(bool only_awake, std::vector<Load>& loads) const {
    bool any = false;
    const auto add = [&](const Strand& strand) {
        if (!strand.id || !strand.pulls || (only_awake && !solver_.awake(strand.id))) return;
        any = true;
        for (const CableContact& contact : solver_.contacts(strand.id)) {
            loads.push_back({{{body_with_tag(contact.body)}, {}, contact.point, contact.force}});
            loads.back().is_pull = true;
        }
    };
    if (only_awake) {
        for (const std::uint32_t slot : busy_) add(strands_[slot]);
    } else {
        std::ranges::for_each(strands_, add);
    }
    return any;
}

}  // namespace sunder

#include "world/loads/loads.h"

#include "core/sort_unique.h"
#include "physics/surroundings.h"
#include "world/cables/cable_system.h"
#include "world/destructibles/destructible_system.h"
#include "world/panes/pane_system.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr std::uint64_t bodies_weighed_a_step = 4;  ///< On average, in one heap.

LoadBearer* bearer_of(const WorldCore& core, ObjectKind kind) {
    if (kind == ObjectKind::destructible) return &core.system<DestructibleSystem>(kind);
    return kind == ObjectKind::pane ? &core.system<PaneSystem>(kind) : nullptr;
}

template <class First, class Second>
void transfer_pairs(Archive& archive, Vector<std::pair<First, Second>>& pairs) {
    pairs.resize(archive.count(pairs.size(), sizeof(First) + sizeof(Second)));
    for (auto& [first, second] : pairs) archive(first, second);
    archive.require(std::ranges::is_sorted(pairs));
}

}  // namespace

Loads::Target Loads::target_of(BodyId body) const {
    if (!core_.physics().contains(body)) return {};
    const ObjectId object = owner_of(body, *core_.physics().tag(body));
    return {core_.contains(object) ? bearer_of(core_, object.kind) : nullptr, object};
}

void Loads::mark(BodyId body) {
    const auto place = std::ranges::lower_bound(stale_, body);
    if (!core_.decides() || (place != stale_.end() && *place == body)) return;
    if (target_of(body).bearer != nullptr) stale_.insert(place, body);
}

bool Loads::has_work() const {
    const auto has_objects = [&](ObjectKind kind) { return bearer_of(core_, kind)->has_objects(); };
    return core_.decides() && (has_objects(ObjectKind::destructible) || has_objects(ObjectKind::pane));
}

void Loads::before_contacts() {
    if (has_work()) press_with_dynamic_bodies(false);
}

void Loads::after_step() {
    if (!has_work()) return;
    const StepReport& report = core_.physics().report();
    foreign_.clear();
    press_with_dynamic_bodies(true);
    press_with_kinematic_bodies();
    if (std::exchange(damaged_, false)) core_.after_damage();

    stirred_ = stirred_ || !report.moved.empty() || !disturbed_places(core_.physics()).empty();
    if (core_.step_count() % core_.def().settings.steps_between_weighings != 0 && report.fell_asleep.empty()) return;
    mark_what_has_changed();
    if (stale_.empty()) return;

    core_.system<CableSystem>(ObjectKind::cable).list_loads(false, foreign_);
    std::erase_if(waits_, [&](const auto& wait) { return wait.second <= core_.step_count(); });
    loaded_.clear();
    std::erase_if(stale_, [&](BodyId body) {
        if (std::ranges::binary_search(waits_, body, {}, &std::pair<BodyId, std::uint64_t>::first)) return false;
        loaded_.emplace_back(body, BodyId());
        return true;
    });
    for (const auto& [body, none] : loaded_) weigh(body);
    sort_unique(loaders_);
    std::ranges::sort(waits_);
    core_.after_damage();
}

void Loads::mark_what_has_changed() {
    const Physics& physics = core_.physics();
    loads_.clear();
    const bool cables_move = core_.system<CableSystem>(ObjectKind::cable).list_loads(true, loads_);
    if (!std::exchange(stirred_, false) && !cables_move && core_.def().physics.host == nullptr) return;
    loaded_.clear();
    list_loaded(physics, loaded_);
    for (const auto& [body, from] : loaded_) mark(body);
    for (const Load& load : loads_) mark(load.on.body);
    for (const Load& load : foreign_) mark(load.on.body);

    std::erase_if(loaders_, [&](const BodyPair& pair) { return !physics.contains(pair.first); });
    std::erase_if(pulls_, [&](const auto& pull) { return !physics.contains(pull.first); });
    for (const auto& [body, from] : loaders_) {
        const bool astir = from ? !physics.contains(from) || physics.state(from)->awake ||
                                      std::ranges::binary_search(physics.report().moved, from)
                                : cables_move;
        if (astir) mark(body);
    }
}

void Loads::weigh(BodyId body) {
    std::erase_if(loaders_, [&](const BodyPair& pair) { return pair.first == body; });
    const Target target = target_of(body);
    const auto query = target.bearer != nullptr ? target.bearer->load_query(target.object, body) : std::nullopt;
    loads_.clear();
    if (!query) return leave_out_jerks(body);
    std::ranges::copy_if(foreign_, std::back_inserter(loads_), [&](const Load& load) { return load.on.body == body; });
    const std::uint64_t examined = find_loads(core_.physics(), *query, loads_);
    leave_out_jerks(body);

    std::uint64_t sources = 0;
    for (std::size_t i = 0; i < loads_.size(); ++i) {
        if (i > 0 && loads_[i].from == loads_[i - 1].from) continue;
        loaders_.emplace_back(body, loads_[i].from);
        ++sources;
    }
    // A heap takes long to weigh, and changes slowly.
    const std::uint64_t wait = std::max(sources, examined / bodies_weighed_a_step);
    if (wait > core_.def().settings.steps_between_weighings) waits_.emplace_back(body, core_.step_count() + wait);
    target.bearer->on_loads(target.object, body, loads_);
}

/// The force of a joint or a cable is that of one step, and may be a jerk that is over in the next. So a rise counts
/// only once it has been found twice. All loads are scaled alike, which keeps a loose body in balance.
void Loads::leave_out_jerks(BodyId body) {
    float total = 0;
    float pull = 0;
    for (const Load& load : loads_) {
        total += glm::length(load.force);
        if (load.is_pull) pull += glm::length(load.force);
    }
    auto place = std::ranges::lower_bound(pulls_, body, {}, &std::pair<BodyId, float>::first);
    float before = 0;
    if (place != pulls_.end() && place->first == body) {
        before = place->second;
        place = pulls_.erase(place);
    }
    if (pull > 0) pulls_.emplace(place, body, pull);
    if (!(pull > before * (1 + core_.def().settings.same_load_share))) return;
    const float lasting = 1 - (pull - before) / total;
    for (Load& load : loads_) {
        load.force *= lasting;
        load.torque *= lasting;
    }
    mark(body);
}

void Loads::clear() {
    pulls_.clear();
    stale_.clear();
    loaders_.clear();
    waits_.clear();
    stirred_ = false;
}

void Loads::transfer(Archive& archive) {
    archive(stale_, stirred_);
    archive.require(std::ranges::is_sorted(stale_));
    transfer_pairs(archive, loaders_);
    transfer_pairs(archive, waits_);
    transfer_pairs(archive, pulls_);
}

}  // namespace sunder

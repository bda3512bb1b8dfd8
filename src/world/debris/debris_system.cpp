#include "world/debris/debris_system.h"

#include "core/errors.h"
#include "core/saturate.h"
#include "physics/surroundings.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder {
namespace {

Status validate(const DebrisBudget& budget) {
    if (budget.focus && !is_finite(*budget.focus)) return invalid("the focus of the debris budget is not finite");
    return require_not_negative("the time that debris takes to fade", budget.fade_seconds);
}

}  // namespace

Debris& World::debris() {
    return DebrisSystem::of(*core_).calls();
}

const Debris& World::debris() const {
    return DebrisSystem::of(*core_).calls();
}

const DebrisBudget& Debris::budget() const {
    return system_.budget_;
}

Status Debris::set_budget(const DebrisBudget& budget) {
    SUNDER_TRY(validate(budget));
    system_.budget_ = budget;
    return {};
}

DebrisCounts Debris::counts() const {
    const auto frozen = std::ranges::count_if(system_.entries_, [&](const DebrisSystem::Entry& entry) {
        return is_frozen(system_.core().physics(), entry.body);
    });
    return {system_.total_, system_.awake_count_, static_cast<std::uint32_t>(frozen),
            static_cast<std::uint32_t>(system_.fading_.size())};
}

float Debris::scale_of(BodyId body) const {
    const auto* entry = std::as_const(system_).find(body);
    if (entry == nullptr || entry->faded == 0) return 1;
    const float seconds = system_.core().step_seconds();
    const float in_last_step = seconds / std::max(system_.budget_.fade_seconds, seconds);
    return std::min(1 - entry->faded + (1 - system_.core().blend()) * in_last_step, 1.0F);
}

const DebrisSystem::Entry* DebrisSystem::find(BodyId body) const {
    return body && body.index < entries_.size() && entries_[body.index].body == body ? &entries_[body.index] : nullptr;
}

DebrisSystem::Entry* DebrisSystem::find(BodyId body) {
    return const_cast<Entry*>(std::as_const(*this).find(body));
}

void DebrisSystem::track(BodyId body, float size, bool cosmetic) {
    if (body.index >= entries_.size()) entries_.resize(body.index + 1);
    Entry& entry = entries_[body.index];
    if (entry.body != body) {
        forget(entry.body);
        entry.body = body;
        ++total_;
        ++awake_count_;
    }
    entry.size = size;
    entry.cosmetic = cosmetic;
}

void DebrisSystem::forget(BodyId body) {
    Entry* entry = find(body);
    if (entry == nullptr) return;
    if (entry->fading) std::erase(fading_, body);
    if (!entry->fading) awake_count_ = std::min(awake_count_, --total_);
    *entry = {};
}

void DebrisSystem::fade(BodyId body) {
    if (find(body) != nullptr && !is_fading(body)) start_fading(*find(body));
}

bool DebrisSystem::is_fading(BodyId body) const {
    return find(body) != nullptr && find(body)->fading;
}

void DebrisSystem::ignore_collision(BodyId debris, BodyId wall, float seconds) {
    Physics& physics = core().physics();
    if (seconds == 0 || !physics.contains(wall) || !core().check(physics.set_excluded(debris, wall))) return;
    if (seconds == infinity) return;
    const auto steps = saturate_to_int<std::uint64_t>(std::ceil(seconds / core().step_seconds()));
    passages_.push_back({debris, wall, core().step_count() + steps});
}

void DebrisSystem::end_passages() {
    Physics& physics = core().physics();
    std::erase_if(passages_, [&](const IgnoredPair& passage) {
        const bool over = passage.last_step <= core().step_count();
        if (over && physics.contains(passage.debris) && physics.contains(passage.wall)) {
            core().check(physics.set_excluded(passage.debris, passage.wall, false));
        }
        return over;
    });
}

void DebrisSystem::after_step(float seconds) {
    end_passages();
    end_flights(seconds);
    if (total_ == 0 && fading_.empty()) return;
    list_awake();
    if (total_ > budget_.max_total) keep_total_limit();
    if (awake_count_ > budget_.max_awake) keep_awake_limit();
    fade_on(seconds);
}

void DebrisSystem::hash(Hasher& hasher) const {
    hasher.add(total_, awake_count_);
}

void DebrisSystem::transfer_passages(Archive& archive) {
    passages_.resize(archive.count(passages_.size(), sizeof(IgnoredPair)));
    for (IgnoredPair& passage : passages_) archive(passage.debris, passage.wall, passage.last_step);
}

/// Frozen debris was static then.
void DebrisSystem::read_version_1(Archive& archive, Entry& entry) {
    enum class Stage : std::uint8_t { loose, frozen, fading } stage{};
    std::uint32_t calm_steps = 0;
    BodyId base;
    archive(entry.size, entry.faded, calm_steps, base, stage, entry.cosmetic);
    entry.fading = stage == Stage::fading;
    Physics& physics = core().physics();
    if (stage == Stage::frozen && archive.require(archive.ok() && physics.set_motion(entry.body, Motion::dynamic))) {
        freeze(physics, entry.body);
    }
}

void DebrisSystem::transfer(Archive& archive) {
    const bool version_1 = archive.version() == 1;
    archive(budget_.max_awake, budget_.max_total, budget_.crowd, budget_.fade_seconds, budget_.focus, fading_,
            awake_count_);
    entries_.resize(archive.count(entries_.size(), sizeof(BodyId)));
    for (Entry& entry : entries_) {
        if (archive.reading()) entry = {};
        archive(entry.body);
        if (entry.body && version_1) read_version_1(archive, entry);
        if (entry.body && !version_1) archive(entry.size, entry.faded, entry.fading, entry.cosmetic);
    }
    if (!version_1) transfer_passages(archive);
    version_1 ? flights_.clear() : transfer_flights(archive);
    if (!archive.reading()) return;

    total_ = 0;
    std::size_t fading = 0;
    for (const Entry& entry : entries_) {
        if (!entry.body) continue;
        archive.require(find(entry.body) == &entry && core().physics().contains(entry.body));
        fading += entry.fading ? 1 : 0;
        total_ += entry.fading ? 0 : 1;
    }
    archive.require(validate(budget_) && fading == fading_.size() &&
                    std::ranges::all_of(fading_, [&](BodyId body) { return is_fading(body); }));
}

}  // namespace sunder

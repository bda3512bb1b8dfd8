// Keeps debris within the DebrisBudget.
#include "physics/surroundings.h"
#include "world/debris/debris_system.h"

#include <algorithm>

namespace sunder {

float DebrisSystem::crowding() const {
    return static_cast<float>(awake_count_) / static_cast<float>(std::max(budget_.crowd, 1U));
}

CollisionProfile DebrisSystem::within_budget(const CollisionProfile& wanted, std::size_t count) const {
    const bool crowded = wanted.channel == Channel::debris && awake_count_ + count > budget_.crowd;
    return crowded ? wanted.with(Channel::debris, Response::ignore) : wanted;
}

/// Counts the debris that is awake, and lists those of it that this world may freeze or fade.
void DebrisSystem::list_awake() {
    core().physics().list_awake(awake_);
    std::erase_if(awake_, [&](BodyId body) { return find(body) == nullptr || find(body)->fading; });
    awake_count_ = static_cast<std::uint32_t>(awake_.size());
    if (!core().decides()) std::erase_if(awake_, [&](BodyId body) { return !find(body)->cosmetic; });
}

std::vector<BodyId> DebrisSystem::least_important_first(std::span<const BodyId> bodies) const {
    std::vector<std::pair<float, BodyId>> ranked;
    for (const BodyId body : bodies) {
        const auto state = core().physics().state(body);
        const float distance = budget_.focus && state ? glm::distance(state->center, *budget_.focus) : 0;
        ranked.emplace_back(find(body)->size / (1 + distance), body);
    }
    std::ranges::sort(ranked);
    std::vector<BodyId> order;
    order.reserve(ranked.size());
    for (const auto& [importance, body] : ranked) order.push_back(body);
    return order;
}

void DebrisSystem::keep_total_limit() {
    std::vector<BodyId> bodies;
    for (const Entry& entry : entries_) {
        if (entry.body && !core().physics().contains(entry.body)) forget(entry.body);
        if (entry.body && !entry.fading && (core().decides() || entry.cosmetic)) {
            bodies.push_back(entry.body);
        }
    }
    for (const BodyId body : least_important_first(bodies)) {
        if (total_ > budget_.max_total) start_fading(*find(body));
    }
}

void DebrisSystem::keep_awake_limit() {
    list_awake();
    Physics& physics = core().physics();
    const std::vector<BodyId> order = least_important_first(awake_);
    const float pull = glm::length(physics.gravity()) * core().step_seconds();
    for (const BodyId body : order) {
        // A lump that moves less than gravity alone would move it lies on something, and will not be left hanging.
        const BodyState now = *physics.state(body);
        const float moved = glm::distance(now.pose.position, physics.interpolated_pose(body, 0)->position);
        const bool lying = moved < 0.9F * pull * core().step_seconds() && glm::length(now.velocity) < pull;
        if (awake_count_ <= budget_.max_awake || !lying || !freeze(physics, body)) continue;
        --awake_count_;
        const BodyTag tag = *physics.tag(body);
        core().emit({.type = EventType::frozen,
                     .object = owner_of(body, tag),
                     .part = tag.part,
                     .body = body,
                     .point = now.center,
                     .size = find(body)->size,
                     .bounds = *physics.bounds(body)});
    }
    for (const BodyId body : order) {
        if (awake_count_ > budget_.max_awake && !is_frozen(physics, body)) start_fading(*find(body));
    }
}

void DebrisSystem::start_fading(Entry& entry) {
    Physics& physics = core().physics();
    const bool awake = physics.state(entry.body)->awake;
    if (!awake) core().check(physics.set_motion(entry.body, Motion::fixed));
    core().check(physics.set_collision(entry.body, profiles::no_collision));
    awake_count_ -= awake && awake_count_ > 0 ? 1 : 0;
    --total_;
    entry.fading = true;
    fading_.push_back(entry.body);
}

void DebrisSystem::fade_on(float seconds) {
    std::vector<BodyId> gone;
    std::erase_if(fading_, [&](BodyId body) {
        float& faded = find(body)->faded;
        faded += seconds / std::max(budget_.fade_seconds, seconds);
        if (faded >= 1) gone.push_back(body);
        return faded >= 1;
    });
    for (const BodyId body : gone) {
        *find(body) = {};
        const auto tag = core().physics().tag(body);
        const ObjectId owner = tag ? owner_of(body, *tag) : ObjectId();
        if (core().contains(owner)) core().find_system(owner.kind)->discard(owner, body);
    }
}

}  // namespace sunder

#include "world/debris/debris_part.h"

#include "core/errors.h"
#include "physics/surroundings.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

constexpr float calm_speed = 0.4F;  // m/s, in a crowd of just the budget's size.
/// In this time a lump that is falling freely gains more speed than any calm one has.
constexpr float calm_seconds = 0.2F;
constexpr float most_calm_speed = 0.9F;
/// A lump that is calm for this long is taken to be held, though nothing static lies under its centre.
constexpr float wedged_seconds = 0.8F;
constexpr float trembling_speed = 0.12F;  // m/s.
constexpr float trembling_seconds = 1.5F;
constexpr std::uint64_t steps_between_bedtimes = 30;
/// Larger lumps are never frozen for being calm: a building is slow when it starts to topple.
constexpr float largest_calm_size = 3;

Status validate(const DebrisBudget& budget) {
    if (budget.focus && !is_finite(*budget.focus)) return invalid("the focus of the debris budget is not finite");
    return require_not_negative("the time that debris takes to fade", budget.fade_seconds);
}

}  // namespace

Debris& World::debris() {
    return DebrisPart::of(*core_).calls();
}

const Debris& World::debris() const {
    return DebrisPart::of(*core_).calls();
}

const DebrisBudget& Debris::budget() const {
    return part_.budget_;
}

Status Debris::set_budget(const DebrisBudget& budget) {
    SUNDER_TRY(validate(budget));
    part_.budget_ = budget;
    return {};
}

DebrisCounts Debris::counts() const {
    DebrisCounts counts = part_.counts_;
    counts.fading = static_cast<std::uint32_t>(part_.fading_.size());
    return counts;
}

float Debris::scale_of(BodyId body) const {
    const auto* entry = std::as_const(part_).find(body);
    if (entry == nullptr || entry->faded == 0) return 1;
    const float seconds = part_.core().step_seconds();
    const float in_last_step = seconds / std::max(part_.budget_.fade_seconds, seconds);
    return std::min(1 - entry->faded + (1 - part_.core().blend()) * in_last_step, 1.0F);
}

const DebrisPart::Entry* DebrisPart::find(BodyId body) const {
    return body && body.index < entries_.size() && entries_[body.index].body == body ? &entries_[body.index] : nullptr;
}

DebrisPart::Entry* DebrisPart::find(BodyId body) {
    return const_cast<Entry*>(std::as_const(*this).find(body));
}

void DebrisPart::track(BodyId body, float size, bool cosmetic) {
    if (body.index >= entries_.size()) entries_.resize(body.index + 1);
    Entry& entry = entries_[body.index];
    if (entry.body != body) {
        forget(entry.body);
        entry.body = body;
        ++counts_.total;
    }
    entry.size = size;
    entry.cosmetic = cosmetic;
    entry.calm_steps = 0;
}

void DebrisPart::forget(BodyId body) {
    Entry* entry = find(body);
    if (entry == nullptr) return;
    if (entry->stage == Stage::fading) {
        std::erase(fading_, body);
    } else {
        --counts_.total;
        counts_.frozen -= entry->stage == Stage::frozen ? 1 : 0;
    }
    *entry = {};
}

void DebrisPart::fade(BodyId body) {
    if (find(body) != nullptr && !is_fading(body)) start_fading(*find(body));
}

bool DebrisPart::is_frozen(BodyId body) const {
    return find(body) != nullptr && find(body)->stage == Stage::frozen;
}

bool DebrisPart::is_fading(BodyId body) const {
    return find(body) != nullptr && find(body)->stage == Stage::fading;
}

float DebrisPart::crowding() const {
    return static_cast<float>(counts_.awake) / static_cast<float>(std::max(budget_.crowd, 1U));
}

void DebrisPart::thaw(BodyId body) {
    if (is_frozen(body)) thaw_upward({body});
}

void DebrisPart::thaw(const Aabb& box) {
    if (counts_.frozen == 0) return;
    std::vector<BodyId> bodies;
    core().physics().bodies_in(box, bodies);
    thaw_upward(std::move(bodies));
}

/// What is frozen on top of them goes too, or it would be left hanging.
void DebrisPart::thaw_upward(std::vector<BodyId> bodies) {
    Physics& physics = core().physics();
    std::vector<BodyId> near;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const BodyId body = bodies[i];
        if (!is_frozen(body) || !physics.set_motion(body, Motion::dynamic)) continue;
        find(body)->stage = Stage::loose;
        find(body)->calm_steps = 0;
        --counts_.frozen;
        physics.bodies_in(*physics.bounds(body), near);
        for (const BodyId other : near) {
            if (is_frozen(other) && (find(other)->base == body || !find(other)->base)) bodies.push_back(other);
        }
    }
}

void DebrisPart::after_step(float seconds) {
    if (counts_.total == 0 && fading_.empty()) {
        counts_.awake = 0;
        return;
    }
    list_awake();
    still_the_calm();
    if (counts_.total > budget_.max_total) keep_total_limit();
    if (counts_.awake > budget_.max_awake) keep_awake_limit();
    fade_on(seconds);
}

/// Counts the loose debris that is awake, and lists those of it that this world may freeze or fade.
void DebrisPart::list_awake() {
    core().physics().list_awake(awake_);
    std::erase_if(awake_, [&](BodyId body) { return find(body) == nullptr || find(body)->stage != Stage::loose; });
    counts_.awake = static_cast<std::uint32_t>(awake_.size());
    if (!core().decides()) std::erase_if(awake_, [&](BodyId body) { return !find(body)->cosmetic; });
}

float DebrisPart::speed_of(const Entry& entry) const {
    const BodyState state = *core().physics().state(entry.body);
    return glm::length(state.velocity) + glm::length(state.angular_velocity) * entry.size / 2;
}

/// The body under the centre of a lump, or null.
BodyId DebrisPart::base_of(const Entry& entry) const {
    const Physics& physics = core().physics();
    const Vec3 down = normalize_or(physics.gravity(), Vec3(0, -1, 0));
    const Aabb box = *physics.bounds(entry.body);
    const Vec3 center = physics.state(entry.body)->center;
    const float to_bottom = glm::dot(down, box.center() - center) + glm::dot(glm::abs(down), box.size()) / 2;
    const QueryFilter filter{.channel = Channel::debris, .simulated = true, .ignored = std::span(&entry.body, 1)};
    const std::optional<Hit> below = physics.cast_ray({center, down, to_bottom + entry.size / 2}, filter);
    return below ? below->body : BodyId{};
}

/// A lump that froze on something that moves would be left in the air.
bool DebrisPart::may_freeze(const Entry& entry, float calm_for) const {
    if (entry.base && core().physics().state(entry.base)->motion == Motion::fixed) return true;
    const Entry* base = find(entry.base);
    return calm_for >= wedged_seconds && (!entry.base || (base != nullptr && base->size < largest_calm_size));
}

// In a crowd, calm lumps freeze from the ground up. Otherwise those that only tremble, as under a great weight, are
// put to sleep.
void DebrisPart::still_the_calm() {
    const bool crowded = counts_.awake > budget_.crowd;
    const float limit = crowded ? std::min(calm_speed * crowding(), most_calm_speed) : trembling_speed;
    for (const BodyId body : awake_) {
        Entry& entry = *find(body);
        entry.calm_steps = speed_of(entry) < limit ? entry.calm_steps + 1 : 0;
        const float calm_for = static_cast<float>(entry.calm_steps) * core().step_seconds();
        if (crowded && calm_for >= calm_seconds && entry.size < largest_calm_size && entry.calm_steps % 3 == 0) {
            entry.base = base_of(entry);
            if (may_freeze(entry, calm_for)) freeze(entry);
        }
    }
    if (!crowded && core().step_count() % steps_between_bedtimes == 0) put_the_trembling_to_sleep();
}

// A heap sleeps whole or not at all. A body that stayed awake would wake it at once, with its contacts' forces
// forgotten, and the jolt of that would keep both from ever resting.
void DebrisPart::put_the_trembling_to_sleep() {
    Physics& physics = core().physics();
    physics.list_awake(all_awake_);
    stirring_islands_.clear();
    for (const BodyId body : all_awake_) {
        const Entry* entry = find(body);
        const bool is_calm = entry != nullptr && std::ranges::binary_search(awake_, body) &&
                             static_cast<float>(entry->calm_steps) * core().step_seconds() >= trembling_seconds;
        if (!is_calm) stirring_islands_.push_back(island_of(physics, body));
    }
    std::ranges::sort(stirring_islands_);
    for (const BodyId body : awake_) {
        if (!std::ranges::binary_search(stirring_islands_, island_of(physics, body))) (void)physics.put_to_sleep(body);
    }
}

std::vector<BodyId> DebrisPart::least_important_first(std::span<const BodyId> bodies) const {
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

void DebrisPart::keep_total_limit() {
    std::vector<BodyId> bodies;
    for (const Entry& entry : entries_) {
        if (entry.body && !core().physics().contains(entry.body)) forget(entry.body);
        if (entry.body && entry.stage != Stage::fading && (core().decides() || entry.cosmetic)) {
            bodies.push_back(entry.body);
        }
    }
    for (const BodyId body : least_important_first(bodies)) {
        if (counts_.total > budget_.max_total) start_fading(*find(body));
    }
}

void DebrisPart::keep_awake_limit() {
    list_awake();
    const std::vector<BodyId> order = least_important_first(awake_);
    const float pull = glm::length(core().physics().gravity()) * core().step_seconds();
    for (const BodyId body : order) {
        // A lump that gains less speed than gravity gives it lies on something, and will not be left hanging.
        Entry& entry = *find(body);
        const Pose now = *core().physics().pose(body);
        const Pose before = *core().physics().interpolated_pose(body, 0);
        const bool lying = glm::distance(now.position, before.position) < 0.9F * pull * core().step_seconds();
        if (counts_.awake <= budget_.max_awake || !lying) continue;
        entry.base = base_of(entry);
        freeze(entry);
    }
    for (const BodyId body : order) {
        if (counts_.awake > budget_.max_awake && find(body)->stage == Stage::loose) start_fading(*find(body));
    }
}

void DebrisPart::freeze(Entry& entry) {
    Physics& physics = core().physics();
    const BodyTag tag = *physics.tag(entry.body);
    const Vec3 center = physics.state(entry.body)->center;
    (void)physics.set_motion(entry.body, Motion::fixed);
    entry.stage = Stage::frozen;
    ++counts_.frozen;
    --counts_.awake;
    core().emit({.type = EventType::frozen,
                 .object = owner_of(entry.body, tag),
                 .part = tag.part,
                 .body = entry.body,
                 .point = center,
                 .size = entry.size,
                 .bounds = *physics.bounds(entry.body)});
}

void DebrisPart::start_fading(Entry& entry) {
    Physics& physics = core().physics();
    const bool awake = physics.state(entry.body)->awake;
    if (!awake) {
        (void)physics.set_motion(entry.body, Motion::fixed);
        physics.wake(*physics.bounds(entry.body));
    }
    (void)physics.set_collision(entry.body, profiles::no_collision);
    counts_.awake -= awake && counts_.awake > 0 ? 1 : 0;
    counts_.frozen -= entry.stage == Stage::frozen ? 1 : 0;
    --counts_.total;
    entry.stage = Stage::fading;
    fading_.push_back(entry.body);
}

void DebrisPart::fade_on(float seconds) {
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
        if (core().contains(owner)) core().find_part(owner.kind)->discard(owner, body);
    }
}

void DebrisPart::hash(Hasher& hasher) const {
    hasher.add(counts_);
}

void DebrisPart::transfer(Archive& archive) {
    archive(budget_.max_awake, budget_.max_total, budget_.crowd, budget_.fade_seconds, budget_.focus, fading_,
            counts_.awake);
    entries_.resize(archive.count(entries_.size(), sizeof(BodyId)));
    for (Entry& entry : entries_) {
        if (archive.reading()) entry = {};
        archive(entry.body);
        if (entry.body) archive(entry.size, entry.faded, entry.calm_steps, entry.base, entry.stage, entry.cosmetic);
    }
    if (!archive.reading()) return;

    counts_ = {.awake = counts_.awake};
    std::size_t fading = 0;
    for (const Entry& entry : entries_) {
        if (!entry.body) continue;
        archive.require(find(entry.body) == &entry && entry.stage <= Stage::fading &&
                        core().physics().contains(entry.body));
        fading += entry.stage == Stage::fading ? 1 : 0;
        counts_.total += entry.stage != Stage::fading ? 1 : 0;
        counts_.frozen += entry.stage == Stage::frozen ? 1 : 0;
    }
    archive.require(validate(budget_) && fading == fading_.size() &&
                    std::ranges::all_of(fading_, [&](BodyId body) { return is_fading(body); }));
}

}  // namespace sunder

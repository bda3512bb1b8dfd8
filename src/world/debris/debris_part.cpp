#include "world/debris/debris_part.h"

#include "core/errors.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

constexpr float calm_speed = 0.4F;  // m/s, in a crowd of just the budget's size.
/// In this time a lump that is falling freely gains more speed than any calm one has.
constexpr float calm_seconds = 0.2F;
constexpr float most_calm_speed = 0.9F;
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
    return entry != nullptr ? 1 - entry->faded : 1;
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
    if (!is_frozen(body)) return;
    find(body)->stage = Stage::loose;
    find(body)->calm_steps = 0;
    --counts_.frozen;
    (void)core().physics().set_motion(body, Motion::dynamic);
    (void)core().physics().wake(body);
}

void DebrisPart::thaw(const Aabb& box) {
    if (counts_.frozen == 0) return;
    std::vector<BodyId> bodies;
    core().physics().bodies_in(box, bodies);
    for (const BodyId body : bodies) thaw(body);
}

void DebrisPart::after_step(float seconds) {
    if (counts_.total == 0 && fading_.empty()) {
        counts_.awake = 0;
        return;
    }
    list_awake();
    if (counts_.awake > budget_.crowd) freeze_the_calm();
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

void DebrisPart::freeze_the_calm() {
    const float limit = std::min(calm_speed * crowding(), most_calm_speed);
    for (const BodyId body : awake_) {
        Entry& entry = *find(body);
        entry.calm_steps = entry.size < largest_calm_size && speed_of(entry) < limit ? entry.calm_steps + 1 : 0;
        if (static_cast<float>(entry.calm_steps) * core().step_seconds() >= calm_seconds) freeze(entry);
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
        if (counts_.awake > budget_.max_awake && lying) freeze(entry);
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
        if (entry.body) archive(entry.size, entry.faded, entry.calm_steps, entry.stage, entry.cosmetic);
    }
    if (!archive.reading()) return;

    counts_ = {.awake = counts_.awake};
    std::size_t fading = 0;
    for (const Entry& entry : entries_) {
        if (!entry.body) continue;
        archive.require(find(entry.body) == &entry && entry.stage <= Stage::fading);
        fading += entry.stage == Stage::fading ? 1 : 0;
        counts_.total += entry.stage != Stage::fading ? 1 : 0;
        counts_.frozen += entry.stage == Stage::frozen ? 1 : 0;
    }
    archive.require(validate(budget_) && fading == fading_.size() &&
                    std::ranges::all_of(fading_, [&](BodyId body) { return is_fading(body); }));
}

}  // namespace sunder

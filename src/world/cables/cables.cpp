// The calls that a game makes.
#include "cable/checks.h"
#include "core/errors.h"
#include "core/float_mode.h"
#include "sunder/asset/wreck.h"
#include "world/cables/cable_system.h"

#include <algorithm>

namespace sunder {

Cables& World::cables() {
    return core_->system<CableSystem>(ObjectKind::cable).calls();
}

const Cables& World::cables() const {
    return core_->system<CableSystem>(ObjectKind::cable).calls();
}

Result<CableId> World::add(const CableDef& def) {
    return core_->add(core_->system<CableSystem>(ObjectKind::cable), def);
}

Status Cables::attach(CableStrand strand, std::uint32_t point, const Attachment& to) {
    const CableId id = system_.solver_id(strand);
    if (!id) return stale_cable();
    const Result<StrandPin> pin = system_.pin_for(to, system_.strands_[id.index].pulls);
    SUNDER_TRY(pin);
    return system_.add_pin(system_.strands_[id.index], point, *pin);
}

Status Cables::release(CableStrand strand, std::uint32_t point) {
    const CableId id = system_.solver_id(strand);
    return id ? system_.remove_pin(system_.strands_[id.index], point) : stale_cable();
}

Status Cables::reel(CableStrand strand, float length, float speed) {
    const CableId id = system_.solver_id(strand);
    SUNDER_TRY(system_.solver_.reel(id, length, speed));
    system_.activate(system_.strands_[id.index]);
    return {};
}

Result<CableStrand> Cables::cut(CableStrand strand, float fraction) {
    const KeepSubnormals exact;
    if (!system_.core().decides()) return CableStrand();
    return system_.cut_and_record(strand, fraction);
}

Result<std::uint32_t> Cables::slice(CableId cable, const Blade& blade, float speed) {
    const KeepSubnormals exact;
    if (!system_.contains(cable)) return stale_cable();
    SUNDER_TRY(validate(blade));
    SUNDER_TRY(require_between("the speed at which a blade parts a cable", speed, 0, 1000));
    return system_.slice(cable, blade, speed);
}

Status Cables::set_properties(CableStrand strand, const CableProperties& properties) {
    const CableId id = system_.solver_id(strand);
    SUNDER_TRY(system_.solver_.set_properties(id, properties));
    system_.activate(system_.strands_[id.index]);
    return {};
}

Status Cables::set_paused(CableId cable, bool paused) {
    if (!system_.contains(cable)) return stale_cable();
    for (const CableId id : system_.cables_.find(cable)->strands) {
        Strand& strand = system_.strands_[id.index];
        if (std::exchange(strand.paused, paused) == paused) continue;
        SUNDER_TRY(system_.solver_.set_paused(id, paused));
        // It leaves the busy ones after one more step, in which its joints are made if it has none yet.
        system_.activate(strand);
    }
    return {};
}

std::uint32_t Cables::strand_count(CableId cable) const {
    return system_.contains(cable) ? static_cast<std::uint32_t>(system_.cables_.find(cable)->strands.size()) : 0;
}

std::span<const Vec3> Cables::points(CableStrand strand) const {
    return system_.solver_.points(system_.solver_id(strand));
}

Status Cables::interpolated_points(CableStrand strand, std::vector<Vec3>& points) const {
    const CableId id = system_.solver_id(strand);
    if (!id) return stale_cable();
    const std::span<const Vec3> now = system_.solver_.points(id);
    const std::vector<Vec3>& before = system_.strands_[id.index].previous_points;
    points.assign(now.begin(), now.end());
    if (before.size() != now.size() || system_.core().blend() == 1) return {};
    for (std::size_t i = 0; i < now.size(); ++i) points[i] = glm::mix(before[i], now[i], system_.core().blend());
    return {};
}

std::span<const float> Cables::distances(CableStrand strand) const {
    return system_.solver_.distances(system_.solver_id(strand));
}

Result<float> Cables::fraction_near(CableStrand strand, const Vec3& place) const {
    const std::span<const Vec3> at = points(strand);
    const std::span<const float> along = distances(strand);
    if (at.empty()) return stale_cable();
    SUNDER_TRY(require_in_range("the place near a cable", place));
    float least = infinity;
    float distance = 0;
    for (std::size_t i = 1; i < at.size(); ++i) {
        const Vec3 edge = at[i] - at[i - 1];
        const float share =
            std::clamp(glm::dot(place - at[i - 1], edge) / std::max(length_squared(edge), 1e-20F), 0.0F, 1.0F);
        const float squared = length_squared(at[i - 1] + share * edge - place);
        if (squared >= least) continue;
        least = squared;
        distance = glm::mix(along[i - 1], along[i], share);
    }
    return std::clamp((distance - along.front()) / (along.back() - along.front()), 1e-4F, 1 - 1e-4F);
}

Result<float> Cables::tension(CableStrand strand, std::optional<float> fraction) const {
    return system_.solver_.tension(system_.solver_id(strand), fraction);
}

Result<float> Cables::length(CableStrand strand) const {
    return system_.solver_.length(system_.solver_id(strand));
}

Result<CableProperties> Cables::properties(CableStrand strand) const {
    return system_.solver_.properties(system_.solver_id(strand));
}

bool Cables::awake(CableStrand strand) const {
    return system_.solver_.awake(system_.solver_id(strand));
}

}  // namespace sunder

#include "sunder/cable/solver.h"

#include "cable/checks.h"
#include "cable/layout.h"
#include "cable/obstacles.h"
#include "cable/state.h"
#include "core/errors.h"
#include "core/saturate.h"

#include <algorithm>
#include <utility>

namespace sunder {
namespace {

template <class T>
std::span<const T> list_of(const Cable* cable, std::vector<T> Cable::* list) {
    return cable != nullptr ? std::span<const T>(cable->*list) : std::span<const T>();
}

double tension_at(const Cable& cable, double fraction) {
    const auto [index, share] = place_at(cable, fraction);
    const CableSpan& span = cable.spans[index];
    const auto segment = saturate_to_int<std::uint32_t>(share * span.segments(), 0, span.segments() - 1);
    return span.nodes[segment].tension + span.strain_tension;
}

}  // namespace

CableSolver::CableSolver(std::unique_ptr<Data> data) : data_(std::move(data)) {}
CableSolver::CableSolver(CableSolver&&) noexcept = default;
CableSolver& CableSolver::operator=(CableSolver&&) noexcept = default;
CableSolver::~CableSolver() = default;

Result<CableSolver> CableSolver::create(const CableSolverDef& def) {
    SUNDER_TRY(require_in_range("gravity", def.gravity));
    auto data = std::make_unique<Data>();
    data->def = def;
    return CableSolver(std::move(data));
}

Result<CableId> CableSolver::add(const CableLayout& layout, const CableProperties& properties) {
    SUNDER_TRY(validate(layout));
    SUNDER_TRY(validate(properties));
    Cable cable{.properties = properties, .density = double{properties.mass} / layout.length};
    cable.spans.push_back(lay_out(layout, down_for(properties, data_->def.gravity)));
    publish_all(cable);
    const CableId id = data_->cables.add(std::move(cable));
    data_->stir(id);
    return id;
}

Status CableSolver::remove(CableId cable) {
    if (!contains(cable)) return stale_cable();
    data_->wake_pressed(*data_->cables.find(cable));
    data_->cables.remove(cable);
    return {};
}

bool CableSolver::contains(CableId cable) const {
    return data_->cables.find(cable) != nullptr;
}

Status CableSolver::set_colliders(CableId id, std::span<const CableCollider> colliders) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    for (const CableCollider& collider : colliders) SUNDER_TRY(validate(collider));
    cable->colliders.assign(colliders.begin(), colliders.end());
    if (colliders.empty()) return {};
    data_->stir(id);
    std::vector<Obstacle> obstacles;
    for (CableSpan& span : cable->spans) {
        if (!span.fresh) continue;
        find_obstacles(*cable, span, 0, obstacles);
        drape(span, obstacles, cable->radius());
        publish_all(*cable);
    }
    return {};
}

Status CableSolver::set_load(CableId id, std::uint32_t span, float tension) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    if (span >= cable->spans.size()) return invalid("the cable has ", cable->spans.size(), " spans, so no span ", span);
    SUNDER_TRY(require_not_negative("the load on a cable", tension));
    double& load = cable->spans[span].load;
    // A sleeping cable keeps the load that it fell asleep with, so that small changes add up.
    if (cable->asleep && std::abs(tension - load) <= 0.005 * load) return {};
    load = tension;
    return cable->asleep ? wake(id) : Status();
}

Status CableSolver::set_properties(CableId id, const CableProperties& properties) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    SUNDER_TRY(validate(properties));
    if (properties == cable->properties) return {};
    if (properties.mass != cable->properties.mass) cable->density = properties.mass / cable->length();
    cable->properties = properties;
    publish_all(*cable);
    return wake(id);
}

Status CableSolver::set_gravity(const Vec3& gravity) {
    if (gravity == data_->def.gravity) return {};
    SUNDER_TRY(require_in_range("gravity", gravity));
    data_->def.gravity = gravity;
    data_->cables.for_each([&](CableId id, Cable&) { (void)wake(id); });
    return {};
}

Status CableSolver::reel(CableId id, float length, float speed) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    SUNDER_TRY(validate_cable_length(length));
    SUNDER_TRY(require_positive("the speed of a reel", speed));
    const double beyond = cable->length() - cable->spans[0].length;
    if (beyond > 0 && length < beyond + min_cable_length) {
        return invalid("the cable cannot be reeled to a length of ", length, " m: ", beyond,
                       " m of it are past a pin, so release that first");
    }
    cable->reel_to = length - beyond;
    cable->reel_speed = speed;
    publish_state(*cable, 0);
    return wake(id);
}

Status CableSolver::push(CableId id, std::span<const Vec3> velocities) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    if (velocities.size() != cable->points.size()) {
        return invalid("the cable has ", cable->points.size(), " points, so it takes as many velocities");
    }
    for (const Vec3& velocity : velocities) SUNDER_TRY(require_in_range("a push on a cable", velocity));
    for (CableSpan& span : cable->spans) {
        const std::uint32_t last = span.segments() - (span.ends[1].pinned ? 1 : 0);
        for (std::uint32_t i = span.ends[0].pinned ? 1 : 0; i <= last; ++i) {
            span.top_speed = std::max(span.top_speed, glm::length(span.nodes[i].velocity += DVec3(velocities[i])));
        }
        velocities = velocities.subspan(span.segments());
    }
    publish_contacts(*cable);
    return wake(id);
}

Status CableSolver::set_paused(CableId id, bool paused) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    if (std::exchange(cable->paused, paused) == paused || paused) return {};
    for (CableSpan& span : cable->spans) span.ends[0].jumped = span.ends[1].jumped = true;
    return wake(id);
}

Status CableSolver::wake(CableId id) {
    Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    cable->wake();
    data_->stir(id);
    return {};
}

std::span<const Vec3> CableSolver::points(CableId cable) const {
    return list_of(data_->cables.find(cable), &Cable::points);
}

std::span<const float> CableSolver::distances(CableId cable) const {
    return list_of(data_->cables.find(cable), &Cable::distances);
}

std::span<const CableContact> CableSolver::contacts(CableId cable) const {
    return list_of(data_->cables.find(cable), &Cable::contacts);
}

std::span<const CableSpanState> CableSolver::spans(CableId cable) const {
    return list_of(data_->cables.find(cable), &Cable::span_states);
}

std::span<const CableOverload> CableSolver::overloads() const {
    return data_->overloads;
}

Result<float> CableSolver::tension(CableId id, std::optional<float> fraction) const {
    const Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    double tension = 0;
    if (fraction) {
        SUNDER_TRY(require_between("the fraction of a cable", *fraction, 0, 1));
        tension = std::max(tension_at(*cable, *fraction), 0.0);
    } else {
        for (const CableSpan& span : cable->spans) tension = std::max(tension, span.peak_tension + span.strain_tension);
    }
    return static_cast<float>(tension);
}

Result<float> CableSolver::length(CableId id) const {
    const Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    return static_cast<float>(cable->length());
}

Result<CableProperties> CableSolver::properties(CableId id) const {
    const Cable* cable = data_->cables.find(id);
    if (cable == nullptr) return stale_cable();
    return cable->properties;
}

Aabb CableSolver::reach(CableId id, float seconds) const {
    Aabb box;
    const Cable* cable = data_->cables.find(id);
    if (cable == nullptr || !(seconds >= 0)) return box;
    for (const CableSpan& span : cable->spans) box.include(reach_of(span, cable->radius(), std::min(seconds, 0.1F)));
    return box;
}

bool CableSolver::awake(CableId id) const {
    const Cable* cable = data_->cables.find(id);
    return cable != nullptr && !cable->asleep && !cable->paused;
}

}  // namespace sunder

#include "world/cables/coupling.h"

#include "cable/wraps.h"
#include "core/errors.h"
#include "physics/friction.h"
#include "physics/surroundings.h"
#include "world/cables/settings.h"
#include "world/loads/loads.h"

#include <algorithm>

namespace sunder {
namespace {

/// At least the most that a point of a body accelerates for each newton on it.
float inverse_mass_at(const BodyMass& body, const Vec3& local) {
    const Vec3 arm = local - body.center;
    if (arm == Vec3(0)) return 1 / body.mass;
    const DMat3 turning = glm::inverse(DMat3(body.inertia));
    const double trace = turning[0][0] + turning[1][1] + turning[2][2];
    const double spin = trace * length_squared(arm) - glm::dot(DVec3(arm), turning * DVec3(arm));
    return 1 / body.mass + (spin > 0 && spin < 1e12 ? static_cast<float>(spin) : 0);
}

}  // namespace

bool CableCoupling::find(StrandPin& pin, bool pulls) const {
    // Most pins are on the world or a plain body, and need no search.
    BodyId body = pin.to.object.as<BodyId>();
    Vec3 local = pin.to.frame.position;
    if (pin.to.object && !body) {
        const std::optional<AttachmentPlace> place = core_.locate(pin.to);
        if (!place) return false;
        body = place->body;
        local = place->local.position;
    }
    if (!body) {
        pin.drifts = !pin.body && (pin.drifts || local != pin.position);
        pin.body = {};
        pin.position = pin.local = local;
        pin.inverse_mass = 0;
        pin.moving = false;
        return true;
    }
    const Result<BodyState> state = physics_.state(body);
    if (!state) return false;
    pin.drifts = false;
    pin.body = body;
    pin.local = local;
    pin.position = state->pose.apply(local);
    pin.arm = pin.position - state->center;
    pin.moving = state->awake;
    pin.inverse_mass = pulls && state->motion == Motion::dynamic ? inverse_mass_at(*physics_.mass(body), local) : 0;
    return true;
}

void CableCoupling::lay(const Strand& strand) {
    gather_colliders(strand, {}, 0);
    check(strand, solver_.set_colliders(strand.id, {}));
}

void CableCoupling::act_on_bodies(Strand& strand, float seconds) {
    if (!strand.pulls) return;
    tighten_routes(strand);
    const std::span<const CableSpanState> spans = solver_.spans(strand.id);
    for (std::uint32_t k = 0; k < strand.pins.size(); ++k) {
        const bool last = k == spans.size();
        if (strand.pins[k].inverse_mass > 0) pulls_on(strand.pins[k].body) += k > 0 && !last ? 2 : 1;
        if (!last) check(strand, update_limit(strand, k, seconds));
        const Vec3 pull = (k > 0 ? spans[k - 1].pulls[1] : Vec3(0)) + (last ? Vec3(0) : spans[k].pulls[0]);
        check(strand, apply_pull(strand.pins[k], pull));
    }
    apply_contacts(strand);
}

/// Not as the cable is laid: what its route leads round may be added after it.
void CableCoupling::tighten_routes(const Strand& strand) {
    const std::span<const CableSpanState> spans = solver_.spans(strand.id);
    for (std::uint32_t k = 0; k < spans.size(); ++k) {
        if (!spans[k].wrapped || !line_of(solver_, strand.id, k).sketched) continue;
        gather_colliders(strand, {}, 0);
        tighten_lines(solver_, strand.id);
        check(strand, solver_.set_colliders(strand.id, {}));
    }
}

/// Says whether any of them is on a body that can move.
bool CableCoupling::list_wraps(const Strand& strand, std::uint32_t span) {
    const TautLine& line = line_of(solver_, strand.id, span);
    bool movable = false;
    line.for_each_wrap([&](const LineWrap& wrap) {
        const BodyId body = body_with_tag(line.bends[wrap.first].body);
        const Result<Pose> pose = physics_.pose(body);
        if (!pose) return;
        movable |= line.bends[wrap.first].movable;
        wraps_.push_back({body, Vec3(line.bends[wrap.first].point - DVec3(pose->position)),
                          Vec3(line.bends[wrap.last].point - DVec3(pose->position)), static_cast<float>(wrap.length),
                          static_cast<float>(wrap.grip)});
    });
    return movable;
}

Status CableCoupling::update_limit(Strand& strand, std::uint32_t index, float seconds) {
    const std::span<const CableSpanState> spans = solver_.spans(strand.id);
    const CableSpanState& span = spans[index];
    StrandPin& from = strand.pins[index];
    const StrandPin& to = strand.pins[index + 1];
    wraps_.clear();
    const bool moves_wraps = span.wrapped && list_wraps(strand, index);
    const bool moves_ends = from.inverse_mass + to.inverse_mass > 0 && (from.body != to.body || !wraps_.empty());
    if (!from.held || !to.held || from.drifts || to.drifts || !(moves_ends || moves_wraps)) return remove_limit(from);

    const float length = span.wrapped ? length_of(solver_, strand.id, index) : span.reach;
    const float most = span.reel_speed * seconds;
    const DistanceJoint rope{.max_length = std::max(length + std::clamp(span.to_reel, -most, most), 0.0F),
                             .stiffness = span.stiffness};
    if (span.wrapped && line_has_moved(solver_, strand.id, index)) wake_rope(physics_, from.limit);
    return set_rope(
        physics_, from.limit,
        {{.a = from.body, .b = to.body, .frame_a = {from.local}, .frame_b = {to.local}, .kind = rope, .collide = true},
         wraps_,
         spans.size() > 2 ? coupling_tuning.sway_damping : 0});
}

Status CableCoupling::remove_limit(StrandPin& pin) {
    const JointId limit = std::exchange(pin.limit, {});
    return physics_.contains(limit) ? physics_.remove(limit) : Status();
}

Status CableCoupling::apply_pull(StrandPin& pin, const Vec3& pull) {
    if (!pin.held || pin.inverse_mass == 0) return {};
    if (!pin.moving) {
        if (glm::distance(pull, pin.pull) * pin.inverse_mass < coupling_tuning.waking_acceleration) return {};
        SUNDER_TRY(physics_.wake(pin.body));
    }
    pin.pull = pull;
    return add_cable_force(physics_, pin.body, pull, pin.position);
}

void CableCoupling::apply_contacts(const Strand& strand) {
    for (const CableContact& contact : solver_.contacts(strand.id)) {
        if (!contact.movable) continue;
        const BodyId body = body_with_tag(contact.body);
        const Result<BodyState> state = physics_.state(body);
        if (!state) continue;
        const bool felt = state->awake || (solver_.awake(strand.id) &&
                                           glm::length(contact.force) >
                                               coupling_tuning.waking_acceleration * physics_.mass(body)->mass);
        if (felt) check(strand, add_cable_force(physics_, body, contact.force, contact.point));
    }
}

void CableCoupling::follow_bodies(const Strand& strand, float seconds) {
    const std::span<const CableSpanState> spans = solver_.spans(strand.id);
    float load = 0;
    for (std::uint32_t k = 0; k < strand.pins.size(); ++k) {
        const StrandPin& pin = strand.pins[k];
        const bool last = k == spans.size();
        if (pin.held) {
            const float inverse_mass = pin.inverse_mass * std::max<float>(pulls_on(pin.body), 1);
            check(strand, solver_.pin(strand.id, last ? spans.back().last : spans[k].first,
                                      {pin.position, inverse_mass, tag_of(pin.body)}));
        }
        if (last) break;
        load = tension_in(physics_, pin.limit);
        check(strand, solver_.set_load(strand.id, k, load));
        if (!spans[k].wrapped) continue;
        list_tensions(physics_, pin.limit, tensions_);
        set_leg_loads(solver_, strand.id, k, tensions_);
    }
    // A taut cable that heads away from the middle of a body that it pulls cannot come back to it.
    std::array<BodyId, 2> left_behind{};
    for (std::size_t end = 0; end < 2 && spans.size() == 1 && !spans[0].wrapped && load > 0; ++end) {
        const StrandPin& pin = strand.pins[end];
        if (pin.inverse_mass > 0 && glm::dot(pin.arm, spans[0].leads[end] - pin.position) >= 0)
            left_behind[end] = pin.body;
    }
    gather_colliders(strand, left_behind, seconds);
}

void CableCoupling::gather_colliders(const Strand& strand, std::span<const BodyId> ignored, float seconds) {
    if (strand.collision.mode < CollisionMode::simulation_only) return;
    const QueryFilter filter{.channel = strand.collision.channel,
                             .on_channels = strand.collision.blocks,
                             .simulated = true,
                             .ignored = ignored};
    physics_.nearby(solver_.reach(strand.id, seconds), filter, shapes_, triangles_);
    colliders_.clear();
    wheels_.clear();
    for (const NearbyShape& shape : shapes_)
        add_collider(shape, {.geometry = shape.geometry, .pose = shape.pose}, strand.pulls);
    for (const NearbyTriangle& triangle : triangles_)
        add_collider(triangle, {.triangle = triangle.corners}, strand.pulls);
    check(strand, solver_.set_colliders(strand.id, colliders_));
    if (!wheels_.empty()) set_wheels(solver_, strand.id, wheels_);
}

void CableCoupling::add_collider(const BodyShape& shape, CableCollider collider, bool pulls) {
    const BodyState state = *physics_.state(shape.body);
    collider.body = tag_of(shape.body);
    collider.friction = friction_of(physics_, shape);
    collider.velocity = state.velocity_at(collider.pose.position);
    collider.angular_velocity = state.angular_velocity;
    if (state.motion == Motion::dynamic && pulls) {
        // A force at the rim of a solid body moves that point about four times as much as one through its centre.
        collider.inverse_mass = 4 / physics_.mass(shape.body)->mass;
        if (is_mounted_wheel(physics_, shape.body)) wheels_.push_back(collider.body);
    }
    colliders_.push_back(collider);
}

bool CableCoupling::is_at_rest(const Strand& strand) const {
    const auto moves = [&](const CableContact& contact) {
        if (!contact.movable) return false;
        const Result<BodyState> state = physics_.state(body_with_tag(contact.body));
        return state && state->awake;
    };
    return std::ranges::none_of(strand.pins, &StrandPin::moving) &&
           std::ranges::none_of(solver_.contacts(strand.id), moves);
}

void CableCoupling::refund_overload(const Strand& strand, float seconds) {
    const float strength = solver_.properties(strand.id)->tear_tension;
    const std::span<const CableSpanState> spans = solver_.spans(strand.id);
    for (std::size_t s = 0; s < spans.size(); ++s) {
        const float excess = tension_in(physics_, strand.pins[s].limit) - strength;
        for (std::size_t end = 0; end < 2 && excess > 0; ++end) {
            const StrandPin& pin = strand.pins[s + end];
            const Vec3 outward = normalize_or(pin.position - spans[s].leads[end], Vec3(0));
            if (pin.body) check(strand, physics_.add_impulse(pin.body, excess * seconds * outward, pin.position));
        }
    }
}

void CableCoupling::drop_loads(Strand& strand) {
    // What it bore may have been removed since the last step.
    const auto wake = [&](BodyId body) { return physics_.contains(body) ? physics_.wake(body) : Status(); };
    for (StrandPin& pin : strand.pins) {
        check(strand, remove_limit(pin));
        if (pin.inverse_mass > 0) check(strand, wake(pin.body));
    }
    for (const CableContact& contact : solver_.contacts(strand.id)) {
        if (contact.movable) check(strand, wake(body_with_tag(contact.body)));
        core_.loads().mark(body_with_tag(contact.body));
    }
}

}  // namespace sunder

#include "physics/proxies.h"

#include "core/errors.h"
#include "core/sort_unique.h"
#include "physics/checks.h"
#include "physics/data.h"

namespace sunder {
namespace {

bool is_dynamic(const BodyRecord* record) {
    return record != nullptr && record->body != nullptr && record->motion == Motion::dynamic;
}

/// At least as far as any point of the body is from where `pose` would put it.
float offset_from(const BodyRecord& record, const Pose& pose) {
    const Aabb box = record.form.scaled.bounds();
    const Quat turn = pose.rotation * glm::conjugate(record.pose.rotation);
    return glm::distance(record.pose.apply(box.center()), pose.apply(box.center())) +
           glm::length(Vec3(turn.x, turn.y, turn.z)) * glm::length(box.size());
}

/// A small correction, unlike a teleport, keeps the impulses that the body's joints start from.
Status place(Physics& physics, BodyId body, const Pose& pose) {
    Physics::Data& data = physics.data();
    BodyRecord& record = *data.bodies.find(body);
    if (record.body == nullptr || offset_from(record, pose) > tuning.wake_reach) return physics.teleport(body, pose);
    record.pose = pose;
    data.system.interface().SetPositionAndRotation(record.body->GetID(), jolt_point(pose.position), jolt(pose.rotation),
                                                   JPH::EActivation::Activate);
    data.journal.mark(body.index, body_change::moved);
    return {};
}

Status check_state(const ProxyState& state) {
    SUNDER_TRY(check_pose("a proxy", state.pose));
    SUNDER_TRY(check_vector("a proxy's velocity", state.velocity));
    SUNDER_TRY(check_vector("a proxy's angular velocity", state.angular_velocity));
    return check(MassDef{.mass = state.mass});
}

Status change_mass(Physics& physics, BodyId body, float mass) {
    const BodyForm& form = physics.data().bodies.find(body)->form;
    if (mass == form.mass.mass) return {};
    MassDef def = form.mass_def;
    def.mass = mass;
    if (def.inertia) *def.inertia *= mass / form.mass.mass;
    return physics.set_mass(body, def);
}

}  // namespace

Result<BodyId> Physics::add(const ProxyDef& def) {
    // The host damps its bodies itself, and would carry a fast one through a thin wall.
    const BodyProperties properties{.linear_damping = 0,
                                    .angular_damping = 0,
                                    .gravity_scale = def.gravity_scale,
                                    .locked = def.locked,
                                    .continuous = def.motion == Motion::dynamic,
                                    .max_force = def.max_force};
    Result<BodyId> body = add(BodyDef{.setup = def.setup,
                                      .pose = def.pose,
                                      .scale = def.scale,
                                      .motion = def.motion,
                                      .material = def.material,
                                      .mass = def.mass,
                                      .properties = properties,
                                      .collision = def.collision,
                                      .group = def.group});
    if (body) data_->proxies.add(*body, def.user_data);
    return body;
}

Status Physics::move_proxies(std::span<const ProxyState> states) {
    return data_->proxies.move(*this, states);
}

std::span<const ProxyImpulse> Physics::take_proxy_impulses() {
    return data_->proxies.take_impulses(*this);
}

void Proxies::add(BodyId body, std::uint64_t user_data) {
    if (body.index >= proxies_.size()) proxies_.resize(body.index + 1);
    proxies_[body.index] = {body, user_data};
}

void Proxies::forget(BodyId body) {
    if (!contains(body)) return;
    proxies_[body.index] = {};
    debts_.erase(body);
}

// In

Status Proxies::move(Physics& physics, std::span<const ProxyState> states) {
    for (std::size_t i = 0; i < states.size(); ++i) {
        if (!contains(states[i].body) || !physics.contains(states[i].body)) {
            return fail(ErrorCode::stale_id, "state ", i, " names no proxy: it was removed, or not added as one");
        }
        if (const Status sound = check_state(states[i]); !sound) return within(text("state ", i), sound.error());
    }
    for (const ProxyState& state : states) SUNDER_TRY(move(physics, *find(state.body), state));
    return {};
}

Status Proxies::move(Physics& physics, Proxy& proxy, const ProxyState& state) {
    if (state.mass) SUNDER_TRY(change_mass(physics, proxy.body, *state.mass));
    const BodyRecord& record = *physics.data().bodies.find(proxy.body);
    const Pose pose = normalized(state.pose);
    if (record.motion == Motion::fixed) return pose == record.pose ? Status() : physics.teleport(proxy.body, pose);

    const float speed = std::max(glm::length(state.velocity), glm::length(state.angular_velocity));
    if (record.motion == Motion::kinematic && speed == 0) {
        const float distance = glm::distance(pose.position, record.pose.position);
        if (distance > tuning.jump_speed * physics.data().step_seconds) SUNDER_TRY(physics.teleport(proxy.body, pose));
        return physics.move_to(proxy.body, pose);
    }

    const BodyState now = *physics.state(proxy.body);
    const bool stays =
        is_dynamic(&record) && speed < tuning.still_speed && offset_from(record, pose) < tuning.still_tolerance;
    if (stays && !now.awake) return {};
    if (!stays) SUNDER_TRY(place(physics, proxy.body, pose));
    if (!is_dynamic(&record)) return physics.set_velocity(proxy.body, state.velocity, state.angular_velocity);

    // The host has yet to hear of a shot or a blast since the last step.
    const Vec3 pushed = now.velocity - proxy.velocity;
    const Vec3 turned = now.angular_velocity - proxy.spin;
    record.body->SetLinearVelocityClamped(jolt(state.velocity));
    record.body->SetAngularVelocityClamped(jolt(state.angular_velocity));
    proxy.velocity = plain(record.body->GetLinearVelocity());
    proxy.spin = plain(record.body->GetAngularVelocity());
    if (pushed == Vec3(0) && turned == Vec3(0)) return {};
    return physics.set_velocity(proxy.body, proxy.velocity + pushed, proxy.spin + turned);
}

// A step

void Proxies::before_update(Physics& physics, std::span<const BodyId> awake) {
    if (proxies_.empty()) return;
    for (const BodyId body : awake) {
        Proxy* proxy = find(body);
        const BodyRecord* record = proxy != nullptr ? physics.data().bodies.find(body) : nullptr;
        if (!is_dynamic(record)) continue;
        const bool forced =
            !record->body->GetAccumulatedForce().IsNearZero() || !record->body->GetAccumulatedTorque().IsNearZero();
        proxy->touched = add_motion_impulse(physics, *proxy) || forced || !record->joints.empty();
        // One that is not coupled has no weight, as the host may hold it up by a joint that Sunder knows nothing of.
        const float weight = proxy->touched || proxy->coupled ? record->properties.gravity_scale : 0;
        JPH::MotionProperties& motion = *record->body->GetMotionProperties();
        motion.SetGravityFactor(weight);
        proxy->velocity +=
            plain(motion.LockTranslation(jolt(physics.gravity()))) * weight * physics.data().step_seconds;
    }
}

void Proxies::note_touch(BodyId a, BodyId b) {
    const std::scoped_lock lock(touches_mutex_);
    touches_.emplace_back(a, b);
    touches_.emplace_back(b, a);
}

/// Marks the dynamic proxies that touch something of Sunder's, and those that touch them in turn.
void Proxies::spread_touches(const Physics& physics) {
    std::ranges::sort(touches_);
    std::vector<BodyId> open;
    for (const auto& [a, b] : touches_) {
        if (const Proxy* proxy = find(a); proxy == nullptr || proxy->touched) open.push_back(a);
    }
    sort_unique(open);
    while (!open.empty()) {
        const auto pairs = std::ranges::equal_range(touches_, open.back(), {}, &std::pair<BodyId, BodyId>::first);
        open.pop_back();
        for (const auto& [from, to] : pairs) {
            Proxy* next = find(to);
            if (next == nullptr || next->touched || !is_dynamic(physics.data().bodies.find(to))) continue;
            next->touched = true;
            open.push_back(to);
        }
    }
    touches_.clear();
}

void Proxies::after_update(const Physics& physics, std::span<const BodyId> moved) {
    if (proxies_.empty()) return;
    spread_touches(physics);
    add_weight_impulses(physics);
    for (const BodyId body : moved) {
        Proxy* proxy = find(body);
        if (proxy != nullptr && is_dynamic(physics.data().bodies.find(body))) settle(physics, *proxy);
    }
    add_contact_impulses(physics);
}

void Proxies::settle(const Physics& physics, Proxy& proxy) {
    const BodyRecord& record = *physics.data().bodies.find(proxy.body);
    record.body->GetMotionProperties()->SetGravityFactor(record.properties.gravity_scale);
    // When it loses what it lay on, the host must wake it, although nothing is owed.
    if (proxy.coupled || proxy.touched) pending_impulse_of(proxy).owed.resting = false;
    proxy.coupled = std::exchange(proxy.touched, false);
    if (proxy.coupled) {
        add_motion_impulse(physics, proxy);
        PendingImpulse& pending_impulse = pending_impulse_of(proxy);
        const Vec3& center = record.form.mass.center;
        pending_impulse.travel += record.pose.apply(center) - record.previous_pose.apply(center);
        pending_impulse.seconds += physics.data().step_seconds;
        if (!record.body->IsActive()) resting_.push_back(proxy.body);
    }
    proxy.velocity = plain(record.body->GetLinearVelocity());
    proxy.spin = plain(record.body->GetAngularVelocity());
}

/// Nothing in the host holds up a body that sleeps on something of Sunder's.
void Proxies::add_weight_impulses(const Physics& physics) {
    const Physics::Data& data = physics.data();
    std::erase_if(resting_, [&](BodyId body) {
        const BodyRecord* record = data.bodies.find(body);
        if (!contains(body) || !is_dynamic(record) || std::ranges::binary_search(data.report.moved, body)) return true;
        const bool alone = !debts_.contains(body);
        ProxyImpulse& owed = pending_impulse_of(*find(body)).owed;
        owed.impulse -=
            physics.gravity() * (record->form.mass.mass * record->properties.gravity_scale * data.step_seconds);
        owed.resting = owed.resting || alone;
        return false;
    });
}

void Proxies::add_contact_impulses(const Physics& physics) {
    const auto owe = [&](const ContactSide& struck, const ContactSide& striker, const Vec3& point, const Vec3& blow) {
        const Proxy* proxy = find(struck.body);
        if (proxy == nullptr || striker.cosmetic) return;
        const BodyState state = *physics.state(struck.body);
        if (state.motion != Motion::kinematic) return;
        ProxyImpulse& owed = pending_impulse_of(*proxy).owed;
        owed.impulse += blow;
        owed.angular_impulse += glm::cross(point - state.center, blow);
    };
    for (const Contact& contact : physics.report().contacts) {
        owe(contact.a, contact.b, contact.point, -contact.impulse * contact.normal);
        owe(contact.b, contact.a, contact.point, contact.impulse * contact.normal);
    }
}

// Out

Proxies::PendingImpulse& Proxies::pending_impulse_of(const Proxy& proxy) {
    return debts_.try_emplace(proxy.body, PendingImpulse{{proxy.body, proxy.user_data}}).first->second;
}

/// Owes the host what the body's velocities have gained since they were last accounted for. False if that is nothing.
bool Proxies::add_motion_impulse(const Physics& physics, Proxy& proxy) {
    const BodyState now = *physics.state(proxy.body);
    if (now.velocity == proxy.velocity && now.angular_velocity == proxy.spin) return false;
    const BodyMass mass = *physics.mass(proxy.body);
    const Quat& turn = now.pose.rotation;
    ProxyImpulse& owed = pending_impulse_of(proxy).owed;
    owed.impulse += mass.mass * (now.velocity - proxy.velocity);
    owed.angular_impulse += turn * (mass.inertia * (glm::conjugate(turn) * (now.angular_velocity - proxy.spin)));
    owed.resting = false;
    proxy.velocity = now.velocity;
    proxy.spin = now.angular_velocity;
    return true;
}

std::span<const ProxyImpulse> Proxies::take_impulses(const Physics& physics) {
    taken_.clear();
    for (auto& [body, pending_impulse] : debts_) {
        Proxy& proxy = *find(body);
        // What a body has broken gives it back some of its speed, after the step.
        if (is_dynamic(physics.data().bodies.find(body))) add_motion_impulse(physics, proxy);
        pending_impulse.owed.displacement = pending_impulse.travel - proxy.velocity * pending_impulse.seconds;
        taken_.push_back(pending_impulse.owed);
    }
    debts_.clear();
    return taken_;
}

void transfer(Archive& archive, Proxies& proxies) {
    std::vector<Proxies::Proxy> live;
    std::ranges::copy_if(proxies.proxies_, std::back_inserter(live), [](const auto& p) { return bool(p.body); });
    live.resize(archive.count(live.size(), sizeof(BodyId)));
    for (Proxies::Proxy& proxy : live) archive(proxy.body, proxy.user_data, proxy.velocity, proxy.spin, proxy.coupled);
    archive(proxies.resting_);
    if (!archive.reading()) return;
    proxies.proxies_.clear();
    proxies.debts_.clear();
    for (const Proxies::Proxy& proxy : live) {
        if (!archive.require(proxy.body.index < (1U << 23) && in_range(proxy.velocity) && in_range(proxy.spin))) return;
        proxies.add(proxy.body, 0);
        proxies.proxies_[proxy.body.index] = proxy;
    }
}

}  // namespace sunder

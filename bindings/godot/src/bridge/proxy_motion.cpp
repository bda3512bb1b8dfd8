// What crosses in every step: the motion of Godot's bodies in, and what Sunder has done to them out.
#include "bridge/proxies.h"

#include "engine/servers.h"

#include <glm/matrix.hpp>

#include <algorithm>

namespace sunder::godot {
namespace {

constexpr float fastest_character = 60;  ///< m/s. One that goes faster was teleported.

bool sleeps(const Var& server, Rid rid) {
    return bool(server.call("body_get_state", rid, BodyValue::sleeping));
}

}  // namespace

void Proxies::hand_in(float seconds) {
    inspect_some();
    movers_.clear();
    for (const ObjectNumber number : lively_) {
        const std::optional<ProxyState> state = state_of(number, proxies_[number], seconds);
        // One that Godot has lost to numbers that are not finite is left as it was.
        if (state) (void)world_.physics().move_proxies({&*state, 1});
    }
}

std::optional<ProxyState> Proxies::state_of(ObjectNumber number, Proxy& proxy, float seconds) {
    const Var server = physics_server();
    const Rid rid = proxy.host.rid;
    const bool asleep = proxy.motion == Motion::dynamic && sleeps(server, rid);
    if (asleep && !proxy.moving && server.call("body_get_mode", rid).as<BodyMode>() == proxy.filter.mode) return {};
    if (proxy.host.filter() != proxy.filter || (!asleep && !proxy.moving && proxy.motion == Motion::dynamic)) {
        examine(number, proxy);
    }
    if (!proxy.body) return {};

    const Mat4 before = std::exchange(proxy.transform, global_transform(proxy.host.node));
    ProxyState state{proxy.body, to_transform(proxy.transform).pose()};
    if (proxy.motion == Motion::dynamic) {
        proxy.moving = !sleeps(server, rid);
        if (!proxy.moving) return state;
        state.velocity = server.call("body_get_state", rid, BodyValue::velocity).as<Vec3>();
        state.angular_velocity = server.call("body_get_state", rid, BodyValue::angular_velocity).as<Vec3>();
        movers_.push_back({rid, proxy.body});
        return state;
    }
    if (!std::exchange(proxy.moving, before != proxy.transform) && !proxy.moving) return {};
    if (proxy.host.kind == HostKind::character) {
        // It has moved already in this tick, and in the next Godot will stop it at whatever stands ahead. So that is
        // pressed on now. Otherwise it only comes to where Godot has let it, and so shoves no rubble that it walks on.
        const Vec3 stride = proxy.transform[3] - before[3];
        if (glm::length(stride) < fastest_character * seconds && runs_into_something(state, stride)) {
            state.velocity = stride / seconds;
        }
    }
    return state;
}

/// Whether something of Sunder's that stands is in the way of a character's next stride.
bool Proxies::runs_into_something(const ProxyState& character, const Vec3& stride) {
    const Physics& physics = world_.physics();
    const BodyDef def = *physics.def(character.body);
    const auto stands_in_the_way = [&](const Hit& hit) {
        return hit.tag.owner != 0 && glm::dot(hit.normal, stride) < -0.2F * glm::length(stride) &&
               physics.state(hit.body)->motion == Motion::fixed;
    };
    std::vector<Hit> hits;
    return std::ranges::any_of(def.setup.def().simple, [&](const SetupShape& part) {
        const Sweep sweep{{part.shape.geometry(), character.pose * part.pose}, stride};
        return physics.sweep(sweep, {.channel = def.collision.channel}, hits) &&
               std::ranges::any_of(hits, stands_in_the_way);
    });
}

void Proxies::hand_back() {
    for (const ProxyImpulse& owed : world_.physics().take_proxy_impulses()) {
        const auto found = proxies_.find(owed.user_data);
        if (found != proxies_.end() && found->second.motion == Motion::dynamic) push(found->second, owed);
    }
}

/// As changes of velocity, since the two engines need not agree on a shape's inertia.
void Proxies::push(Proxy& proxy, const ProxyImpulse& owed) {
    const Var server = physics_server();
    const Rid rid = proxy.host.rid;
    const auto get = [&](BodyValue value) { return server.call("body_get_state", rid, value); };
    const auto set = [&](BodyValue value, const Var& to) { server.call("body_set_state", rid, value, to); };

    // It cannot fall asleep by itself while it is given the impulse that bears its weight.
    const bool settled = !std::exchange(proxy.resting, owed.resting) && owed.resting;
    if (settled && proxy.host.node.is("RigidBody3D") && proxy.host.node.get("can_sleep")) {
        set(BodyValue::velocity, Vec3(0));
        set(BodyValue::angular_velocity, Vec3(0));
        return proxy.host.node.set("sleeping", true);
    }
    if (sleeps(server, rid)) {
        if (owed.resting) return;
        set(BodyValue::sleeping, false);
        proxy.host.node.set("sleeping", false);
        movers_.push_back({rid, proxy.body});
    }

    const BodyMass mass = *world_.physics().mass(proxy.body);
    const Quat turn = world_.physics().pose(proxy.body)->rotation;
    set(BodyValue::velocity, get(BodyValue::velocity).as<Vec3>() + owed.impulse / mass.mass);
    const Vec3 spin = turn * (glm::inverse(mass.inertia) * (glm::conjugate(turn) * owed.angular_impulse));
    if (is_finite(spin)) set(BodyValue::angular_velocity, get(BodyValue::angular_velocity).as<Vec3>() + spin);
    if (length_squared(owed.displacement) < 1e-10F) return;
    Mat4 transform = get(BodyValue::transform).as<Mat4>();
    transform[3] += Vec4(owed.displacement, 0);
    set(BodyValue::transform, transform);
}

}  // namespace sunder::godot

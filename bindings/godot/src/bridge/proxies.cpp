// Making proxies, and keeping their shapes and settings as Godot has them.
#include "bridge/proxies.h"

#include "core/errors.h"
#include "core/sort_unique.h"
#include "engine/servers.h"

#include <algorithm>
#include <ranges>

namespace sunder::godot {
namespace {

/// How many colliders a step looks at in full, and how many more only to see if they have moved.
constexpr std::size_t examined_in_a_step = 3;
constexpr std::size_t glanced_at_in_a_step = 24;
constexpr std::uint64_t steps_between_grid_maps = 30;  ///< Their cost grows with their cells.

/// Calls `visit` for up to `count` entries of a map or set, going on from the key that it stopped at last time.
template <class Entries, class Visitor>
void take_turns(Entries& entries, ObjectNumber& last, std::size_t count, const Visitor& visit) {
    for (count = std::min(count, entries.size()); count > 0 && !entries.empty(); --count) {
        const auto next = entries.upper_bound(last);
        last = visit(next != entries.end() ? *next : *entries.begin());
    }
}

}  // namespace

void Proxies::note(const Var& node, bool below) {
    const bool shape = node.is("CollisionShape3D") || node.is("CollisionPolygon3D");
    if (const Var collider = shape ? node.call("get_parent") : node; host_kind(collider)) {
        noted_.push_back(collider.number());
    }
    if (!below) return;
    for (const Var& child : node.call("get_children", true).items()) note(child, true);
}

std::vector<Rid> Proxies::catch_up() {
    std::vector<Rid> gone;
    std::vector<ObjectNumber> added;
    sort_unique(noted_);
    for (const ObjectNumber number : std::exchange(noted_, {})) {
        const Var node = node_in_tree(number);
        if (node && node.call("get_world_3d").number() == host_world_) {
            const auto [entry, is_new] = proxies_.try_emplace(number);
            Host& host = entry->second.host = {*host_kind(node), node};
            if (host.kind == HostKind::body || host.kind == HostKind::character)
                host.rid = node.call("get_rid").as<Rid>();
            examine(number, entry->second);
            if (is_new) added.push_back(number);
        } else if (auto entry = proxies_.extract(number)) {
            drop_body(entry.mapped());
            lively_.erase(number);
            gone.push_back(entry.mapped().host.rid);
        }
    }
    for (const ObjectNumber number : added) exclude_as_host_does(proxies_[number]);
    cooker_ = {};
    return gone;
}

void Proxies::add_server_body(Rid rid) {
    remove_server_body(rid);
    Proxy& proxy = server_bodies_[rid] = {{.rid = rid}};
    examine(physics_server().call("body_get_object_instance_id", rid).as<ObjectNumber>(), proxy);
    cooker_ = {};
}

void Proxies::remove_server_body(Rid rid) {
    if (auto entry = server_bodies_.extract(rid)) drop_body(entry.mapped());
}

std::vector<Rid> Proxies::server_bodies() const {
    const auto bodies = std::views::keys(server_bodies_);
    return {bodies.begin(), bodies.end()};
}

void Proxies::inspect_some() {
    take_turns(proxies_, last_glanced_at_, glanced_at_in_a_step, [&](auto& entry) {
        auto& [number, proxy] = entry;
        if (proxy.motion == Motion::fixed && proxy.body && global_transform(proxy.host.node) != proxy.transform) {
            examine(number, proxy);
        }
        return number;
    });
    take_turns(proxies_, last_examined_, examined_in_a_step, [&](auto& entry) {
        auto& [number, proxy] = entry;
        if (world_.step_count() < proxy.next_turn) return number;
        if (proxy.host.kind == HostKind::grid) proxy.next_turn = world_.step_count() + steps_between_grid_maps;
        examine(number, proxy);
        return number;
    });
    take_turns(lively_, last_lively_examined_, examined_in_a_step, [&](ObjectNumber number) {
        examine(number, proxies_[number]);
        return number;
    });
    cooker_ = {};
}

void Proxies::examine(ObjectNumber number, Proxy& proxy) {
    const Host& host = proxy.host;
    const Proxy before = proxy;
    const Mat4 transform = host.node
                               ? global_transform(host.node)
                               : physics_server().call("body_get_state", host.rid, BodyValue::transform).as<Mat4>();
    proxy.filter = host.filter();
    if (!host.node) proxy.filter.mode = BodyMode::fixed;
    proxy.dynamics = host.dynamics(proxy.filter);
    proxy.shapes_hash = host.shapes_hash();
    proxy.wanders = proxy.wanders || (proxy.body && proxy.motion == Motion::fixed && transform != proxy.transform);
    proxy.motion = proxy.filter.mode >= BodyMode::rigid                        ? Motion::dynamic
                   : proxy.filter.mode == BodyMode::kinematic || proxy.wanders ? Motion::kinematic
                                                                               : Motion::fixed;
    // Godot's rigid bodies have no scale.
    proxy.scale = proxy.motion == Motion::dynamic ? Vec3(1) : steady_scale(to_transform(transform).scale);
    // A frozen rigid body is watched too, as it may thaw at any time.
    if (proxy.motion != Motion::fixed || host.node.is("RigidBody3D")) lively_.insert(number);
    if (proxy.filter == before.filter && proxy.dynamics == before.dynamics && proxy.shapes_hash == before.shapes_hash &&
        proxy.motion == before.motion && proxy.scale == before.scale && before.transform != Mat4(0)) {
        return;
    }
    proxy.transform = transform;
    if (const Status made = reshape(number, proxy); !made) {
        drop_body(proxy);
        const std::string name = host.node ? host.node.call("get_path").as<std::string>() : "a body with no node";
        print_error(text("Sunder's things pass through ", name, ": ", made.error().message));
    }
}

ProxyDef Proxies::def_of(const Proxy& proxy) {
    const Host::Dynamics& dynamics = proxy.dynamics;
    ProxyDef def{.pose = to_transform(proxy.transform).pose(),
                 .motion = proxy.motion,
                 .gravity_scale = dynamics.gravity_scale,
                 .material = {.friction = dynamics.friction, .restitution = dynamics.bounce}};
    Layers::Role role = Layers::Role::scenery;
    if (proxy.host.kind == HostKind::character) {
        role = Layers::Role::character;
        def.mass.mass = settings_.character_mass;
    } else if (proxy.motion == Motion::dynamic) {
        role = Layers::Role::rigid_body;
        def.mass = {dynamics.mass, dynamics.center};
        if (const Vec3& moments = dynamics.inertia; std::min({moments.x, moments.y, moments.z}) > 0) {
            def.mass.inertia = Mat3(moments.x, 0, 0, 0, moments.y, 0, 0, 0, moments.z);
        }
        for (int axis = 0; axis < 3; ++axis) {
            def.locked.translation[axis] = (dynamics.locked_axes >> axis & 1) != 0;
            def.locked.rotation[axis] = (dynamics.locked_axes >> (3 + axis) & 1) != 0;
        }
    }
    def.collision = layers_.profile(world_.physics(), role, proxy.filter.layer, proxy.filter.mask);
    return def;
}

/// A body that it has is kept, so that what is tied to it holds on.
Status Proxies::reshape(ObjectNumber number, Proxy& proxy) {
    const Host::Filter& filter = proxy.filter;
    const bool yields = proxy.motion == Motion::dynamic || proxy.host.kind == HostKind::character;
    const bool wanted = filter.layer != 0 ? (filter.layer & settings_.collision_layers) != 0 : yields;
    const Result<BodySetup> setup =
        wanted ? cooker_.make_setup(proxy.host.shapes(), proxy.scale, proxy.motion == Motion::dynamic) : BodySetup();
    SUNDER_TRY(setup);
    if (!*setup) {
        drop_body(proxy);
        return {};
    }
    ProxyDef def = def_of(proxy);
    def.setup = *setup;
    def.user_data = number;
    proxy.moving = true;
    if (!proxy.body) {
        const Result<BodyId> added = world_.add(def);
        SUNDER_TRY(added);
        nodes_[proxy.body = *added] = number;
        return {};
    }

    Physics& physics = world_.physics();
    BodyProperties properties = physics.def(proxy.body)->properties;
    properties.friction = def.material.friction;
    properties.restitution = def.material.restitution;
    properties.gravity_scale = def.gravity_scale;
    properties.locked = def.locked;
    properties.continuous = def.motion == Motion::dynamic;
    // A dynamic body cannot have triangles, so it is never both in between.
    if (def.motion != Motion::dynamic) SUNDER_TRY(physics.set_motion(proxy.body, def.motion));
    SUNDER_TRY(physics.set_setup(proxy.body, def.setup, def.mass));
    SUNDER_TRY(physics.set_motion(proxy.body, def.motion));
    SUNDER_TRY(physics.set_properties(proxy.body, properties));
    SUNDER_TRY(physics.set_collision(proxy.body, def.collision));
    return physics.teleport(proxy.body, def.pose);
}

void Proxies::drop_body(Proxy& proxy) {
    if (!proxy.body) return;
    nodes_.erase(proxy.body);
    (void)world_.remove(std::exchange(proxy.body, {}));
}

/// Godot's joints add exceptions too, so the parts of a car or of a ragdoll may overlap.
void Proxies::exclude_as_host_does(const Proxy& proxy) {
    if (!proxy.body || proxy.host.rid == Rid::none) return;
    for (const Var& other : proxy.host.node.call("get_collision_exceptions").items()) {
        if (const BodyId body = body_of(other)) (void)world_.physics().set_excluded(proxy.body, body);
    }
}

BodyId Proxies::body_of(const Var& node) const {
    const auto found = proxies_.find(node.number());
    return found != proxies_.end() ? found->second.body : BodyId();
}

ObjectNumber Proxies::node_of(BodyId body) const {
    const auto found = nodes_.find(body);
    return found != nodes_.end() ? found->second : 0;
}

}  // namespace sunder::godot

// The colliders of one of Godot's worlds, as proxies in Sunder's.
//
// Godot tells of a node that comes or goes, and of no other change to it. So what can move is looked at in every
// step, and the rest a few at a time.
#pragma once

#include "bridge/hosts.h"
#include "bridge/layers.h"
#include "bridge/settings.h"
#include "sunder/world/world.h"

#include <map>
#include <set>

namespace sunder::godot {

class Proxies {
public:
    /// A rigid body that Godot is about to move.
    struct Mover {
        Rid rid = Rid::none;
        BodyId body;
    };

    Proxies(World& world, Layers& layers, const Settings& settings, ObjectNumber host_world)
        : world_(world), layers_(layers), settings_(settings), host_world_(host_world) {}

    /// A node has come, gone or changed. With `below`, so may all that is under it.
    void note(const Var& node, bool below = false);
    /// Looks at what was noted. Gives the bodies that have gone.
    std::vector<Rid> catch_up();
    /// For static bodies that have no node.
    void add_server_body(Rid rid);
    void remove_server_body(Rid rid);
    std::vector<Rid> server_bodies() const;

    /// Before Sunder's step, which may be some `seconds` of Godot's after the last.
    void hand_in(float seconds);
    /// After it.
    void hand_back();
    std::span<const Mover> movers() const { return movers_; }

    /// Null if the node has no proxy.
    BodyId body_of(const Var& node) const;
    ObjectNumber node_of(BodyId body) const;
    std::size_t count() const { return nodes_.size(); }

private:
    struct Proxy {
        Host host;
        BodyId body;  ///< Null while it is switched off.
        Motion motion = Motion::fixed;
        Host::Filter filter;
        Host::Dynamics dynamics;
        std::uint64_t shapes_hash = 0;
        std::uint64_t next_turn = 0;  ///< It is not examined in its turn before this step.
        Mat4 transform{0};
        Vec3 scale{1};
        bool wanders = false;  ///< It is static in Godot, but has been seen to move.
        bool moving = false;
        bool resting = false;
    };

    void examine(ObjectNumber number, Proxy& proxy);
    Status reshape(ObjectNumber number, Proxy& proxy);
    ProxyDef def_of(const Proxy& proxy);
    void drop_body(Proxy& proxy);
    void exclude_as_host_does(const Proxy& proxy);
    void inspect_some();
    std::optional<ProxyState> state_of(ObjectNumber number, Proxy& proxy, float seconds);
    bool runs_into_something(const ProxyState& character, const Vec3& stride);
    void push(Proxy& proxy, const ProxyImpulse& owed);

    World& world_;
    Layers& layers_;
    const Settings& settings_;
    ObjectNumber host_world_;
    ShapeCooker cooker_;

    std::map<ObjectNumber, Proxy> proxies_;
    std::map<Rid, Proxy> server_bodies_;
    std::map<BodyId, ObjectNumber> nodes_;
    std::set<ObjectNumber> lively_;  ///< Those that are not fixed.
    std::vector<ObjectNumber> noted_;
    std::vector<Mover> movers_;
    ObjectNumber last_glanced_at_ = 0;
    ObjectNumber last_examined_ = 0;
    ObjectNumber last_lively_examined_ = 0;
};

}  // namespace sunder::godot

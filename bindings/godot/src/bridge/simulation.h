// Sunder's world beside one of Godot's, in the order of calls that docs/engines.md gives.
#pragma once

#include "bridge/drawing.h"
#include "bridge/effects.h"
#include "bridge/member.h"
#include "bridge/mirrors.h"
#include "bridge/proxies.h"
#include "sunder/network/outbox.h"

#include <chrono>

namespace sunder::godot {

/// One that is still to be emitted. Scripts may free anything, so they run only once a step is over.
struct Signal {
    ObjectNumber emitter = 0;
    const char* name = nullptr;
    Var argument;
};

class Simulation {
public:
    /// `host` is a World3D. Null, with an error in the console, if a project setting is out of range.
    static std::unique_ptr<Simulation> create(const Var& host, NetworkRole role);

    const Var& host() const { return host_; }
    World& world() { return world_; }
    Members& members() { return members_; }
    Proxies& proxies() { return proxies_; }
    Drawing& drawing() { return drawing_; }
    const Mirrors& mirrors() const { return mirrors_; }
    std::map<int, Outbox>& outboxes() { return outboxes_; }  ///< By peer.
    Executor* executor() { return pool_.get(); }
    CollisionProfile breakable_profile(std::uint32_t layer, std::uint32_t mask);

    /// Brings proxies and objects up to date with the scene tree.
    void settle();
    /// After the scripts of a physics tick, and before Godot's own step.
    void tick(std::vector<Signal>& signals);
    /// Once a frame.
    void draw(bool paused);

    /// The node that an object stands for, or zero.
    ObjectNumber node_of(ObjectId object) const;
    Dictionary statistics() const;

private:
    using Clock = std::chrono::steady_clock;

    Simulation(Var host, const Settings& settings, std::unique_ptr<ThreadPool> pool, World world);
    float tick_seconds() const;
    void follow_gravity();
    void step(std::vector<Signal>& signals);
    void hear(const Event& event, std::vector<Signal>& signals);
    void tell(Member& member, const Event& event, std::vector<Signal>& signals);

    // Each part is freed before those above it. Godot's space and scenario last as long as `host_`.
    Var host_;
    Rid space_;
    Rid scenario_;
    Settings settings_;
    std::unique_ptr<ThreadPool> pool_;
    World world_;
    FeedId drawn_feed_;
    FeedId collider_feed_;
    Layers layers_;
    Proxies proxies_;
    Mirrors mirrors_;
    Drawing drawing_;
    std::optional<Effects> effects_;  ///< From the first break.
    std::map<int, Outbox> outboxes_;
    Members members_;

    double steps_owed_ = 0;  ///< At most zero: Sunder is never behind Godot.
    float seconds_since_step_ = 0;
    std::set<std::string> warned_of_;
    Clock::duration step_time_{};
    Clock::duration all_time_{};
};

}  // namespace sunder::godot

#include "bridge/worlds.h"

#include <algorithm>
#include <list>

namespace sunder::godot {
namespace {

struct Connection {
    const char* signal = nullptr;
    Var callable;
};

std::list<std::unique_ptr<Simulation>> simulations;
std::vector<Connection> connections;

bool is_paused() {
    const Var tree = scene_tree();
    return !tree || tree.call("is_paused");
}

void on_physics_frame(std::uint64_t /*data*/, const Var& /*nothing*/) {
    // One whose viewport is gone has no world left to serve.
    simulations.remove_if(
        [](const auto& each) { return each->host().call("get_reference_count").template as<int>() == 1; });
    if (is_paused()) return;
    std::vector<Signal> signals;
    for (const auto& simulation : simulations) simulation->tick(signals);
    for (const auto& [number, name, argument] : signals) {
        if (const Var emitter = Var::find(number); emitter && argument) emitter.call("emit_signal", name, argument);
    }
}

void on_process_frame(std::uint64_t /*data*/, const Var& /*nothing*/) {
    for (const auto& simulation : simulations) simulation->draw(is_paused());
}

void on_node(std::uint64_t /*data*/, const Var& node) {
    for (const auto& simulation : simulations) simulation->proxies().note(node);
}

void connect_to(const Var& tree) {
    // Deferred, a tick comes after every node's _physics_process().
    constexpr int deferred = 1;
    const auto connect = [&](const char* signal, void (*function)(std::uint64_t, const Var&), int flags) {
        tree.call("connect", signal, connections.emplace_back(Connection{signal, Var::callable(function)}).callable,
                  flags);
    };
    connect("physics_frame", on_physics_frame, deferred);
    connect("process_frame", on_process_frame, deferred);
    connect("node_added", on_node, 0);
    connect("node_removed", on_node, 0);
}

auto find_simulation(const Var& host) {
    return std::ranges::find(simulations, host.number(), [](const auto& each) { return each->host().number(); });
}

}  // namespace

Simulation* simulation_of(const Var& host) {
    if (const auto found = find_simulation(host); found != simulations.end()) return found->get();
    if (!host || in_editor() || !scene_tree()) return nullptr;
    if (connections.empty()) connect_to(scene_tree());
    std::unique_ptr<Simulation> made = Simulation::create(host, NetworkRole::authority);
    return made ? simulations.emplace_back(std::move(made)).get() : nullptr;
}

void change_role(const Var& host, NetworkRole role) {
    Simulation* old = simulation_of(host);
    if (old == nullptr || old->world().def().role == role) return;
    std::unique_ptr<Simulation> made = Simulation::create(host, role);
    if (!made) return;
    for (const Rid body : old->proxies().server_bodies()) made->proxies().add_server_body(body);
    for (Member* member : old->members().all()) {
        old->members().forget(*member, role == NetworkRole::authority);
        made->members().enter(*member);
    }
    *find_simulation(host) = std::move(made);
}

void end_simulations() {
    simulations.clear();
    const Var tree = scene_tree();
    for (const auto& [signal, callable] : std::exchange(connections, {})) {
        if (tree) tree.call("disconnect", signal, callable);
    }
}

}  // namespace sunder::godot

#include "nodes/world.h"

#include "bridge/event.h"
#include "bridge/worlds.h"
#include "core/errors.h"
#include "nodes/nodes.h"
#include "nodes/ragdoll.h"
#include "sunder/world/destructibles.h"

namespace sunder::godot {
namespace {

class Singleton final : public WorldCalls {
public:
    static constexpr const char* class_name = "Sunder";

    Object<"SunderWorld"> world_of(const Object<"Node">& node) const {
        if (node_in_tree(node.number())) return make(node.call("get_viewport").call("find_world_3d"));
        print_error("Sunder.get_world() needs a node that is in the scene tree.");
        return {};
    }
};

}  // namespace

Var WorldCalls::make(const Var& host) {
    Var made = Var::create(class_name);
    instance_as<WorldCalls>(made)->host_ = host.number();
    return made;
}

Var WorldCalls::host() const {
    if (host_ != 0) return Var::find(host_);
    const Var tree = scene_tree();
    return tree ? tree.call("get_root").call("find_world_3d") : Var();
}

Simulation* WorldCalls::live(std::string_view action) const {
    Simulation* simulation = simulation_of(host());
    if (simulation != nullptr) simulation->settle();
    if (simulation == nullptr)
        check(action, invalid(in_editor() ? "Sunder does not run in the editor" : "there is no such world"));
    return simulation;
}

bool WorldCalls::check(std::string_view action, const Status& status) {
    if (!status) print_error(text("Sunder.", action, "(): ", status.error().message));
    return bool(status);
}

ArrayOf<"SunderEvent"> WorldCalls::shoot(const Vec3& from, const Vec3& direction, float speed, float mass,
                                         const Object<"Node">& shooter) {
    ArrayOf<"SunderEvent"> events = Var::typed_array(EventObject::class_name);
    Simulation* simulation = live("shoot");
    if (simulation == nullptr) return events;
    const RagdollNode* ragdoll = RagdollNode::within(shooter);
    const ObjectId spared = ragdoll != nullptr ? ragdoll->id() : ObjectId(simulation->proxies().body_of(shooter));
    const Result<std::vector<ShotHit>> hits = simulation->world().shoot(
        {.from = from, .direction = direction, .speed = speed, .mass = mass, .shooter = spared});
    if (!hits) check("shoot", hits.error());
    for (const ShotHit& hit : hits ? *hits : std::vector<ShotHit>()) {
        const Event event{.part = hit.tag.part,
                          .point = hit.point,
                          .normal = hit.normal,
                          .speed = hit.speed,
                          .impulse = mass * (hit.speed - hit.exit_speed),
                          .material = hit.tag.owner != 0 ? hit.material : nullptr};
        events.call("append",
                    EventObject::make(event, simulation->node_of(owner_of(hit.body, hit.tag)), shooter.number()));
    }
    return events;
}

void WorldCalls::blast(const Vec3& center, float radius, float speed) {
    if (Simulation* simulation = live("blast")) check("blast", simulation->world().explode({center, radius, speed}));
}

void WorldCalls::detonate(const Vec3& center, float charge) {
    Simulation* simulation = live("detonate");
    if (simulation == nullptr) return;
    check("detonate", charge > 0 ? simulation->world().explode({.center = center, .charge = charge})
                                 : invalid("the charge must be above zero"));
}

int WorldCalls::strike(const Vec3& center, float radius, float energy, const Vec3& impulse) {
    Simulation* simulation = live("strike");
    if (simulation == nullptr) return 0;
    const Result<std::uint32_t> struck =
        simulation->world().destructibles().strike({{Sphere{radius}, {center}}, energy, impulse});
    return struck ? static_cast<int>(*struck) : static_cast<int>(check("strike", struck.error()));
}

void WorldCalls::remove_pieces(const Aabb& box) {
    if (Simulation* simulation = live("remove_pieces")) check("remove_pieces", simulation->world().remove_pieces(box));
}

void WorldCalls::reset() {
    Simulation* simulation = live("reset");
    for (Member* member : simulation != nullptr ? simulation->members().all() : std::vector<Member*>()) member->reset();
}

void WorldCalls::refresh(const Object<"Node">& node) {
    if (Simulation* simulation = node ? live("refresh") : nullptr) simulation->proxies().note(node, true);
}

void WorldCalls::add_collider(Rid body) {
    if (Simulation* simulation = live("add_collider")) simulation->proxies().add_server_body(body);
}

void WorldCalls::remove_collider(Rid body) {
    if (Simulation* simulation = live("remove_collider")) simulation->proxies().remove_server_body(body);
}

Dictionary WorldCalls::statistics() {
    const Simulation* simulation = live("get_statistics");
    return simulation != nullptr ? simulation->statistics() : Dictionary();
}

void WorldCalls::declare(Class& c) {
    using Self = WorldCalls;
    c.method<&Self::shoot>(
        "shoot", {"from", "direction", {"speed", 350.0}, {"mass", 0.008}, {"shooter", Var()}},
        "A projectile that arrives at once, and goes on, slowed, through what it breaks. It pushes rigid bodies, and "
        "passes [param shooter]. It passes a [CharacterBody3D] too, and hits the bones of its [SunderRagdoll]. Gives "
        "what it struck, in order.");
    c.method<&Self::blast>("blast", {"center", {"radius", 2.0}, {"speed", 10.0}},
                           "Breaks all that is within the radius, and throws it outward with any rigid bodies.");
    c.method<&Self::detonate>("detonate", {"center", {"charge", 1.0}},
                              "So many kilograms of TNT. What breaks, and how far off, follows from its strength.");
    c.method<&Self::strike>("strike", {"center", {"radius", 0.25}, {"energy", 1000.0}, {"impulse", Vec3(0)}},
                            "A swing or a kick: so many joules for each destructible in a ball. Gives their number.");
    c.method<&Self::remove_pieces>("remove_pieces", {"box"}, "Deletes every piece and shard that reaches into a box.");
    c.method<&Self::reset>("reset", {}, "Calls [code]reset()[/code] on all of Sunder's nodes.");
    c.method<&Self::refresh>("refresh", {"node"},
                             "Has the colliders under a node looked at before the next step. Without this, a change "
                             "to a static one is noticed within some ticks.");
    c.method<&Self::add_collider>("add_collider", {"body"},
                                  "For a static body that was made on [PhysicsServer3D], as some terrain add-ons do. "
                                  "Call it again when that body changes. Nodes need no such call.");
    c.method<&Self::remove_collider>("remove_collider", {"body"}, "Undoes [method add_collider].");
    c.method<&Self::statistics>("get_statistics", {},
                                "Counts of things as they are now, and times summed since the start.");
    declare_replication(c);
}

void declare_world() {
    Class any =
        Class::declare<WorldCalls>("RefCounted", "The methods of [Sunder], for a viewport with a world of its own.",
                                   "[method Sunder.get_world] gives one.");
    WorldCalls::declare(any);
    Class main =
        Class::declare<Singleton>("Object", "Shots, blasts, saved games and multiplayer for all of Sunder's nodes.",
                                  "This singleton acts on the world of the game's window. Positions are global.");
    WorldCalls::declare(main);
    main.method<&Singleton::world_of>("get_world", {"node"}, "The same methods, for the world that a node is in.");
    main.signal("broke", "Any destructible, pane or cable has broken: one place to play sounds from.");
    main.signal("hit", "Any destructible, pane or ragdoll has struck something or been struck.");
}

}  // namespace sunder::godot

#include "bridge/simulation.h"

#include "bridge/event.h"
#include "core/errors.h"
#include "sunder/world/debris.h"

#include <algorithm>
#include <thread>

namespace sunder::godot {
namespace {

/// Adds the time that it lives to a sum.
class Stopwatch {
public:
    explicit Stopwatch(std::chrono::steady_clock::duration& sum) : sum_(sum) {}
    Stopwatch(const Stopwatch&) = delete;
    Stopwatch& operator=(const Stopwatch&) = delete;
    ~Stopwatch() { sum_ += std::chrono::steady_clock::now() - start_; }

private:
    std::chrono::steady_clock::duration& sum_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// The same contact, as the other object has it.
Event seen_from_other(Event event) {
    std::swap(event.object, event.other);
    std::swap(event.part, event.other_part);
    event.normal = -event.normal;
    return event;
}

}  // namespace

std::unique_ptr<Simulation> Simulation::create(const Var& host, NetworkRole role) {
    const Settings settings = read_settings();
    auto pool = std::make_unique<ThreadPool>(
        settings.threads != 0 ? settings.threads : std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    Result<World> world = World::create({.physics = {.executor = pool.get()},
                                         .rate = engine().call("get_physics_ticks_per_second").as<float>(),
                                         .solidity = settings.solidity,
                                         .role = role});
    const auto limit = [](std::uint32_t most) { return most != 0 ? most : no_index; };
    const Status made =
        world ? world->debris().set_budget({limit(settings.most_awake), limit(settings.most_debris)}) : world.error();
    if (made) return std::unique_ptr<Simulation>(new Simulation(host, settings, std::move(pool), *std::move(world)));
    print_error("Sunder cannot run with this project's settings: " + made.error().message);
    return nullptr;
}

Simulation::Simulation(Var host, const Settings& settings, std::unique_ptr<ThreadPool> pool, World world)
    : host_(std::move(host)),
      space_(host_.call("get_space").as<Rid>()),
      scenario_(host_.call("get_scenario").as<Rid>()),
      settings_(settings),
      pool_(std::move(pool)),
      world_(std::move(world)),
      drawn_feed_(*world_.feeds().open({.wrecks = WreckStyle::merged, .colliders = 0})),
      collider_feed_(*world_.feeds().open({.instances = false})),
      proxies_(world_, layers_, settings_, host_.number()),
      mirrors_(space_),
      drawing_(scenario_),
      members_(*this) {
    follow_gravity();
    proxies_.note(scene_tree().call("get_root"), true);
}

CollisionProfile Simulation::breakable_profile(std::uint32_t layer, std::uint32_t mask) {
    return layers_.profile(world_.physics(), Layers::Role::breakable, layer, mask);
}

void Simulation::settle() {
    for (const Rid gone : proxies_.catch_up()) mirrors_.forget(gone);
    members_.settle();
}

float Simulation::tick_seconds() const {
    return engine().call("get_time_scale").as<float>() / engine().call("get_physics_ticks_per_second").as<float>();
}

void Simulation::follow_gravity() {
    enum AreaParameter : std::uint8_t { strength = 1, direction = 2 };
    const Vec3 gravity = physics_server().call("area_get_param", space_, direction).as<Vec3>() *
                         physics_server().call("area_get_param", space_, strength).as<float>();
    if (gravity != world_.physics().gravity()) (void)world_.physics().set_gravity(gravity);
}

void Simulation::tick(std::vector<Signal>& signals) {
    const Stopwatch watch(all_time_);
    members_.touch_some();
    settle();

    // In slow motion Godot takes shorter steps, and Sunder fewer.
    const float seconds = tick_seconds();
    const double share = seconds * world_.def().rate;
    steps_owed_ = std::abs(share - 1) < 1e-5 ? 1 : steps_owed_ + share;
    seconds_since_step_ += seconds;
    if (steps_owed_ > 1e-5) {
        follow_gravity();
        proxies_.hand_in(std::exchange(seconds_since_step_, 0));
        for (; steps_owed_ > 1e-5; --steps_owed_) step(signals);
        proxies_.hand_back();
    }
    mirrors_.follow(*world_.feeds().read(collider_feed_), members_);
    mirrors_.spare(world_.physics(), proxies_.movers(), std::max(seconds, 1 / world_.def().rate));
}

void Simulation::step(std::vector<Signal>& signals) {
    for (Member* member : members_.stepped()) member->before_step(world_);
    {
        const Stopwatch watch(step_time_);
        if (const Status stepped = world_.step(); !stepped)
            print_error("Sunder's step failed: " + stepped.error().message);
    }
    // A node may make calls as it hears an event, and the events of those come with the next step.
    for (const Event& event : world_.events()) hear(event, signals);
    for (Member* member : members_.stepped()) member->after_step(world_);
}

void Simulation::hear(const Event& event, std::vector<Signal>& signals) {
    Member* member = members_.find(event.object);
    if (event.type == EventType::warning) {
        const Var node = node_in_tree(node_of(event.object));
        const std::string message = (node ? node.call("get_path").as<std::string>() : "Sunder") + ": " + event.message;
        if (warned_of_.insert(message).second) print_warning(message);
        return;
    }
    if (member != nullptr) tell(*member, event, signals);
    Member* other = members_.find(event.other);
    if (other != nullptr && other != member && event.type != EventType::broke) {
        const bool mutual = event.type == EventType::hit || event.other.kind == ObjectKind::character;
        if (mutual) tell(*other, seen_from_other(event), signals);
    }

    // Godot's own solver sees none of these contacts, so it cannot report them.
    if (event.type == EventType::hit && (member == nullptr) != (other == nullptr)) {
        const Var body = Var::find(node_of(member != nullptr ? event.other : event.object));
        if (!body.is("RigidBody3D") || !body.call("is_contact_monitor_enabled")) return;
        const Var struck = (member != nullptr ? member : other)->self();
        const auto is_told = [&](const Signal& each) {
            return each.emitter == body.number() && each.argument.number() == struck.number();
        };
        if (std::ranges::any_of(signals, is_told)) return;
        for (const char* name : {"body_entered", "body_exited"}) signals.push_back({body.number(), name, struck});
    }
}

void Simulation::tell(Member& member, const Event& event, std::vector<Signal>& signals) {
    const bool sounds = event.type == EventType::broke || event.type == EventType::hit;
    const bool sprays = sounds || event.type == EventType::dust || event.type == EventType::created;
    if (const Spray spray = sprays && settings_.effects ? member.spray() : Spray(); spray.dust + spray.chips > 0) {
        if (!effects_) effects_.emplace(scenario_);
        effects_->emit(event, spray);
    }
    const char* name = member.hear(world_, event);
    if (name == nullptr) return;
    Var argument;
    for (const Var& emitter : {member.self(), sounds ? Var::singleton("Sunder") : Var()}) {
        if (!emitter || !emitter.call("has_connections", name)) continue;
        if (!argument) argument = EventObject::make(event, member.number(), node_of(event.other));
        signals.push_back({emitter.number(), name, argument});
    }
}

void Simulation::draw(bool paused) {
    const Stopwatch watch(all_time_);
    settle();
    if (!paused) {
        const float left = 1 - engine().call("get_physics_interpolation_fraction").as<float>();
        const double blend = 1 + steps_owed_ - left * tick_seconds() * world_.def().rate;
        (void)world_.set_blend(static_cast<float>(std::clamp(blend, 0.0, 1.0)));
    }
    drawing_.follow(*world_.feeds().read(drawn_feed_), members_);
    if (effects_) effects_->show(world_.time() - (1 - world_.blend()) / world_.def().rate);
}

ObjectNumber Simulation::node_of(ObjectId object) const {
    const Member* member = members_.find(object);
    return member != nullptr ? member->number() : proxies_.node_of(object.as<BodyId>());
}

Dictionary Simulation::statistics() const {
    using Seconds = std::chrono::duration<double>;
    const DebrisCounts debris = world_.debris().counts();
    Dictionary all;
    all.set("objects", members_.object_count());
    all.set("proxies", proxies_.count());
    all.set("colliders", mirrors_.count());
    all.set("debris", debris.total);
    all.set("awake_debris", debris.awake);
    all.set("draw_calls", drawing_.surface_count());
    all.set("particles", effects_ ? effects_->emitted() : 0);
    all.set("steps", world_.step_count());
    all.set("step_seconds", Seconds(step_time_).count());
    all.set("addon_seconds", Seconds(all_time_ - step_time_).count());
    return all;
}

}  // namespace sunder::godot

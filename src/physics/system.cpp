// Starts a Physics, in a Jolt system of its own or in a host's.
#include "physics/system.h"

#include "core/errors.h"
#include "physics/checks.h"
#include "physics/footing.h"
#include "physics/guest.h"
#include "physics/hooks.h"
#include "physics/pair_filter.h"
#include "physics/slots.h"
#include "sunder/core/limits.h"

#include <Jolt/RegisterTypes.h>

namespace sunder {
namespace {

/// How far bodies may rest inside each other, in metres. Glass is 4 mm thick.
constexpr float slop = 0.001F;

/// Room for the contacts and islands of one update. Pages that are never touched take no memory.
JPH::uint scratch_bytes(const PhysicsDef& def) {
    const std::uint64_t wanted = std::uint64_t{def.max_contacts} * 1024 + std::uint64_t{def.max_bodies} * 256;
    return static_cast<JPH::uint>(std::min<std::uint64_t>(wanted + (1 << 20), 1 << 29));
}

std::vector<std::string> built_in_channels() {
    return {"world_static", "world_dynamic", "physics_body", "pawn",       "ragdoll",    "destructible",
            "debris",       "trigger",       "cable",        "projectile", "visibility", "camera"};
}

}  // namespace

OwnSystem::OwnSystem(const PhysicsDef& def) : allocator(scratch_bytes(def)) {
    system.Init(def.max_bodies, 0, 2 * def.max_contacts, def.max_contacts, *this, *this, *this);
    system.SetGravity(jolt(def.gravity));
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = slop;
    settings.mNumVelocitySteps = def.iterations;
    system.SetPhysicsSettings(settings);
    lift_sunken_hulls(system);
}

Physics::Data::Data(const PhysicsDef& physics_def)
    : def(physics_def),
      hooks(std::make_unique<SimulationHooks>(*this)),
      pair_filter(new PairFilter(this)),
      channel_names(built_in_channels()),
      materials(1) {
    if (def.host == nullptr) {
        start_own_system();
        return;
    }
    guest = std::make_unique<Guest>(*this, *def.host);
    def.host = &guest->host();
    system = def.host->system;
    JPH::PhysicsSettings settings = system->GetPhysicsSettings();
    if (def.host->lower_slop) settings.mPenetrationSlop = std::min(settings.mPenetrationSlop, slop);
    system->SetPhysicsSettings(settings);
}

Physics::Data::~Data() {
    if (updating) hooks->uninstall();
    if (guest) clear();
}

void Physics::Data::start_own_system() {
    own.reset();
    own = std::make_unique<OwnSystem>(def);
    system = &own->system;
}

JPH::Body* Physics::Data::jolt_body(BodyId id) const {
    if (const BodyRecord* record = bodies.find(id)) return record->body;
    if (!guest || id.generation != host_generation || (id.index & JPH::BodyID::cBroadPhaseBit) != 0) return nullptr;
    return jolt_body(JPH::BodyID(id.index));
}

JPH::ObjectLayer Physics::Data::layer_of(const BodyRecord& record) const {
    const bool fixed = record.motion == Motion::fixed;
    const JoltHost* host = def.host;
    if (guest && host->layer_of) return static_cast<JPH::ObjectLayer>(host->layer_of(record.collision, record.motion));
    if (guest) return static_cast<JPH::ObjectLayer>(fixed ? host->static_layer : host->moving_layer);
    if (!simulates(record.collision.mode)) return OwnSystem::ghost_layer;
    return fixed ? OwnSystem::static_layer : OwnSystem::moving_layer;
}

CollisionProfile Physics::Data::profile_of(const JPH::Body& body) const {
    if (const BodyRecord* record = record_of(body)) return record->collision;
    if (guest && def.host->profile_of) return def.host->profile_of(body.GetObjectLayer());
    if (body.IsSensor()) return profiles::trigger;
    return body.IsStatic() ? profiles::block_all : CollisionProfile{};
}

void Physics::Data::note_tree_changes(std::size_t count) {
    // Each change deepens Jolt's tree and may take a node for good. It aborts if they run out before an update.
    unsettled = true;
    tree_changes += static_cast<std::uint32_t>(count);
    if (guest) return;  // A rebuild is not safe beside a host's other threads, so there check_room() says when to stop.
    const std::uint32_t patience = std::max(256U, system->GetNumBodies() / 4);
    if (tree_changes < std::min(patience, system->GetMaxBodies() / 4)) return;
    system->OptimizeBroadPhase();
    tree_changes = 0;
}

Result<Physics> Physics::create(const PhysicsDef& def) {
    SUNDER_TRY(check_vector("gravity", def.gravity));
    SUNDER_TRY(require_between("the greatest number of bodies", def.max_bodies, 1, limits::bodies));
    SUNDER_TRY(require_between("the greatest number of contacts", def.max_contacts, 4, 2.0 * limits::bodies));
    SUNDER_TRY(require_between("the number of solver iterations", def.iterations, 2, 255));
    if (def.host != nullptr && def.host->system == nullptr) return invalid("the Jolt host has no PhysicsSystem");
    if (!JPH::VerifyJoltVersionID()) {
        return fail(ErrorCode::system,
                    "Sunder was built with another version or other options than the Jolt it runs on");
    }
    SUNDER_TRY(keep_slots());
    if (def.host != nullptr) SUNDER_TRY(check_slots_are_free(*def.host->system));
    return Physics(std::make_unique<Data>(def));
}

Physics::Physics(std::unique_ptr<Data> data) : data_(std::move(data)) {}
Physics::Physics(Physics&&) noexcept = default;
Physics& Physics::operator=(Physics&&) noexcept = default;
Physics::~Physics() = default;

Vec3 Physics::gravity() const {
    return plain(data_->system->GetGravity());
}

Status Physics::set_gravity(const Vec3& gravity) {
    SUNDER_TRY(check_vector("gravity", gravity));
    if (gravity == this->gravity()) return {};
    data_->system->SetGravity(jolt(gravity));
    data_->wake_in({Vec3(-FLT_MAX), Vec3(FLT_MAX)});
    return {};
}

Result<Channel> Physics::add_channel(std::string_view name) {
    if (Result<Channel> known = find_channel(name)) return known;
    if (name.empty()) return invalid("a channel needs a name");
    std::vector<std::string>& names = data_->channel_names;
    if (names.size() >= static_cast<std::size_t>(Channel::first_custom) + max_custom_channels) {
        return fail(ErrorCode::limit_exceeded, "there is no room for the channel \"", name, "\": a world may name ",
                    max_custom_channels, " of its own");
    }
    names.emplace_back(name);
    return static_cast<Channel>(names.size() - 1);
}

Result<Channel> Physics::find_channel(std::string_view name) const {
    const std::vector<std::string>& names = data_->channel_names;
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return unknown_name("channel", name, names);
    return static_cast<Channel>(found - names.begin());
}

Result<CollisionProfile> built_in_profile(std::string_view name) {
    const std::vector<std::string> names{"no_collision", "block_all", "physics_actor", "destructible",
                                         "pawn",         "ragdoll",   "debris",        "trigger"};
    constexpr std::array all{profiles::no_collision, profiles::block_all, profiles::physics_actor,
                             profiles::destructible, profiles::pawn,      profiles::ragdoll,
                             profiles::debris,       profiles::trigger};
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return unknown_name("collision profile", name, names);
    return all[found - names.begin()];
}

BodyId from_jolt(const Physics& physics, const JPH::BodyID& body) {
    const JPH::Body* found = body.IsInvalid() ? nullptr : physics.data().jolt_body(body);
    return found != nullptr ? physics.data().id_of(*found) : BodyId{};
}

JPH::BodyID to_jolt(const Physics& physics, BodyId body) {
    const JPH::Body* found = physics.data().jolt_body(body);
    return found != nullptr ? found->GetID() : JPH::BodyID();
}

}  // namespace sunder

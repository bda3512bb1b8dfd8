#include "physics/system.h"

#include "core/errors.h"
#include "physics/contact_capacity.h"
#include "physics/job_system.h"

#include <Jolt/Physics/Body/BodyLock.h>

namespace sunder {

/// Layers only sort bodies into trees. Channels are left to the pair filter, which works in a host's system too.
class OwnSystem final : JPH::BroadPhaseLayerInterface, JPH::ObjectVsBroadPhaseLayerFilter, JPH::ObjectLayerPairFilter {
public:
    static constexpr JPH::ObjectLayer static_layer = 0;
    static constexpr JPH::ObjectLayer moving_layer = 1;
    static constexpr JPH::ObjectLayer kinematic_layer = 3;
    static constexpr JPH::ObjectLayer ghost_layer = 2;  ///< Bodies that do not simulate.

    explicit OwnSystem(const PhysicsDef& def) : room(system, def) {
        system.Init(def.max_bodies, 0, 2 * room.capacity(), room.capacity(), *this, *this, *this);
        system.SetGravity(jolt(def.gravity));
        JPH::PhysicsSettings settings;
        settings.mPenetrationSlop = tuning.slop;
        settings.mNumVelocitySteps = def.iterations;
        system.SetPhysicsSettings(settings);
    }

    JPH::PhysicsSystem system;
    ContactCapacity room;
    ExecutorJobSystem jobs;

private:
    JPH::uint GetNumBroadPhaseLayers() const override { return 4; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
#if defined(JPH_EXTERNAL_PROFILE) || defined(JPH_PROFILE_ENABLED)
    const char* GetBroadPhaseLayerName(JPH::BroadPhaseLayer /*layer*/) const override { return "Sunder"; }
#endif
    bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
        return a != ghost_layer && b.GetValue() != ghost_layer &&
               (a != barrier_search_layer || b.GetValue() != moving_layer);
    }
    bool ShouldCollide(JPH::ObjectLayer /*a*/, JPH::ObjectLayer /*b*/) const override { return true; }
};

JoltSystem::JoltSystem(const PhysicsDef& def) {
    if (def.host == nullptr) {
        restart(def);
        return;
    }
    host_ = *def.host;
    system_ = host_->system;
    JPH::PhysicsSettings settings = system_->GetPhysicsSettings();
    if (host_->lower_slop) settings.mPenetrationSlop = std::min(settings.mPenetrationSlop, tuning.slop);
    system_->SetPhysicsSettings(settings);
}

JoltSystem::~JoltSystem() = default;

void JoltSystem::restart(const PhysicsDef& def) {
    own_.reset();
    own_ = std::make_unique<OwnSystem>(def);
    system_ = &own_->system;
}

bool JoltSystem::update(float seconds, Executor* executor) {
    own_->jobs.use(executor);
    own_->room.prepare_update();
    if (system_->Update(seconds, 1, &own_->room, &own_->jobs) == JPH::EPhysicsUpdateError::None) return true;
    own_->room.note_overflow();
    return false;
}

void JoltSystem::prepare_restore(std::size_t bytes) {
    own_->room.prepare_restore(bytes);
}

JPH::Body* JoltSystem::find_under_lock(const JPH::BodyID& id) const {
    const JPH::BodyLockRead lock(system_->GetBodyLockInterface(), id);
    return lock.Succeeded() ? const_cast<JPH::Body*>(&lock.GetBody()) : nullptr;
}

JPH::ObjectLayer JoltSystem::layer_of(const BodyRecord& record) const {
    const bool fixed = record.motion == Motion::fixed;
    if (host_ && host_->layer_of)
        return static_cast<JPH::ObjectLayer>(host_->layer_of(record.collision, record.motion));
    if (host_) return static_cast<JPH::ObjectLayer>(fixed ? host_->static_layer : host_->moving_layer);
    if (!simulates(record.collision.mode)) return OwnSystem::ghost_layer;
    if (record.motion == Motion::kinematic) return OwnSystem::kinematic_layer;
    return fixed ? OwnSystem::static_layer : OwnSystem::moving_layer;
}

void JoltSystem::enter(std::span<JPH::BodyID> ids, bool wake) {
    if (ids.empty()) return;
    const int count = static_cast<int>(ids.size());
    interface().AddBodiesFinalize(ids.data(), count, interface().AddBodiesPrepare(ids.data(), count),
                                  wake ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    note_tree_changes(ids.size() / 3 + 1);
    if (own_) own_->room.note_new_bodies(ids);
}

void JoltSystem::note_tree_changes(std::size_t count) {
    unsettled = true;
    tree_changes_ += static_cast<std::uint32_t>(count);
    if (host_) return;  // A rebuild is not safe beside its other threads.
    const std::uint32_t patience = std::max(256U, system_->GetNumBodies() / 4);
    if (tree_changes_ < std::min(patience, system_->GetMaxBodies() / 4)) return;
    system_->OptimizeBroadPhase();
    tree_changes_ = 0;
}

Status JoltSystem::check_tree() const {
    if (tree_changes_ <= system_->GetMaxBodies()) return {};
    return fail(ErrorCode::limit_exceeded, "more bodies were added since the game's last update than its Jolt ",
                "system has room for, and its broad phase would overflow: update it first");
}

}  // namespace sunder

// The Jolt system that a Physics runs in: one of its own, or a host's.
#pragma once

#include "physics/body_record.h"
#include "sunder/physics/jolt.h"

#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>
#include <optional>
#include <span>

namespace sunder {

class OwnSystem;

/// In a system of our own: no body is on it, and it meets only static and kinematic ones.
inline constexpr JPH::ObjectLayer barrier_search_layer = 4;

class JoltSystem {
public:
    explicit JoltSystem(const PhysicsDef& def);
    ~JoltSystem();

    JPH::PhysicsSystem* operator->() const { return system_; }
    /// Null in a system of our own.
    const JoltHost* host() const { return host_ ? &*host_ : nullptr; }

    /// For a system of our own: replaces it by an empty one.
    void restart(const PhysicsDef& def);
    /// For a system of our own. False if contacts were dropped.
    bool update(float seconds, Executor* executor);
    /// For a system of our own: makes room for so many bytes of Jolt's saved state.
    void prepare_restore(std::size_t bytes);

    JPH::BodyInterface& interface() const {
        return own_ ? system_->GetBodyInterfaceNoLock() : system_->GetBodyInterface();
    }
    /// Null for a stale id. Not for use inside Jolt's update, which holds the locks.
    JPH::Body* find(const JPH::BodyID& id) const {
        return own_ ? system_->GetBodyLockInterfaceNoLock().TryGetBody(id) : find_under_lock(id);
    }

    /// Calls `visit(body)`, in no fixed order, for each body whose bounds reach into `box`.
    template <class Visit>
    void for_bodies_in(const Aabb& box, Visit visit, const JPH::BroadPhaseLayerFilter& trees = {},
                       const JPH::ObjectLayerFilter& layers = {}) const {
        const JPH::AABox bounds = jolt(box);
        auto found = collector<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto& /*self*/) {
            // The broad phase's own boxes are wider, by amounts that depend on its history.
            const JPH::Body* body = find(id);
            if (body != nullptr && body->GetWorldSpaceBounds().Overlaps(bounds)) visit(*body);
        });
        system_->GetBroadPhaseQuery().CollideAABox(bounds, found, trees, layers);
    }

    /// The same for those whose layers `body` collides with. Dynamic ones are left out unless they are asked for.
    template <class Visit>
    void for_bodies_near(const JPH::Body& body, const Aabb& box, bool dynamic_too, Visit visit) const {
        const JPH::ObjectLayer layer = own_ && !dynamic_too ? barrier_search_layer : body.GetObjectLayer();
        const auto visit_wanted = [&](const JPH::Body& other) {
            if (&other != &body && (dynamic_too || !other.IsDynamic())) visit(other);
        };
        for_bodies_in(box, visit_wanted, system_->GetDefaultBroadPhaseLayerFilter(layer),
                      system_->GetDefaultLayerFilter(layer));
    }

    JPH::ObjectLayer layer_of(const BodyRecord& record) const;
    /// Puts bodies that were created into the broad phase.
    void enter(std::span<JPH::BodyID> ids, bool wake);
    /// Each change deepens Jolt's tree and may take a node for good. It aborts if they run out before an update.
    void note_tree_changes(std::size_t count);
    /// Refuses further bodies when a host's tree has had too many.
    Status check_tree() const;
    void note_update() { tree_changes_ = 0; }

    bool unsettled = false;  ///< Jolt needs one more update, even if nothing is awake.

private:
    JPH::Body* find_under_lock(const JPH::BodyID& id) const;

    std::optional<JoltHost> host_;
    std::unique_ptr<OwnSystem> own_;
    JPH::PhysicsSystem* system_ = nullptr;
    std::uint32_t tree_changes_ = 0;
};

}  // namespace sunder

// What is inside a Physics.
#pragma once

#include "core/prefetch.h"
#include "core/slot_map.h"
#include "core/sort_unique.h"
#include "physics/bridge.h"
#include "physics/journal.h"
#include "physics/proxies.h"
#include "physics/shapes.h"
#include "sunder/physics/jolt.h"
#include "sunder/physics/physics.h"

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

namespace sunder {

inline constexpr float max_speed = 2000;    ///< m/s.
inline constexpr float max_spin = 100;      ///< rad/s.
inline constexpr float wake_reach = 0.03F;  ///< Metres: a little more than Jolt's contacts reach.

/// The id of a host's own body has this generation, and Jolt's id as its index.
inline constexpr std::uint32_t host_generation = 0xFFFFFFFF;

inline bool simulates(CollisionMode mode) {
    return mode >= CollisionMode::simulation_only;
}

inline bool answers_queries(CollisionMode mode) {
    return mode == CollisionMode::query_only || mode == CollisionMode::both;
}

/// Takes out the first `value`, if there is one.
template <class T>
void erase_one(std::vector<T>& values, const T& value) {
    if (const auto found = std::ranges::find(values, value); found != values.end()) values.erase(found);
}

/// Puts an id into an ordered list, or takes it out.
inline void set_listed(std::vector<BodyId>& ids, BodyId id, bool listed) {
    const auto place = std::ranges::lower_bound(ids, id);
    const bool found = place != ids.end() && *place == id;
    if (listed && !found) ids.insert(place, id);
    if (!listed && found) ids.erase(place);
}

/// What a setup, a scale and a mass come to.
struct BodyForm {
    BodySetup setup;  ///< As it was given.
    Vec3 scale{1};
    MassDef mass_def;

    BodySetup scaled;
    BodyMass mass;
    JPH::RefConst<JPH::Shape> shape;
    std::vector<const Material*> materials;  ///< Those of the setup.

    /// Empty until a shape's mode is set on this body. It then gets a tree of its own, in which shapes that are off
    /// are swapped for empty ones, so that a host's queries miss them too.
    std::vector<CollisionMode> modes;
    JPH::Ref<JPH::CompoundShape> own_tree;

    const SetupForm& simple() const { return scaled.data().simple; }
    CollisionMode mode_of(std::uint32_t index) const {
        return modes.empty() ? simple().shapes[index].mode : modes[index];
    }
};

struct alignas(64) BodyRecord {
    // What every step touches of a body that moves is in the first two lines of the cache.
    JPH::Body* body = nullptr;  ///< Null while it has no simulation state.
    BodyTag tag;
    Pose pose;
    Pose previous_pose;
    std::uint64_t moved_in_step = 0;  ///< `previous_pose` holds only if this is the last step.
    std::optional<Pose> target;       ///< For the next step.
    Motion motion = Motion::dynamic;

    CollisionProfile collision;
    std::uint32_t group = 0;
    std::vector<BodyId> excluded;
    std::vector<BodyId> joined;  ///< One entry for each joint that turns collision off.

    BodyProperties properties;
    const Material* material = nullptr;
    std::vector<JointId> joints;
    BodyForm form;
    std::optional<VolumeEffect> effect;

    Vec3 parked_velocity{0};  ///< While it has no simulation state.
    Vec3 parked_spin{0};
    std::uint64_t parked_user_data = 0;
};

/// Asks for the memory that reading or moving a body will need.
inline void prefetch_motion(const BodyRecord& record) {
    prefetch(&record.target, 1);
    if (record.body != nullptr) prefetch(record.body, sizeof(JPH::Body) + 64);
}

struct JointRecord {
    JointDef def;
    JPH::Ref<JPH::TwoBodyConstraint> constraint;  ///< Null while one of its bodies has no simulation state.
    /// The impulses of the last step, in N s and N m s, but for those of its last collision step, which Jolt has.
    float earlier_push = 0;
    float earlier_twist = 0;
};

struct OverlapPair {
    BodyId a;  ///< The lower id.
    BodyId b;
    BodyTag tag_a;
    BodyTag tag_b;
    bool cosmetic = false;  ///< One of them is. Volumes act on it, but no event tells of it.

    bool operator<(const OverlapPair& other) const { return std::tie(a, b) < std::tie(other.a, other.b); }
    bool operator==(const OverlapPair& other) const { return a == other.a && b == other.b; }
};

/// A volume that may act on a body in this step.
struct VolumeClaim {
    BodyId body;
    std::int64_t rank = 0;  ///< The lowest wins.
    BodyId volume;
    auto operator<=>(const VolumeClaim&) const = default;
};

class Guest;
class OwnSystem;
class SimulationHooks;

struct Physics::Data {
    static constexpr std::uint32_t first_group = 0x80000000;  ///< Lower numbers are left to the caller.

    explicit Data(const PhysicsDef& physics_def);
    ~Data();

    PhysicsDef def;
    std::unique_ptr<Guest> guest;    ///< Null in a system of our own.
    std::unique_ptr<OwnSystem> own;  ///< Null in a host's system.
    JPH::PhysicsSystem* system = nullptr;
    std::unique_ptr<SimulationHooks> hooks;
    JPH::Ref<JPH::GroupFilter> pair_filter;

    // All of this is in a snapshot.
    SlotMap<BodyId, BodyRecord> bodies;
    SlotMap<JointId, JointRecord> joints;
    std::vector<std::string> channel_names;
    std::uint32_t last_group = first_group;
    std::uint64_t steps = 0;
    float step_seconds = 1.0F / 60;
    bool unsettled = false;               ///< Jolt needs one more update, even if nothing is awake.
    std::vector<BodyId> awake;            ///< After the last step, in order.
    std::vector<BodyId> targeted;         ///< Given a target since the last step.
    std::vector<BodyId> arrived;          ///< Kinematic bodies that had one in the last step.
    std::vector<BodyId> changed;          ///< Whose overlaps must be found again.
    std::vector<OverlapPair> overlaps;    ///< In order.
    std::vector<JointBreak> lost_joints;  ///< With their bodies, since the last step.
    std::vector<BodyId> runaways;         ///< Stopped in the last step.
    bool protects_owned_bodies = false;
    std::vector<Aabb> disturbed;  ///< Where bodies were woken, since the last step.

    // This follows from the above.
    std::vector<BodyId> sensors;  ///< The bodies that overlap some channel, in order.
    std::deque<Material> materials;
    std::map<std::tuple<const void*, float, float, float>, std::weak_ptr<const BodySetup::Data>> scaled_setups;
    float overhang = 0;  ///< The greatest of any setup.
    bool filter_shapes = false;
    std::uint32_t tree_changes = 0;  ///< To Jolt's broad phase, since it was last rebuilt.

    std::uint32_t collision_steps = 1;  ///< Into which a host split the last step.
    bool updating = false;              ///< Between before_update() and after_update().
    StepReport report;
    std::vector<Aabb> disturbed_before;
    DirtySet journal;
    Proxies proxies;

    // Shortcuts, which change no result.
    JPH::BodyIDVector active;
    JPH::BodyIDVector last_active;  ///< Jolt's list when recall_awake() last sorted it into `last_awake`.
    std::vector<BodyId> last_awake;
    bool had_breakable_joint = false;

    // Scratch.
    std::vector<BodyId> awake_before;
    std::vector<BodyId> awake_after;
    std::vector<JPH::BodyID> jolt_ids;
    std::vector<OverlapPair> next_overlaps;
    std::vector<VolumeClaim> claims;
    std::vector<Hit> crossed;

    JPH::BodyInterface& interface() const {
        return own ? system->GetBodyInterfaceNoLock() : system->GetBodyInterface();
    }
    const JPH::BroadPhaseQuery& broad_phase() const { return system->GetBroadPhaseQuery(); }
    /// Not for use inside Jolt's update, which holds the locks.
    JPH::Body* jolt_body(const JPH::BodyID& id) const {
        if (own) return system->GetBodyLockInterfaceNoLock().TryGetBody(id);
        const JPH::BodyLockRead lock(system->GetBodyLockInterface(), id);
        return lock.Succeeded() ? const_cast<JPH::Body*>(&lock.GetBody()) : nullptr;
    }

    bool owns(const JPH::Body& body) const { return body.GetCollisionGroup().GetGroupFilter() == pair_filter; }
    BodyId id_of(const JPH::Body& body) const {
        if (owns(body)) return bodies.id_at(body.GetCollisionGroup().GetSubGroupID());
        return {body.GetID().GetIndexAndSequenceNumber(), host_generation};
    }
    /// Null for a host's body.
    const BodyRecord* record_of(const JPH::Body& body) const { return owns(body) ? bodies.find(id_of(body)) : nullptr; }
    /// Ours or the host's. Null for a stale id, or a body with no simulation state.
    JPH::Body* jolt_body(BodyId id) const;

    /// Calls `visit(body)`, in no fixed order, for each body whose bounds reach into `box`.
    template <class Visit>
    void for_bodies_in(const Aabb& box, Visit visit) const {
        const JPH::AABox bounds = jolt(box);
        auto found = collector<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto& /*self*/) {
            // The broad phase's own boxes are wider, by amounts that depend on its history.
            const JPH::Body* body = jolt_body(id);
            if (body != nullptr && body->GetWorldSpaceBounds().Overlaps(bounds)) visit(*body);
        });
        broad_phase().CollideAABox(bounds, found);
    }

    // system.cpp
    void start_own_system();
    JPH::ObjectLayer layer_of(const BodyRecord& record) const;
    CollisionProfile profile_of(const JPH::Body& body) const;
    void note_tree_changes(std::size_t count);

    // forms.cpp
    Result<const Material*> keep(const Material& material);
    Result<BodyForm> make_form_of(const BodySetup& setup, const Vec3& scale, const MassDef& mass,
                                  const Material& material, Motion motion);
    Status set_shape_mode(BodyForm& form, std::uint32_t index, CollisionMode mode);
    BodyShape describe(const JPH::Body& body, const JPH::SubShapeID& shape, bool complex = false) const;

    // bodies.cpp
    Status check_room(std::size_t count) const;
    /// Makes Jolt's body, which enter() then puts into the broad phase. It fails only if a host's other threads have
    /// filled the system since check_room().
    Status create_state(BodyId id, BodyRecord& record);
    /// The record's pose, unless a host has moved the body through Jolt.
    Pose pose_of(const BodyRecord& record) const;
    /// Takes such a move into the record, as a jump.
    void follow_host(BodyId id, BodyRecord& record);
    void enter(std::span<JPH::BodyID> ids, bool wake);
    void destroy_states(std::span<const BodyId> ids);
    void clear();
    void wake_in(const Aabb& box);
    /// Wakes a body and what touches it, and has its contacts and overlaps found again.
    void disturb(BodyId id, const BodyRecord& record);
    /// Our ids for those of Jolt's that are ours, in order.
    void list_ours(std::span<const JPH::BodyID> jolts, std::vector<BodyId>& ids) const;
    void list_awake(std::vector<BodyId>& ids) const;
    /// The same, but next to free if no body has woken or slept since the last call.
    void recall_awake(std::vector<BodyId>& ids);
    void forget_awake();

    // joints.cpp
    void create_constraint(JointId id, JointRecord& joint);
    void destroy_constraint(JointRecord& joint);
    void rebuild_constraints(const BodyRecord& record);
    void wake_bodies_of(const JPH::TwoBodyConstraint& constraint) const;
    void link(JointId id, const JointDef& joint);
    JointBreak break_joint(JointId id);
    void break_overloaded_joints();
    /// Its force and torque are the means over the last step.
    JointState state_of(const JointRecord& joint) const;
    /// For a host that splits its update. `left` counts this one.
    void begin_collision_step(bool first, std::uint32_t left);

    // queries.cpp
    /// Reports a begin and an end for each overlap that a body went right through in the last step.
    void report_crossings(BodyId id, const BodyRecord& record);

    // overlaps.cpp
    void update_overlaps();
    void apply_volumes();
};

Status check_motion(const BodySetup& setup, Motion motion);

inline JPH::EMotionQuality motion_quality(const BodyProperties& properties) {
    return properties.continuous ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
}

/// Gives Jolt's body the record's mass and properties.
void apply_properties(const BodyRecord& record);

/// Finds where two bodies touch, with points measured from the centre of mass of `a`.
void collide_bodies(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeSettings& settings,
                    JPH::CollideShapeCollector& found);

/// Whether groups, exclusions and joints leave two bodies free to meet.
bool may_meet(BodyId a, const BodyRecord& first, BodyId b, const BodyRecord& second);

inline bool is_sensor(const CollisionProfile& profile) {
    return answers_queries(profile.mode) && (profile.overlaps & ~profile.blocks) != 0;
}

inline JPH::EMotionType jolt(Motion motion) {
    static_assert(static_cast<int>(JPH::EMotionType::Static) == 0 && static_cast<int>(JPH::EMotionType::Dynamic) == 2);
    return static_cast<JPH::EMotionType>(motion);
}

}  // namespace sunder

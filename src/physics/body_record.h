// All that the physics keeps of one body.
#pragma once

#include "core/prefetch.h"
#include "physics/body_form.h"
#include "sunder/physics/joint.h"

#include <Jolt/Physics/Body/Body.h>

#include <algorithm>
#include <vector>

namespace sunder {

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

/// How a body comes to rest. See sleep_manager.h.
struct SleepState {
    Pose anchor;  ///< It has stayed near this for `calm_seconds`.
    float calm_seconds = 0;
    float slow_seconds = 0;
    bool frozen = false;
    bool listed = false;  ///< By SleepManager, as frozen.

    std::uint64_t fell_in = 0;  ///< The last step in which it fell fast, or zero.

    // Each is the last step in which it was so.
    std::uint64_t borne_in = 0;      ///< Gravity held it against something.
    std::uint64_t grounded_in = 0;   ///< It lay on something static or frozen, in a crowd.
    std::uint64_t covered_in = 0;    ///< Something lay on it, in a crowd.
    std::uint64_t shifted_in = 0;    ///< It was far enough from its anchor that what is frozen on it must wake.
    std::uint64_t stirred_in = 0;    ///< It moved so much that what is awake on it must stay so.
    std::uint64_t disturbed_in = 0;  ///< It was not to be frozen.
    std::uint64_t pulled_in = 0;     ///< Cables gave it `cable_force`.
    Vec3 cable_force{0};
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

    float ballast = 0;      ///< kg. See ballast.h.
    float solved_mass = 0;  ///< With that, in the last update. Infinite if it was frozen.
    bool starts_cold = false;
    float headroom = 0;  ///< Metres from the ground, or deep in it if below zero, as the last step began.
    SleepState sleep_state;

    CollisionProfile collision;
    std::uint32_t group = 0;
    bool flying = false;  ///< See flights.h.
    std::vector<BodyId> excluded;
    std::vector<BodyId> joined;  ///< One entry for each joint that turns collision off.

    BodyProperties properties;
    const Material* material = nullptr;
    std::vector<JointId> joints;
    std::vector<BodyId> tied;  ///< The other end of each, in no order.
    BodyForm form;
    std::optional<VolumeEffect> effect;

    Vec3 parked_velocity{0};  ///< While it has no simulation state.
    Vec3 parked_spin{0};
    std::uint64_t parked_user_data = 0;
};

/// From its centre of mass to its furthest point, or a little more.
inline float radius_of(const JPH::Body& body) {
    return body.GetShape()->GetLocalBounds().GetExtent().Length();
}

/// About that of its fastest point.
inline float speed_of(const JPH::Body& body) {
    return body.GetLinearVelocity().Length() + body.GetAngularVelocity().Length() * radius_of(body) / 2;
}

/// About how far any point within `radius` of `center` is from one pose to the other.
inline float travel_between(const Pose& from, const Pose& to, const Vec3& center, float radius) {
    const Quat turn = to.rotation * glm::conjugate(from.rotation);
    return glm::distance(from.apply(center), to.apply(center)) + 2 * radius * glm::length(Vec3(turn.x, turn.y, turn.z));
}

/// Asks for the memory that reading or moving a body will need.
inline void prefetch_motion(const BodyRecord& record) {
    prefetch(&record.target, 1);
    if (record.body != nullptr) prefetch(record.body, sizeof(JPH::Body) + 64);
}

inline JPH::EMotionQuality motion_quality(const BodyProperties& properties) {
    return properties.continuous ? JPH::EMotionQuality::LinearCast : JPH::EMotionQuality::Discrete;
}

inline bool is_continuous(const JPH::Body& body) {
    return body.IsDynamic() && body.GetMotionProperties()->GetMotionQuality() == JPH::EMotionQuality::LinearCast;
}

/// Gives Jolt's body the record's mass and properties.
void apply_properties(const BodyRecord& record);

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

// Bodies, joints, volumes and queries, over Jolt.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/drawable.h"
#include "sunder/physics/body.h"
#include "sunder/physics/channels.h"
#include "sunder/physics/contact.h"
#include "sunder/physics/joint.h"
#include "sunder/physics/proxy.h"
#include "sunder/physics/query.h"
#include "sunder/physics/setup.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace sunder {

struct JoltHost;

struct PhysicsDef {
    Vec3 gravity{0, -9.81F, 0};
    std::uint32_t max_bodies = 65536;
    std::uint32_t max_contacts = 65536;  ///< Memory for them is taken as the world fills.
    std::uint32_t iterations = 10;       ///< Solver passes in a step, from 2 to 255.
    Executor* executor = nullptr;        ///< Must outlive the physics. Null is the calling thread.
    /// A game's own Jolt system, to join in place of making one: see sunder/physics/jolt.h.
    const JoltHost* host = nullptr;
};

/// Const calls may run on several threads at once, between steps. A call that fails changes nothing.
class Physics {
public:
    static Result<Physics> create(const PhysicsDef& def = {});
    Physics(Physics&&) noexcept;
    Physics& operator=(Physics&&) noexcept;
    ~Physics();

    // Stepping

    /// With nothing awake this does next to no work.
    Status step(float seconds);
    /// In a host's Jolt system these two go round the host's own update, in place of step().
    Status before_update(float seconds);
    void after_update();
    /// What the last step found, together with what the calls before it caused.
    const StepReport& report() const;

    Vec3 gravity() const;
    Status set_gravity(const Vec3& gravity);
    /// Moves the origin to `offset`, which is taken from every position. Nothing wakes, and contacts and joints go on
    /// as they were. A host shifts its own bodies.
    Status shift_origin(const Vec3& offset);

    // Channels

    /// Names a new channel, or finds the one that has this name.
    Result<Channel> add_channel(std::string_view name);
    Result<Channel> find_channel(std::string_view name) const;

    // Bodies

    Result<BodyId> add(const BodyDef& def);
    Result<BodyId> add(const VolumeDef& def);
    /// Adds all or none. Much faster than one at a time.
    Result<std::vector<BodyId>> add(std::span<const BodyDef> defs);
    /// Wakes what touched them, ends their overlaps and breaks their joints.
    Status remove(BodyId body);
    Status remove(std::span<const BodyId> bodies);

    bool contains(BodyId body) const;
    std::uint32_t body_count() const;
    std::uint32_t awake_count() const;
    /// Each replaces the contents of `bodies`, in order of ids.
    void list_bodies(std::vector<BodyId>& bodies) const;
    void list_awake(std::vector<BodyId>& bodies) const;

    Result<BodyState> state(BodyId body) const;
    Result<Pose> pose(BodyId body) const;
    /// Between where it was before the last step, at zero, and where it is, at one.
    Result<Pose> interpolated_pose(BodyId body, float blend) const;
    Result<Aabb> bounds(BodyId body) const;
    Result<BodyMass> mass(BodyId body) const;
    Result<BodyTag> tag(BodyId body) const;
    /// A def that would make the body as it is now.
    Result<BodyDef> def(BodyId body) const;

    // Changing a body. Each takes effect at once, on sleeping bodies too.

    /// The body's origin stays where it is, and every point of it keeps its velocity. `mass` replaces the old one.
    /// With `wake_neighbours` off, call wake() on the places where shapes went away.
    Status set_setup(BodyId body, const BodySetup& setup, const MassDef& mass = {}, bool wake_neighbours = true);
    Status set_scale(BodyId body, const Vec3& scale);
    Status set_mass(BodyId body, const MassDef& mass);
    /// Between kinematic and dynamic it keeps its velocity.
    Status set_motion(BodyId body, Motion motion);
    Status set_properties(BodyId body, const BodyProperties& properties);
    Status set_tag(BodyId body, const BodyTag& tag);
    Status set_effect(BodyId volume, const std::optional<VolumeEffect>& effect);
    /// Creates or destroys its simulation state. Its joints wait while it has none.
    Status set_has_state(BodyId body, bool has_state);

    Status set_collision(BodyId body, const CollisionProfile& profile);
    /// For one shape of the simple form, on this body alone, until its setup is swapped. Mass stays as it is.
    /// After the first call on a body, the cost does not depend on how many shapes it has.
    Status set_shape_collision(BodyId body, std::uint32_t shape, CollisionMode mode);
    Status set_group(BodyId body, std::uint32_t group);
    /// A group that no earlier call has given.
    std::uint32_t new_group();
    /// An excluded pair neither collides nor overlaps.
    Status set_excluded(BodyId a, BodyId b, bool excluded = true);

    // Moving a body. Each wakes it.

    /// Jumps there. It meets nothing on the way, keeps its velocity, and is not interpolated.
    Status teleport(BodyId body, const Pose& pose);
    /// Gives it the velocity that gets it there in the next step, pushing what is in the way. A kinematic body then
    /// stops, unless it is moved again.
    Status move_to(BodyId body, const Pose& pose);
    /// Moves it at once, as far as it can go before something blocks it, and gives that hit.
    Result<std::optional<Hit>> sweep_by(BodyId body, const Vec3& displacement);
    Status set_velocity(BodyId body, const Vec3& velocity, const Vec3& angular_velocity = Vec3(0));

    /// In world space, at the centre of mass unless a point is given. A force or torque lasts for the next step.
    /// They do nothing to a body that is not dynamic.
    Status add_force(BodyId body, const Vec3& force, const std::optional<Vec3>& point = {});
    Status add_torque(BodyId body, const Vec3& torque);
    Status add_impulse(BodyId body, const Vec3& impulse, const std::optional<Vec3>& point = {});
    Status add_angular_impulse(BodyId body, const Vec3& impulse);

    Status wake(BodyId body);
    void wake(const Aabb& box);
    Status put_to_sleep(BodyId body);

    // Proxies: the colliders of a host's own physics

    Result<BodyId> add(const ProxyDef& def);
    /// Before each step, for those that move. One that is left out goes on at its velocity.
    Status move_proxies(std::span<const ProxyState> states);
    /// What has been done to them since the last call, in order of ids. Valid until the next.
    std::span<const ProxyImpulse> take_proxy_impulses();

    // Joints

    Result<JointId> add(const JointDef& def);
    Status remove(JointId joint);
    bool contains(JointId joint) const;
    Result<JointDef> def(JointId joint) const;
    Result<JointState> state(JointId joint) const;
    /// Changes limits, lengths, motors or targets, and wakes the bodies if anything differs. It is cheap.
    Status set_joint(JointId joint, const JointKind& kind);
    /// Changes anything, the bodies included. Just as cheap for a distance joint that keeps its bodies.
    Status set_joint(JointId joint, const JointDef& def);

    // Queries. Lists are replaced, and hold one entry a shape. Those that give no Status find nothing for input that
    // is not valid. With a sphere, box or capsule, none allocates once its list has grown.

    std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter = {}) const;
    std::optional<Hit> sweep(const Sweep& sweep, const QueryFilter& filter = {}) const;
    /// Nearest first.
    Status cast_ray(const Ray& ray, const QueryFilter& filter, std::vector<Hit>& hits) const;
    Status sweep(const Sweep& sweep, const QueryFilter& filter, std::vector<Hit>& hits) const;
    /// In order of bodies, then shapes.
    Status overlap(const Shape& shape, const QueryFilter& filter, std::vector<Hit>& hits) const;
    /// The nearest surface within `reach`. From inside a convex shape the distance is negative.
    std::optional<Hit> closest_point(const Vec3& point, float reach, const QueryFilter& filter = {}) const;

    /// The bodies whose bounds reach into `box`, whatever their collision, in order of ids.
    void bodies_in(const Aabb& box, std::vector<BodyId>& bodies) const;
    /// The simple shapes whose bounds reach into `box`. A host's own bodies come as triangles.
    void nearby(const Aabb& box, const QueryFilter& filter, std::vector<NearbyShape>& shapes,
                std::vector<NearbyTriangle>& triangles) const;
    /// The bodies that overlapped `body` after the last step.
    Status overlapping(BodyId body, std::vector<BodyId>& bodies) const;
    /// The weight of the dynamic bodies that lie on `body`, awake or asleep, with what lies on them in turn. Each
    /// shares its weight among its supports as a lever would. Bodies under `least_mass` kg are left out.
    Status resting_loads(BodyId body, float least_mass, std::vector<RestingLoad>& loads) const;

    /// Appends the edges of every simple shape, coloured by motion and sleep, and the frames of the joints.
    void collision_lines(std::vector<Line>& lines) const;

    /// For Sunder's own use.
    struct Data;
    Data& data() const { return *data_; }

private:
    explicit Physics(std::unique_ptr<Data> data);
    std::unique_ptr<Data> data_;
};

}  // namespace sunder

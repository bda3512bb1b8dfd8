#include "capi/bodies.h"

namespace sunder::capi {

SUNDER_ENUM(SetupFit::triangles, SUNDER_FIT_TRIANGLES);

SUNDER_MIRROR(SetupFitDef, fit, colliders, keep_triangles);
SUNDER_MIRROR(BodyProperties, friction, restitution, linear_damping, angular_damping, gravity_scale, locked, continuous,
              can_sleep, cosmetic, hit_speed, iterations, max_force);
SUNDER_MIRROR(BodyDef, motion, setup, properties, collision, pose, scale, velocity, angular_velocity, material, mass,
              group, awake, has_state, key);
SUNDER_MIRROR(VolumeEffect, priority, gravity, drag, terminal_speed, fluid_density, flow);
SUNDER_MIRROR(VolumeDef, pose, setup, effect, collision, scale, key);
SUNDER_MIRROR(BodyState, pose, center, velocity, angular_velocity, motion, awake);
SUNDER_MIRROR(BodyMass, mass, center, inertia);

void take(Frame&, const std::uint32_t& bits, glm::bvec3& axes) {
    axes = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
}

void give(Giver, const glm::bvec3& axes, std::uint32_t& bits) {
    bits = (axes.x ? 1 : 0) | (axes.y ? 2 : 0) | (axes.z ? 4 : 0);
}

namespace {

template <void (Physics::*Lister)(std::vector<BodyId>&) const>
std::span<const BodyId> listed(HostedWorld& world) {
    (world.physics().*Lister)(world.bodies);
    return world.bodies;
}

auto states_of(const Physics& physics, BodyIds bodies) {
    return per_body(physics, bodies, [&physics](BodyId body) { return physics.state(body); });
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(setup_fit_def, SetupFitDef)
SUNDER_INIT(body_properties, BodyProperties)
SUNDER_INIT(body_def, BodyDef)
SUNDER_INIT(volume_effect, VolumeEffect)
SUNDER_INIT(volume_def, VolumeDef)
SUNDER_DESTROY(body_setup, BodySetup)

SunderStatus sunder_built_in_profile(const char* name, SunderCollisionProfile* profile) {
    return SUNDER_CALL(none, &built_in_profile, Into(profile), name);
}

SunderStatus sunder_physics_add_channel(SunderWorld world, const char* name, SunderChannel* channel) {
    return SUNDER_CALL(world, &Physics::add_channel, Maybe(channel), name);
}

SunderStatus sunder_make_setup(SunderContext context, const SunderShape* shapes, uint32_t shapes_count,
                               SunderBodySetup* setup) {
    const auto work = [](std::span<const Shape> all) { return make_setup(all); };
    return SUNDER_CALL(context, work, Made(setup), Items(shapes, shapes_count));
}

SunderStatus sunder_fit_setup(SunderContext context, const SunderMesh* mesh, const SunderSetupFitDef* def,
                              SunderBodySetup* setup) {
    return SUNDER_CALL(context, &fit_setup, Made(setup), mesh, def);
}

SunderStatus sunder_world_add_body(SunderWorld world, const SunderBodyDef* def, SunderBodyId* body) {
    return SUNDER_CALL(world, with<const BodyDef&>(&World::add), Maybe(body), def);
}

SunderStatus sunder_world_add_volume(SunderWorld world, const SunderVolumeDef* def, SunderBodyId* body) {
    return SUNDER_CALL(world, with<const VolumeDef&>(&World::add), Maybe(body), def);
}

SunderStatus sunder_physics_gravity(SunderWorld world, SunderVec3* gravity) {
    return SUNDER_CALL(world, &Physics::gravity, Into(gravity));
}

SunderStatus sunder_physics_set_gravity(SunderWorld world, SunderVec3 gravity) {
    return SUNDER_CALL(world, &Physics::set_gravity, none, gravity);
}

SunderStatus sunder_physics_list_bodies(SunderWorld world, SunderBodyId* bodies, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &listed<&Physics::list_bodies>, List(bodies, capacity, count));
}

SunderStatus sunder_physics_list_awake(SunderWorld world, SunderBodyId* bodies, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &listed<&Physics::list_awake>, List(bodies, capacity, count));
}

SunderStatus sunder_physics_states(SunderWorld world, const SunderBodyId* bodies, uint32_t bodies_count,
                                   SunderBodyState* states, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &states_of, List(states, capacity, count), Items(bodies, bodies_count));
}

SunderStatus sunder_physics_bounds(SunderWorld world, SunderBodyId body, SunderAabb* bounds) {
    return SUNDER_CALL(world, &Physics::bounds, Into(bounds), body);
}

SunderStatus sunder_physics_mass(SunderWorld world, SunderBodyId body, SunderBodyMass* mass) {
    return SUNDER_CALL(world, &Physics::mass, Into(mass), body);
}

SunderStatus sunder_physics_owner_of(SunderWorld world, SunderBodyId body, SunderObjectId* owner) {
    const auto work = [](const Physics& physics, BodyId id) { return owner_of(id, *physics.tag(id)); };
    return SUNDER_CALL(world, work, Into(owner), body);
}

SunderStatus sunder_physics_set_setup(SunderWorld world, SunderBodyId body, SunderBodySetup setup,
                                      const SunderMassDef* mass) {
    const auto work = [](Physics& physics, BodyId id, const BodySetup& to, const std::optional<MassDef>& weight) {
        return physics.set_setup(id, to, weight.value_or(MassDef{}));
    };
    return SUNDER_CALL(world, work, none, body, setup, mass);
}

SunderStatus sunder_physics_set_scale(SunderWorld world, SunderBodyId body, SunderVec3 scale) {
    return SUNDER_CALL(world, &Physics::set_scale, none, body, scale);
}

SunderStatus sunder_physics_set_mass(SunderWorld world, SunderBodyId body, const SunderMassDef* mass) {
    return SUNDER_CALL(world, &Physics::set_mass, none, body, mass);
}

SunderStatus sunder_physics_set_motion(SunderWorld world, SunderBodyId body, SunderMotion motion) {
    return SUNDER_CALL(world, &Physics::set_motion, none, body, motion);
}

SunderStatus sunder_physics_set_properties(SunderWorld world, SunderBodyId body,
                                           const SunderBodyProperties* properties) {
    return SUNDER_CALL(world, &Physics::set_properties, none, body, properties);
}

SunderStatus sunder_physics_set_effect(SunderWorld world, SunderBodyId volume, const SunderVolumeEffect* effect) {
    return SUNDER_CALL(world, &Physics::set_effect, none, volume, effect);
}

SunderStatus sunder_physics_set_has_state(SunderWorld world, SunderBodyId body, SunderFlag has_state) {
    return SUNDER_CALL(world, &Physics::set_has_state, none, body, has_state);
}

SunderStatus sunder_physics_set_collision(SunderWorld world, SunderBodyId body, const SunderCollisionProfile* profile) {
    return SUNDER_CALL(world, &Physics::set_collision, none, body, profile);
}

SunderStatus sunder_physics_set_shape_collision(SunderWorld world, SunderBodyId body, uint32_t shape,
                                                SunderCollisionMode mode) {
    return SUNDER_CALL(world, &Physics::set_shape_collision, none, body, shape, mode);
}

SunderStatus sunder_physics_new_group(SunderWorld world, uint32_t* group) {
    return SUNDER_CALL(world, &Physics::new_group, Into(group));
}

SunderStatus sunder_physics_set_group(SunderWorld world, SunderBodyId body, uint32_t group) {
    return SUNDER_CALL(world, &Physics::set_group, none, body, group);
}

SunderStatus sunder_physics_set_excluded(SunderWorld world, SunderBodyId a, SunderBodyId b, SunderFlag excluded) {
    return SUNDER_CALL(world, &Physics::set_excluded, none, a, b, excluded);
}

SunderStatus sunder_physics_teleport(SunderWorld world, SunderBodyId body, const SunderPose* pose) {
    return SUNDER_CALL(world, &Physics::teleport, none, body, pose);
}

SunderStatus sunder_physics_move_to(SunderWorld world, SunderBodyId body, const SunderPose* pose) {
    return SUNDER_CALL(world, &Physics::move_to, none, body, pose);
}

SunderStatus sunder_physics_sweep_by(SunderWorld world, SunderBodyId body, SunderVec3 displacement, SunderHit* hit) {
    return SUNDER_CALL(world, &Physics::sweep_by, Maybe(hit), body, displacement);
}

SunderStatus sunder_physics_set_velocity(SunderWorld world, SunderBodyId body, SunderVec3 velocity,
                                         SunderVec3 angular_velocity) {
    return SUNDER_CALL(world, &Physics::set_velocity, none, body, velocity, angular_velocity);
}

SunderStatus sunder_physics_add_force(SunderWorld world, SunderBodyId body, SunderVec3 force, const SunderVec3* point) {
    return SUNDER_CALL(world, &Physics::add_force, none, body, force, point);
}

SunderStatus sunder_physics_add_torque(SunderWorld world, SunderBodyId body, SunderVec3 torque) {
    return SUNDER_CALL(world, &Physics::add_torque, none, body, torque);
}

SunderStatus sunder_physics_add_impulse(SunderWorld world, SunderBodyId body, SunderVec3 impulse,
                                        const SunderVec3* point) {
    return SUNDER_CALL(world, &Physics::add_impulse, none, body, impulse, point);
}

SunderStatus sunder_physics_add_angular_impulse(SunderWorld world, SunderBodyId body, SunderVec3 impulse) {
    return SUNDER_CALL(world, &Physics::add_angular_impulse, none, body, impulse);
}

SunderStatus sunder_physics_wake(SunderWorld world, SunderBodyId body) {
    return SUNDER_CALL(world, with<BodyId>(&Physics::wake), none, body);
}

SunderStatus sunder_physics_put_to_sleep(SunderWorld world, SunderBodyId body) {
    return SUNDER_CALL(world, &Physics::put_to_sleep, none, body);
}

#include "capi/cable.h"

#include "sunder/cable/solver.h"
#include "sunder/cable/tube.h"

#include <deque>

namespace sunder::capi {

struct HostedSolver : CableSolver {
    bool knows(CableId cable) const { return contains(cable); }

    std::deque<Geometry> geometries;  ///< What the colliders of the next step point to.
};

SUNDER_HELD(CableSolver, HostedSolver);
SUNDER_HELD(CableTube, CableTube);

struct ShapedCollider : CableCollider {
    Shape shape;
};

SUNDER_MIRROR(CableLayout, start, end, route, start_pinned, end_pinned, length, segments, velocity);
SUNDER_MIRROR(CableSolverDef, gravity, collide);
SUNDER_MIRROR(CablePin, position, inverse_mass, body);
SUNDER_MIRROR(CableCollider, shape, velocity, angular_velocity, friction, inverse_mass, body);
SUNDER_MIRROR(CableContact, body, point, force, movable);
SUNDER_MIRROR(CableSpanState, first, last, pulls, leads, wrapped, reach, stiffness, to_reel, reel_speed);
SUNDER_MIRROR(CableOverload, cable, fraction, tension);

namespace {

Result<CableSolver> create_solver(CableSolverDef def, Executor* executor) {
    def.executor = executor;
    return CableSolver::create(def);
}

Status set_colliders(HostedSolver& solver, CableId cable, std::vector<ShapedCollider> shaped) {
    std::vector<CableCollider> colliders;
    for (ShapedCollider& collider : shaped) {
        if (Hull* hull = std::get_if<Hull>(&collider.shape.geometry)) {
            Result<Hull> faced = convex_hull(hull->points, 255);
            SUNDER_TRY(faced);
            *hull = *std::move(faced);
        }
        collider.geometry = &solver.geometries.emplace_back(std::move(collider.shape.geometry));
        collider.pose = collider.shape.pose;
        colliders.push_back(collider);
    }
    return solver.set_colliders(cable, colliders);
}

Status step_solver(HostedSolver& solver, float seconds) {
    SUNDER_TRY(solver.step(seconds));
    solver.geometries.clear();
    return {};
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(cable_properties, CableProperties)
SUNDER_INIT(cable_layout, CableLayout)
SUNDER_INIT(cable_solver_def, CableSolverDef)
SUNDER_INIT(tube_def, TubeDef)
SUNDER_DESTROY(cable_solver, CableSolver)
SUNDER_DESTROY(cable_tube, CableTube)

SunderStatus sunder_cable_solver_create(SunderContext context, const SunderCableSolverDef* def,
                                        SunderCableSolver* solver) {
    return SUNDER_CALL(context, &create_solver, Made(solver), def, own_context);
}

SunderStatus sunder_cable_solver_add(SunderCableSolver solver, const SunderCableLayout* layout,
                                     const SunderCableProperties* properties, SunderCableId* cable) {
    return SUNDER_CALL(solver, &CableSolver::add, Maybe(cable), layout, properties);
}

SunderStatus sunder_cable_solver_remove(SunderCableSolver solver, SunderCableId cable) {
    return SUNDER_CALL(solver, &CableSolver::remove, none, cable);
}

SunderStatus sunder_cable_solver_pin(SunderCableSolver solver, SunderCableId cable, uint32_t point,
                                     const SunderCablePin* pin) {
    return SUNDER_CALL(solver, &CableSolver::pin, none, cable, point, pin);
}

SunderStatus sunder_cable_solver_unpin(SunderCableSolver solver, SunderCableId cable, uint32_t point) {
    return SUNDER_CALL(solver, &CableSolver::unpin, none, cable, point);
}

SunderStatus sunder_cable_solver_set_colliders(SunderCableSolver solver, SunderCableId cable,
                                               const SunderCableCollider* colliders, uint32_t colliders_count) {
    return SUNDER_CALL(solver, &set_colliders, none, cable, Items(colliders, colliders_count));
}

SunderStatus sunder_cable_solver_set_load(SunderCableSolver solver, SunderCableId cable, uint32_t span, float tension) {
    return SUNDER_CALL(solver, &CableSolver::set_load, none, cable, span, tension);
}

SunderStatus sunder_cable_solver_set_properties(SunderCableSolver solver, SunderCableId cable,
                                                const SunderCableProperties* properties) {
    return SUNDER_CALL(solver, &CableSolver::set_properties, none, cable, properties);
}

SunderStatus sunder_cable_solver_set_gravity(SunderCableSolver solver, SunderVec3 gravity) {
    return SUNDER_CALL(solver, &CableSolver::set_gravity, none, gravity);
}

SunderStatus sunder_cable_solver_set_paused(SunderCableSolver solver, SunderCableId cable, SunderFlag paused) {
    return SUNDER_CALL(solver, &CableSolver::set_paused, none, cable, paused);
}

SunderStatus sunder_cable_solver_wake(SunderCableSolver solver, SunderCableId cable) {
    return SUNDER_CALL(solver, &CableSolver::wake, none, cable);
}

SunderStatus sunder_cable_solver_reel(SunderCableSolver solver, SunderCableId cable, float length, float speed) {
    return SUNDER_CALL(solver, &CableSolver::reel, none, cable, length, speed);
}

SunderStatus sunder_cable_solver_cut(SunderCableSolver solver, SunderCableId cable, float fraction,
                                     SunderCableId* rest) {
    return SUNDER_CALL(solver, &CableSolver::cut, Maybe(rest), cable, fraction);
}

SunderStatus sunder_cable_solver_push(SunderCableSolver solver, SunderCableId cable, const SunderVec3* velocities,
                                      uint32_t velocities_count) {
    return SUNDER_CALL(solver, &CableSolver::push, none, cable, Items(velocities, velocities_count));
}

SunderStatus sunder_cable_solver_step(SunderCableSolver solver, float seconds) {
    return SUNDER_CALL(solver, &step_solver, none, seconds);
}

SunderStatus sunder_cable_solver_points(SunderCableSolver solver, SunderCableId cable, SunderVec3* points,
                                        uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(solver, &CableSolver::points, List(points, capacity, count), cable);
}

SunderStatus sunder_cable_solver_distances(SunderCableSolver solver, SunderCableId cable, float* distances,
                                           uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(solver, &CableSolver::distances, List(distances, capacity, count), cable);
}

SunderStatus sunder_cable_solver_contacts(SunderCableSolver solver, SunderCableId cable, SunderCableContact* contacts,
                                          uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(solver, &CableSolver::contacts, List(contacts, capacity, count), cable);
}

SunderStatus sunder_cable_solver_spans(SunderCableSolver solver, SunderCableId cable, SunderCableSpanState* spans,
                                       uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(solver, &CableSolver::spans, List(spans, capacity, count), cable);
}

SunderStatus sunder_cable_solver_overloads(SunderCableSolver solver, SunderCableOverload* overloads, uint32_t capacity,
                                           uint32_t* count) {
    return SUNDER_CALL(solver, &CableSolver::overloads, List(overloads, capacity, count));
}

SunderStatus sunder_cable_solver_tension(SunderCableSolver solver, SunderCableId cable, const float* fraction,
                                         float* tension) {
    return SUNDER_CALL(solver, &CableSolver::tension, Into(tension), cable, fraction);
}

SunderStatus sunder_cable_solver_length(SunderCableSolver solver, SunderCableId cable, float* length) {
    return SUNDER_CALL(solver, &CableSolver::length, Into(length), cable);
}

SunderStatus sunder_cable_solver_reach(SunderCableSolver solver, SunderCableId cable, float seconds,
                                       SunderAabb* reach) {
    return SUNDER_CALL(solver, &CableSolver::reach, Into(reach), cable, seconds);
}

SunderStatus sunder_cable_solver_awake(SunderCableSolver solver, SunderCableId cable, SunderFlag* awake) {
    return SUNDER_CALL(solver, &CableSolver::awake, Into(awake), cable);
}

SunderStatus sunder_cable_tube_create(SunderContext context, const SunderTubeDef* def, uint32_t point_count,
                                      SunderCableTube* tube) {
    return SUNDER_CALL(context, &CableTube::create, Made(tube), def, point_count);
}

SunderStatus sunder_cable_tube_mesh(SunderCableTube tube, const SunderVec3* points, uint32_t points_count,
                                    const float* distances, uint32_t distances_count, SunderMeshBuffer* buffer) {
    return SUNDER_CALL(tube, &CableTube::mesh, Buffer(buffer), Items(points, points_count),
                       Items(distances, distances_count));
}

// The lasting forces on a body: what lies on it, pushes it or hangs from it.
#pragma once

#include "sunder/physics/physics.h"

#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace sunder {

struct Load : RestingLoad {
    Vec3 torque{0};
    Mat3 spread{0};        ///< The mean of r rᵀ over the corners of the patch that it presses on, with r from `point`.
    bool is_pull = false;  ///< Of a joint or a cable.
};

struct LoadQuery {
    BodyId body;
    float least_mass = 0;          ///< Lighter rubble is left out.
    std::uint64_t weightless = 0;  ///< So is the weight of the bodies with this owner, other than zero, but for `body`.
};

/// Adds to `loads`, which holds any that the physics does not know of. Those of joints name no shape. For a dynamic
/// body the forces of its supports are added too, or the list is emptied if it is not at rest under them all. Gives
/// the number of bodies that it had to look at.
std::size_t find_loads(const Physics& physics, const LoadQuery& query, std::vector<Load>& loads);

/// Appends the bodies of a world's objects that something awake has borne on in the last step, each with that thing.
/// In no fixed order.
void list_loaded(const Physics& physics, std::vector<std::pair<BodyId, BodyId>>& loaded);

/// How hard a body presses on what it runs into.
struct Drive {
    float mass = 0;
    float steady_force = 0;
    bool rams = true;  ///< What it takes to stop the mass comes on top.

    static Drive of_motor(float mass, const std::optional<float>& max_force);

    /// `in_the_way` is the mass that it must set moving, which takes its share of the energy first.
    float force(float speed, float stopping_distance, float in_the_way = 0) const {
        return steady_force + (rams ? mass * speed * speed / (2 * stopping_distance) * mass / (mass + in_the_way) : 0);
    }
};

/// For a kinematic body of ours.
Drive drive_of(const Physics& physics, BodyId body);

}  // namespace sunder

// How a rigid body at rest shares the forces on it among its contacts. Each contact is a spring that can only push,
// and that slips beyond its friction.
#pragma once

#include "sunder/core/math.h"
#include "sunder/physics/body.h"

#include <span>

namespace sunder {

/// A force, and a torque about a body's centre of mass. In world space.
struct Wrench {
    Vec3 force{0};
    Vec3 torque{0};

    void add(const Vec3& push, const Vec3& arm) {
        force += push;
        torque += glm::cross(arm, push);
    }
};

struct ContactSpring {
    Vec3 arm{0};     ///< From the centre of mass.
    Vec3 normal{0};  ///< Into the body.
    float stiffness = 1;
    float friction = 0;
    Vec3 force{0};  ///< The answer: what the body does to its support.
    double grip = 0;
    bool pressed = true;
};

/// Sets the force of each spring. Gives the force that is left over, which would move the body.
Vec3 settle_on_springs(const Wrench& load, const LockedAxes& locked, std::span<ContactSpring> springs);

}  // namespace sunder

// All that a falling or hoisted character needs to know of the world round it.
#pragma once

#include "sunder/mesh/shape.h"

namespace sunder {

struct SlideResult {
    bool grounded = false;
    bool obstructed = false;  ///< It met something that is too steep to stand on,
    float speed = 0;          ///< at this speed.
};

class Environment {
public:
    virtual Vec3 gravity() const = 0;
    /// Moves `position`, which `shape` is placed from, for a step. Takes from `velocity` what walls and the ground's
    /// friction stop.
    virtual SlideResult slide(const Shape& shape, Vec3& position, Vec3& velocity, float seconds) = 0;

    /// Against gravity, or Y where there is none.
    Vec3 up() const { return normalize_or(-gravity(), Vec3(0, 1, 0)); }

protected:
    ~Environment() = default;
};

}  // namespace sunder

// Moves a character's bulk through the world, sliding along what it meets.
#pragma once

#include "sunder/physics/physics.h"

#include <optional>
#include <vector>

namespace sunder {

/// The gap that is kept between a swept shape and what it rests on, in metres.
inline constexpr float sweep_gap = 0.002F;

struct SweepOutcome {
    bool grounded = false;
    std::optional<Hit> obstacle;  ///< The first thing it met that is too steep to stand on.
    float speed = 0;              ///< At which it met that.
};

class Sweeper {
public:
    /// Moves `position`, which `shape` is placed from, for a step. Takes from `velocity` what walls and the ground's
    /// friction stop. Dynamic bodies do not stop it: its bones push them aside.
    SweepOutcome slide(const Physics& physics, const Shape& shape, Vec3& position, Vec3& velocity, float seconds);

private:
    const Hit* first_obstacle(const Physics& physics, const Sweep& sweep);

    std::vector<Hit> hits_;
};

/// Against gravity, or Y where there is none.
inline Vec3 up_of(const Physics& physics) {
    return normalize_or(-physics.gravity(), Vec3(0, 1, 0));
}

}  // namespace sunder

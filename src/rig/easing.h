// Values that change over time.
#pragma once

#include <algorithm>
#include <cmath>

namespace sunder {

/// From 0 to 1 as `t` is, starting and ending at rest.
inline float eased(float t) {
    t = std::clamp(t, 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
}

/// The share of the way to its goal that a lag with this time constant covers in a step.
inline float lag_share(float time_constant, float seconds) {
    return seconds / (time_constant + seconds);
}

/// A value that eases from one level to another.
struct Fade {
    float from = 0;
    float to = 0;
    float duration = 0;
    float elapsed = 0;  ///< Below zero while it waits to start.

    static Fade held_at(float value) { return {value, value}; }

    bool done() const { return elapsed >= duration; }
    float value() const { return done() ? to : from + (to - from) * eased(elapsed / duration); }
    void aim(float goal, float seconds) { *this = {value(), goal, seconds}; }
    void advance(float seconds) { elapsed = std::min(elapsed + seconds, duration); }
};

/// A length that runs to a goal, starting and stopping at a bounded acceleration.
struct Reel {
    float position = 0;
    float velocity = 0;
    float goal = 0;
    float speed = 2;

    bool running() const { return position != goal || velocity != 0; }

    void shift(float by) {
        position += by;
        goal += by;
    }

    void advance(float acceleration, float seconds) {
        const float left = goal - position;
        const float kick = acceleration * seconds;
        if (std::abs(left) <= kick * seconds / 2 && std::abs(velocity) <= 1.5F * kick) {
            position = goal;
            velocity = 0;
            return;
        }
        // The fastest from which whole steps of braking still stop at the goal.
        const float stoppable = std::sqrt(kick * kick / 4 + 2 * acceleration * std::abs(left)) - kick / 2;
        velocity = std::clamp(std::copysign(std::min(speed, stoppable), left), velocity - kick, velocity + kick);
        position += velocity * seconds;
    }
};

}  // namespace sunder

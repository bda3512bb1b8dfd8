// Measures of a cable's points, and what theory says they should be.
#pragma once

#include "sunder/core/math.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace sunder::test {

inline constexpr float g = 9.81F;

inline double length_of(std::span<const Vec3> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += glm::distance(DVec3(points[i - 1]), DVec3(points[i]));
    return length;
}

inline float lowest(std::span<const Vec3> points) {
    return std::ranges::min(points, {}, &Vec3::y).y;
}

/// The greatest distance between like points of two cables.
inline float furthest_apart(std::span<const Vec3> a, std::span<const Vec3> b, const Vec3& shift = Vec3(0)) {
    float most = 0;
    for (std::size_t i = 0; i < a.size(); ++i) most = std::max(most, glm::distance(a[i] + shift, b[i]));
    return most;
}

/// Of a perfect chain between two level points.
inline double catenary_sag(double span, double length) {
    double low = 1e-6;
    double high = 50;
    for (int i = 0; i < 100; ++i) {
        const double z = 0.5 * (low + high);
        (std::sinh(z) / z < length / span ? low : high) = z;
    }
    return span / (2 * low) * (std::cosh(low) - 1);
}

/// For any amplitude, by the arithmetic-geometric mean.
inline double pendulum_period(double length, double amplitude) {
    double a = 1;
    double b = std::cos(amplitude / 2);
    for (int i = 0; i < 8; ++i) a = 0.5 * (a + std::exchange(b, std::sqrt(a * b)));
    return 2 * pi * std::sqrt(length / g) / a;
}

/// Times a swing by when it passes zero going down.
class SwingTimer {
public:
    void sample(double time, double value) {
        if (value_ > 0 && value <= 0) {
            last_ = time_ + (time - time_) * value_ / (value_ - value);
            if (passes_++ == 0) first_ = last_;
        }
        time_ = time;
        value_ = value;
    }
    double period() const { return (last_ - first_) / (passes_ - 1); }

private:
    double time_ = 0;
    double value_ = 0;
    double first_ = 0;
    double last_ = 0;
    int passes_ = 0;
};

}  // namespace sunder::test

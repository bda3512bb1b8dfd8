// Numbers, vectors and matrices of several spans, laid out for vector code.
#pragma once

#include "sunder/core/math.h"

#include <array>
#include <cstddef>

namespace sunder {

inline constexpr std::size_t most_lanes = 8;

template <std::size_t width = most_lanes>
struct alignas(width * sizeof(double)) Lanes {
    std::array<double, width> values{};

    double& operator[](std::size_t lane) { return values[lane]; }
    double operator[](std::size_t lane) const { return values[lane]; }
};

template <std::size_t width = most_lanes>
struct Lanes3 {
    Lanes<width> x, y, z;

    DVec3 get(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(std::size_t lane, const DVec3& v) {
        x[lane] = v.x;
        y[lane] = v.y;
        z[lane] = v.z;
    }
    void add(std::size_t lane, const DVec3& v) { set(lane, get(lane) + v); }
};

/// A symmetric matrix.
template <std::size_t width>
struct Lanes6 {
    Lanes<width> xx, yy, zz, xy, xz, yz;

    /// Adds `every` times the identity, and `outer` times n nᵀ.
    void add(std::size_t lane, double every, double outer, const DVec3& n) {
        xx[lane] += every + outer * n.x * n.x;
        yy[lane] += every + outer * n.y * n.y;
        zz[lane] += every + outer * n.z * n.z;
        xy[lane] += outer * n.x * n.y;
        xz[lane] += outer * n.x * n.z;
        yz[lane] += outer * n.y * n.z;
    }
};

}  // namespace sunder

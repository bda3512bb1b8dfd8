#include "fracture/kernels.h"

#include "core/simd.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fracture/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sunder::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, PointLanes::padding>;
using Floats = hn::CappedTag<float, TriangleLanes::batch>;

template <class V>
HWY_INLINE V dot(V ax, V ay, V az, V bx, V by, V bz) {
    return hn::Add(hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by)), hn::Mul(az, bz));
}

template <class V>
HWY_INLINE V squared(V x, V y, V z) {
    return dot(x, y, z, x, y, z);
}

std::uint32_t points_above(const PointLanes& points, const HalfSpace& plane, double* heights, std::uint32_t* above) {
    const Doubles d;
    const auto nx = hn::Set(d, plane.normal.x);
    const auto ny = hn::Set(d, plane.normal.y);
    const auto nz = hn::Set(d, plane.normal.z);
    const auto offset = hn::Set(d, plane.offset);
    std::uint32_t found = 0;
    for (std::uint32_t word = 0; word < points.count; word += 64) {
        const std::uint32_t count = points.count - word < 64 ? points.count - word : 64;
        std::uint64_t bits = 0;
        for (std::uint32_t lane = 0; lane < count; lane += hn::Lanes(d)) {
            const std::uint32_t i = word + lane;
            const auto along =
                dot(nx, ny, nz, hn::LoadU(d, points.x + i), hn::LoadU(d, points.y + i), hn::LoadU(d, points.z + i));
            const auto height = hn::Sub(along, offset);
            hn::StoreU(height, d, heights + i);
            bits |= hn::BitsFromMask(d, hn::Gt(height, hn::Zero(d))) << lane;
        }
        for (bits &= ~std::uint64_t{0} >> (64 - count); bits != 0; bits &= bits - 1) {
            above[found++] = word + std::countr_zero(bits);
        }
    }
    return found;
}

bool any_nearer_to_box(const PointLanes& points, const DVec3& site, const Aabb& box) {
    const Doubles d;
    const auto gap = [&](hn::Vec<Doubles> v, float low, float high)
                         HWY_ATTR { return hn::Sub(v, hn::Clamp(v, hn::Set(d, low), hn::Set(d, high))); };
    for (std::uint32_t i = 0; i < points.count; i += hn::Lanes(d)) {
        const auto x = hn::LoadU(d, points.x + i);
        const auto y = hn::LoadU(d, points.y + i);
        const auto z = hn::LoadU(d, points.z + i);
        const auto to_box =
            squared(gap(x, box.min.x, box.max.x), gap(y, box.min.y, box.max.y), gap(z, box.min.z, box.max.z));
        const auto to_site =
            squared(hn::Sub(x, hn::Set(d, site.x)), hn::Sub(y, hn::Set(d, site.y)), hn::Sub(z, hn::Set(d, site.z)));
        const std::uint64_t nearer = hn::BitsFromMask(d, hn::Le(to_box, to_site));
        if (nearer != 0) return i + std::countr_zero(nearer) < points.count;
    }
    return false;
}

std::uint32_t nearer_sites(const PointLanes& points, const DVec3& site, const PointLanes& others) {
    const Doubles d;
    std::uint64_t bits = 0;
    for (std::uint32_t lane = 0; lane < others.count; lane += hn::Lanes(d)) {
        const auto x = hn::Sub(hn::LoadU(d, others.x + lane), hn::Set(d, site.x));
        const auto y = hn::Sub(hn::LoadU(d, others.y + lane), hn::Set(d, site.y));
        const auto z = hn::Sub(hn::LoadU(d, others.z + lane), hn::Set(d, site.z));
        const auto along = [&](double px, double py, double pz)
                               HWY_ATTR { return dot(x, y, z, hn::Set(d, px), hn::Set(d, py), hn::Set(d, pz)); };
        auto furthest = hn::Neg(hn::Inf(d));
        for (std::uint32_t i = 0; i < points.count; ++i) {
            furthest = hn::Max(furthest, along(points.x[i], points.y[i], points.z[i]));
        }
        const auto halfway = hn::Add(along(site.x, site.y, site.z), hn::Mul(hn::Set(d, 0.5), squared(x, y, z)));
        bits |= hn::BitsFromMask(d, hn::Ge(furthest, halfway)) << lane;
    }
    return static_cast<std::uint32_t>(bits) & ((1U << others.count) - 1);
}

BoxSides box_sides(const PlaneLanes& planes, const Aabb& box) {
    const Floats d;
    const auto lowest_and_highest = [&](const float* normals, float low, float high, auto& lowest, auto& highest)
                                        HWY_ATTR {
                                            const auto a = hn::Mul(hn::Load(d, normals), hn::Set(d, low));
                                            const auto b = hn::Mul(hn::Load(d, normals), hn::Set(d, high));
                                            lowest = hn::Add(lowest, hn::Min(a, b));
                                            highest = hn::Add(highest, hn::Max(a, b));
                                        };
    std::uint64_t outside = 0;
    std::uint64_t crossed = 0;
    for (std::uint32_t i = 0; i < planes.count; i += hn::Lanes(d)) {
        auto lowest = hn::Neg(hn::Load(d, &planes.offset[i]));
        auto highest = lowest;
        lowest_and_highest(&planes.x[i], box.min.x, box.max.x, lowest, highest);
        lowest_and_highest(&planes.y[i], box.min.y, box.max.y, lowest, highest);
        lowest_and_highest(&planes.z[i], box.min.z, box.max.z, lowest, highest);
        outside |= hn::BitsFromMask(d, hn::Gt(lowest, hn::Set(d, planes.margin))) << i;
        crossed |= hn::BitsFromMask(d, hn::Ge(highest, hn::Set(d, -planes.margin))) << i;
    }
    const std::uint64_t in_use = planes.count == 0 ? 0 : ~std::uint64_t{0} >> (64 - planes.count);
    return {(outside & in_use) != 0, crossed & in_use};
}

std::uint32_t triangle_sides(const PlaneLanes& planes, std::uint64_t chosen, const TriangleLanes& triangles,
                             std::uint32_t first, std::uint32_t* crossing) {
    const Floats d;
    std::uint64_t outside = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
        const int plane = std::countr_zero(chosen);
        const auto along = [&](int corner, std::uint32_t i) HWY_ATTR {
            const auto& axes = triangles.corners[corner];
            return dot(hn::Set(d, planes.x[plane]), hn::Set(d, planes.y[plane]), hn::Set(d, planes.z[plane]),
                       hn::LoadU(d, &axes[0][i]), hn::LoadU(d, &axes[1][i]), hn::LoadU(d, &axes[2][i]));
        };
        std::uint64_t crossed = 0;
        for (std::uint32_t lane = 0; lane < TriangleLanes::batch; lane += hn::Lanes(d)) {
            const auto a = along(0, first + lane);
            const auto b = along(1, first + lane);
            const auto c = along(2, first + lane);
            const auto lowest = hn::Min(hn::Min(a, b), c);
            const auto highest = hn::Max(hn::Max(a, b), c);
            outside |= hn::BitsFromMask(d, hn::Gt(lowest, hn::Set(d, planes.offset[plane] + planes.margin))) << lane;
            crossed |= hn::BitsFromMask(d, hn::Ge(highest, hn::Set(d, planes.offset[plane] - planes.margin))) << lane;
        }
        crossing[plane] = static_cast<std::uint32_t>(crossed);
    }
    return static_cast<std::uint32_t>(outside);
}

}  // namespace

Kernels fracture_kernels() {
    return {points_above, any_nearer_to_box, nearer_sites, box_sides, triangle_sides};
}

}  // namespace sunder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sunder {

HWY_EXPORT(fracture_kernels);

Kernels best_kernels() {
    return HWY_DYNAMIC_DISPATCH(fracture_kernels)();
}

}  // namespace sunder
#endif

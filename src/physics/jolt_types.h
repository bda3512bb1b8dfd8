// Between Sunder's types and Jolt's. Jolt.h must come before any other of Jolt's headers, so include this first.
#pragma once

#include "physics/settings.h"
#include "sunder/core/math.h"

#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>

#include <utility>

namespace sunder {

inline JPH::Vec3 jolt(const Vec3& v) {
    return {v.x, v.y, v.z};
}

/// For positions, which a host's Jolt may keep in double precision.
inline JPH::RVec3 jolt_point(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline JPH::Quat jolt(const Quat& q) {
    return {q.x, q.y, q.z, q.w};
}

inline JPH::AABox jolt(const Aabb& box) {
    return {jolt(box.min), jolt(box.max)};
}

inline JPH::Mat44 jolt(const Mat3& m) {
    return {JPH::Vec4(jolt(m[0]), 0), JPH::Vec4(jolt(m[1]), 0), JPH::Vec4(jolt(m[2]), 0), JPH::Vec4(0, 0, 0, 1)};
}

inline Vec3 plain(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

#ifdef JPH_DOUBLE_PRECISION
inline Vec3 plain(JPH::DVec3Arg v) {
    return plain(JPH::Vec3(v));
}
#endif

inline Quat plain(JPH::QuatArg q) {
    return Quat::wxyz(q.GetW(), q.GetX(), q.GetY(), q.GetZ());
}

inline Aabb plain(const JPH::AABox& box) {
    return {plain(box.mMin), plain(box.mMax)};
}

/// One of Jolt's collectors, which calls `on_hit(result, collector)`.
template <class Base, class OnHit>
class CallingCollector final : public Base {
public:
    explicit CallingCollector(OnHit on_hit) : on_hit_(std::move(on_hit)) {}
    void AddHit(const typename Base::ResultType& result) override { on_hit_(result, static_cast<Base&>(*this)); }

private:
    OnHit on_hit_;
};

template <class Base, class OnHit>
CallingCollector<Base, OnHit> collector(OnHit on_hit) {
    return CallingCollector<Base, OnHit>(std::move(on_hit));
}

}  // namespace sunder

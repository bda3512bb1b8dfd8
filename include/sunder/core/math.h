// Vectors, rotations, boxes and planes. Metres, right-handed, Y up.
#pragma once

// windows.h makes macros of these two, unless NOMINMAX is defined.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include <glm/common.hpp>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <cmath>
#include <limits>

/// For a function in a public header that does arithmetic. Of a plain inline function the linker keeps one copy. That
/// might be the game's, compiled with fused multiply-add or -ffast-math, and Sunder's bits would change.
#ifdef _MSC_VER
#define SUNDER_INLINE __forceinline
#else
#define SUNDER_INLINE [[gnu::always_inline]] inline
#endif

namespace sunder {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;
using Quat = glm::quat;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using DMat3 = glm::dmat3;
using DMat4 = glm::dmat4;

inline constexpr double pi = 3.14159265358979323846;
inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr Quat no_rotation = Quat::wxyz(1, 0, 0, 0);

template <class T>
SUNDER_INLINE constexpr T radians(T angle_in_degrees) {
    return angle_in_degrees * static_cast<T>(pi / 180);
}

template <class T>
SUNDER_INLINE constexpr T degrees(T angle_in_radians) {
    return angle_in_radians * static_cast<T>(180 / pi);
}

template <glm::length_t N, class T>
SUNDER_INLINE T length_squared(const glm::vec<N, T>& v) {
    return glm::dot(v, v);
}

template <glm::length_t N, class T>
SUNDER_INLINE bool is_finite(const glm::vec<N, T>& v) {
    for (glm::length_t i = 0; i < N; ++i) {
        if (!std::isfinite(v[i])) return false;
    }
    return true;
}

SUNDER_INLINE bool is_finite(const Quat& q) {
    return is_finite(Vec4(q.x, q.y, q.z, q.w));
}

/// `v` at unit length, or `fallback` when it has no direction.
template <glm::length_t N, class T>
SUNDER_INLINE glm::vec<N, T> normalize_or(const glm::vec<N, T>& v, const glm::vec<N, T>& fallback) {
    const T squared = glm::dot(v, v);
    return squared >= std::numeric_limits<T>::min() && std::isfinite(squared) ? v / std::sqrt(squared) : fallback;
}

/// Some unit vector at right angles to `v`, which must not be zero. The same for every multiple of `v` above zero.
template <class T>
SUNDER_INLINE glm::vec<3, T> perpendicular(const glm::vec<3, T>& v) {
    using V = glm::vec<3, T>;
    return glm::normalize(std::abs(v.x) > std::abs(v.z) ? V(-v.y, v.x, 0) : V(0, -v.z, v.y));
}

/// A rotation followed by a translation.
struct Pose {
    Vec3 position{0};
    Quat rotation = no_rotation;

    SUNDER_INLINE Vec3 apply(const Vec3& point) const { return position + rotation * point; }
    SUNDER_INLINE Vec3 unapply(const Vec3& point) const { return glm::conjugate(rotation) * (point - position); }
    bool operator==(const Pose&) const = default;
};

/// `inner`, then `outer`.
SUNDER_INLINE Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer.apply(inner.position), outer.rotation * inner.rotation};
}

SUNDER_INLINE Pose inverse(const Pose& pose) {
    return {pose.unapply(Vec3(0)), glm::conjugate(pose.rotation)};
}

SUNDER_INLINE bool is_finite(const Pose& pose) {
    return is_finite(pose.position) && is_finite(pose.rotation);
}

/// A scale, then a rotation, then a translation.
struct Transform {
    Vec3 position{0};
    Quat rotation = no_rotation;
    Vec3 scale{1};

    SUNDER_INLINE Vec3 apply(const Vec3& point) const { return position + rotation * (scale * point); }
    Pose pose() const { return {position, rotation}; }
    bool operator==(const Transform&) const = default;
};

/// An axis-aligned box. It starts empty.
struct Aabb {
    Vec3 min{infinity};
    Vec3 max{-infinity};

    SUNDER_INLINE bool empty() const { return min.x > max.x || min.y > max.y || min.z > max.z; }
    SUNDER_INLINE Vec3 center() const { return 0.5F * (min + max); }
    SUNDER_INLINE Vec3 size() const { return max - min; }
    SUNDER_INLINE Aabb grown(float margin) const { return {min - margin, max + margin}; }

    SUNDER_INLINE void include(const Vec3& point) { include(Aabb{point, point}); }
    SUNDER_INLINE void include(const Aabb& box) {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis] = box.min[axis] < min[axis] ? box.min[axis] : min[axis];
            max[axis] = box.max[axis] > max[axis] ? box.max[axis] : max[axis];
        }
    }

    SUNDER_INLINE bool contains(const Vec3& point) const { return overlaps({point, point}); }
    SUNDER_INLINE bool overlaps(const Aabb& box) const {
        return min.x <= box.max.x && box.min.x <= max.x && min.y <= box.max.y && box.min.y <= max.y &&
               min.z <= box.max.z && box.min.z <= max.z;
    }
    bool operator==(const Aabb&) const = default;
};

/// The box round `box` after it has been moved by `pose`.
Aabb transformed(const Aabb& box, const Pose& pose);

/// A rotation of `angle` radians about the unit vector `axis`.
Quat axis_angle(const Vec3& axis, float angle);

/// A rotation about X, then Y, then Z, in radians.
Quat from_euler(const Vec3& angles);

/// The shortest rotation that takes the unit vector `from` to the unit vector `to`.
Quat rotation_between(const Vec3& from, const Vec3& to);

/// The axis of a rotation times its angle, which is at most pi; and back.
Vec3 to_rotation_vector(const Quat& rotation);
Quat from_rotation_vector(const Vec3& vector);

/// Turns from `a` to `b` the short way round, at a steady rate.
Quat slerp(const Quat& a, const Quat& b, float t);

Mat3 to_matrix(const Quat& rotation);
Mat4 to_matrix(const Pose& pose);
Mat4 to_matrix(const Transform& transform);

/// The rotation of an orthonormal, right-handed matrix.
Quat to_rotation(const Mat3& matrix);

/// Splits a matrix. A mirror becomes a negative X scale; shear is dropped.
Transform to_transform(const Mat4& matrix);

}  // namespace sunder

#pragma pop_macro("max")
#pragma pop_macro("min")

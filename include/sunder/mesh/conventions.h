// Converts between Sunder's space and a host's, at the boundary. Masses stay in kilograms and angles in radians.
//
//     const Result<Conversion> out = Conversion::to_host(conventions::unreal);
//     if (out) for_sunder = out->inverse().mesh(from_unreal);
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/shape.h"

#include <glm/matrix.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace sunder {

enum class SignedAxis : std::uint8_t { plus_x, plus_y, plus_z, minus_x, minus_y, minus_z };

/// The order of a triangle's corners, as the host's camera sees its front.
enum class Winding : std::uint8_t { counter_clockwise, clockwise };

/// The settings are independent: left-handed axes do not reverse indices. The defaults are Sunder's own.
struct Conventions {
    /// The axis of Sunder that each of the host's X, Y and Z points along.
    std::array<SignedAxis, 3> axes{SignedAxis::plus_x, SignedAxis::plus_y, SignedAxis::plus_z};
    float units_per_metre = 1;
    Winding winding = Winding::counter_clockwise;
    bool v_up = false;  ///< V runs up the image, and so is one minus Sunder's.
    bool operator==(const Conventions&) const = default;
};

namespace conventions {

inline constexpr Conventions unreal{.axes = {SignedAxis::plus_x, SignedAxis::plus_z, SignedAxis::plus_y},
                                    .units_per_metre = 100};
inline constexpr Conventions unity{
    .axes = {SignedAxis::minus_x, SignedAxis::plus_y, SignedAxis::plus_z}, .winding = Winding::clockwise, .v_up = true};
inline constexpr Conventions godot{.winding = Winding::clockwise};

}  // namespace conventions

/// "sunder", "unreal", "unity" or "godot".
Result<Conventions> conventions_named(std::string_view name);

/// One way across the boundary. Made by default, it changes nothing.
class Conversion {
public:
    /// Each refuses an axis that is used twice, and a scale outside a millionth to a million.
    static Result<Conversion> to_host(const Conventions& host);
    static Result<Conversion> from_host(const Conventions& host);
    Conversion inverse() const;

    /// Whether the two spaces differ in handedness.
    bool mirrors() const { return handedness_ < 0; }
    SUNDER_INLINE float length(float value) const { return static_cast<float>(value * units_); }

    SUNDER_INLINE Vec3 point(const Vec3& value) const { return Vec3(point(DVec3(value))); }
    SUNDER_INLINE DVec3 point(const DVec3& value) const { return axes_ * value * units_; }
    /// Normals too. It keeps its length.
    SUNDER_INLINE Vec3 direction(const Vec3& value) const { return Vec3(axes_ * DVec3(value)); }
    /// Accelerations too.
    SUNDER_INLINE Vec3 velocity(const Vec3& value) const { return point(value); }
    /// Forces too.
    SUNDER_INLINE Vec3 impulse(const Vec3& value) const { return point(value); }
    SUNDER_INLINE Vec3 angular_velocity(const Vec3& value) const {
        return direction(value) * static_cast<float>(handedness_);
    }
    /// Torques too.
    Vec3 angular_impulse(const Vec3& value) const;
    /// Factors along each axis. They change places, but keep their signs.
    Vec3 scale(const Vec3& value) const;
    /// The full lengths of a box's sides.
    SUNDER_INLINE Vec3 size(const Vec3& value) const { return Vec3(DVec3(scale(value)) * units_); }
    /// The bitangent, `w * cross(normal, tangent)`, keeps its way across the surface.
    Vec4 tangent(const Vec4& value) const;
    Quat rotation(const Quat& value) const;
    Mat3 inertia(const Mat3& value) const;

    /// These place things that have been converted too.
    SUNDER_INLINE Pose pose(const Pose& value) const { return {point(value.position), rotation(value.rotation)}; }
    Transform transform(const Transform& value) const;
    Mat4 matrix(const Mat4& value) const;

    Aabb bounds(const Aabb& value) const;
    Mesh mesh(Mesh value) const;
    Hull hull(Hull value) const;
    Piece piece(Piece value) const;
    Bond bond(Bond value) const;
    Fragments fragments(Fragments value) const;

private:
    SUNDER_INLINE DMat3 tensor(const Mat3& value) const { return axes_ * DMat3(value) * glm::transpose(axes_); }

    DMat3 axes_{1};
    double units_ = 1;
    double handedness_ = 1;
    bool reverses_ = false;
    bool flips_v_ = false;
};

}  // namespace sunder

#include "sunder/core/math.h"

#include "core/portable_math.h"

#include <glm/gtc/quaternion.hpp>

namespace sunder {

Aabb transformed(const Aabb& box, const Pose& pose) {
    if (box.empty()) return box;
    const Mat3 axes = to_matrix(pose.rotation);
    const Vec3 half = 0.5F * box.size();
    const Vec3 reach = glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    const Vec3 center = pose.apply(box.center());
    return {center - reach, center + reach};
}

Quat axis_angle(const Vec3& axis, float angle) {
    const Vec3 v = axis * portable::sin(angle / 2);
    return Quat::wxyz(portable::cos(angle / 2), v.x, v.y, v.z);
}

Quat from_euler(const Vec3& angles) {
    return axis_angle({0, 0, 1}, angles.z) * axis_angle({0, 1, 0}, angles.y) * axis_angle({1, 0, 0}, angles.x);
}

Quat rotation_between(const Vec3& from, const Vec3& to) {
    const DVec3 a = glm::normalize(DVec3(from));
    const DVec3 sum = a + glm::normalize(DVec3(to));
    const DVec3 halfway = length_squared(sum) > 1e-20 ? glm::normalize(sum) : perpendicular(a);
    const Vec3 axis(glm::cross(a, halfway));
    return Quat::wxyz(static_cast<float>(glm::dot(a, halfway)), axis.x, axis.y, axis.z);
}

Vec3 to_rotation_vector(const Quat& rotation) {
    const Vec3 v = Vec3(rotation.x, rotation.y, rotation.z) * (rotation.w < 0 ? -1.0F : 1.0F);
    const float sine = glm::length(v);
    return sine > 1e-12F ? v * (2 * portable::atan2(sine, std::abs(rotation.w)) / sine) : 2.0F * v;
}

Quat from_rotation_vector(const Vec3& vector) {
    const float angle = glm::length(vector);
    return angle > 1e-12F ? axis_angle(vector / angle, angle) : no_rotation;
}

Quat slerp(const Quat& a, const Quat& b, float t) {
    return glm::normalize(a * from_rotation_vector(t * to_rotation_vector(glm::conjugate(a) * b)));
}

Mat3 to_matrix(const Quat& rotation) {
    return glm::mat3_cast(rotation);
}

Mat4 to_matrix(const Pose& pose) {
    return to_matrix(Transform{pose.position, pose.rotation});
}

Mat4 to_matrix(const Transform& transform) {
    const Mat3 axes = to_matrix(transform.rotation);
    return {Vec4(axes[0] * transform.scale.x, 0), Vec4(axes[1] * transform.scale.y, 0),
            Vec4(axes[2] * transform.scale.z, 0), Vec4(transform.position, 1)};
}

Quat to_rotation(const Mat3& matrix) {
    return glm::normalize(glm::quat_cast(matrix));
}

Transform to_transform(const Mat4& matrix) {
    const Mat3 axes(matrix);
    const float handedness = glm::dot(glm::cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
    const Vec3 x = normalize_or(axes[0] * handedness, Vec3(1, 0, 0));
    const Vec3 y = normalize_or(axes[1] - x * glm::dot(x, axes[1]), perpendicular(x));
    return {Vec3(matrix[3]), to_rotation(Mat3(x, y, glm::cross(x, y))),
            Vec3(handedness * glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]))};
}

}  // namespace sunder

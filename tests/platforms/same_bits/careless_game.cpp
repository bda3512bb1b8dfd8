// A game's own copies of the inline functions that Sunder uses too. It is compiled with -ffast-math, fused multiply-add
// and no inlining, and comes first on the linker's command line, so the linker would keep these.
#include "sunder/core/math.h"
#include "sunder/mesh/conventions.h"
#include "sunder/physics/body.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

namespace sunder::test {

template <class T>
T use_everything(glm::vec<3, T> v, glm::mat<3, 3, T> m, glm::mat<4, 4, T> n, glm::qua<T> q) {
    v = glm::mix(glm::cross(q * v, m * v), glm::normalize(perpendicular(v)), glm::length(normalize_or(v, v)));
    n = glm::inverse(n * n) * glm::mat<4, 4, T>(glm::inverse(m * glm::outerProduct(v, v)));
    q = glm::normalize(q * glm::quat_cast(glm::mat3_cast(q)));
    return is_finite(v) && is_finite(n[0]) ? glm::determinant(m) * q.x : glm::dot(v, v) + length_squared(n * n[1]);
}

template float use_everything(Vec3, Mat3, Mat4, Quat);
template double use_everything(DVec3, DMat3, DMat4, glm::dquat);

Vec3 use_poses(const Pose& pose, const Transform& transform, const Conversion& conversion, const BodyState& state) {
    const Pose both = conversion.pose(inverse(pose) * pose);
    return both.apply(both.unapply(transform.apply(state.velocity_at(pose.position))));
}

}  // namespace sunder::test

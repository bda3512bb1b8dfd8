#include "rig/hoist.h"

#include "rig/easing.h"

namespace sunder {
namespace {

// In m/s².
constexpr float hardest = 55;
constexpr float braking = 25;
constexpr float catching_up = 5;  ///< Under gravity, which is all that stops the load again.

/// The least slack that may be left after a step. The rope starts to brake before it is taut, so it never jerks.
float least_slack(float slack, float seconds) {
    if (slack >= 0) return std::max(0.0F, slack - seconds * std::sqrt(2 * braking * slack));
    return slack + std::min(-slack / 4, seconds * std::sqrt(-2 * catching_up * slack));
}

}  // namespace

float Hoist::accelerate(const HoistRope& rope, const Vec3& gravity, float seconds) {
    const Vec3 along = normalize_or(position - rope.pivot, Vec3(0));
    const Vec3 relative = velocity - rope.pivot_velocity;
    const Vec3 swing = relative - along * glm::dot(along, relative);
    Vec3 change = gravity * seconds - swing * (rope.damping * seconds / (1 + rope.damping * seconds));

    const Vec3 reach = position + (velocity + change) * seconds - rope.pivot;
    const float lacking = least_slack(slack, seconds) - (rope.length - glm::length(reach));
    const float strongest = std::max(hardest, 3 * glm::length(gravity));
    const float pull = std::clamp(lacking / (seconds * seconds), 0.0F, strongest);
    change -= normalize_or(reach, Vec3(0)) * (pull * seconds);

    const float size = glm::length(change);
    velocity += size > strongest * seconds ? change * (strongest * seconds / size) : change;
    return pull;
}

void Hoist::keep_within(const Vec3& pivot, float reach, float seconds) {
    const Vec3 end = position + velocity * seconds - pivot;
    const float beyond = glm::length(end) - reach;
    if (beyond > 0) velocity -= glm::normalize(end) * (beyond / seconds);
}

}  // namespace sunder

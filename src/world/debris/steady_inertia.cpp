#include "world/debris/steady_inertia.h"

#include "world/part.h"

#include <algorithm>

namespace sunder {
namespace {

/// The least radius of gyration, in units of g dt², and the most that it may be raised, as a multiple of the true one.
constexpr float least_radius_in_falls = 12;
constexpr float most_widening = 2;

}  // namespace

Mat3 steady_gyration(const WorldCore& core, const Mat3& gyration) {
    const float fall = glm::length(core.physics().gravity()) * core.step_seconds() * core.step_seconds();
    const float radius = least_radius_in_falls * fall;
    const float mean = (gyration[0][0] + gyration[1][1] + gyration[2][2]) / 3;
    const float wanted = std::min(radius * radius, most_widening * most_widening * mean);
    return gyration + Mat3(std::max(wanted - mean, 0.0F));
}

}  // namespace sunder

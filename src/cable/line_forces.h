// The forces of a span that lies on its taut line.
#pragma once

#include "cable/state.h"

namespace sunder {

/// N/m, from gravity and CableProperties::force.
DVec3 weight_of_a_metre(const Cable& cable, const Vec3& gravity);

/// Finds the tension along the span, and what its own weight and inertia add at its ends and bends. `velocities` are
/// those that its ends had a step ago.
void find_line_forces(const Cable& cable, CableSpan& span, const std::array<DVec3, 2>& velocities,
                      const CableStep& step);

void append_line_contacts(const CableSpan& span, std::vector<CableContact>& contacts);

}  // namespace sunder

// Refusing input that a CableSolver cannot use.
#pragma once

#include "sunder/cable/solver.h"

#include <string_view>

namespace sunder {

Status validate(const CableLayout& layout);
Status validate(const CablePin& pin);
Status validate(const CableCollider& collider);
Status validate_cable_length(float length);

/// It must be finite, and within limits::coordinate on every axis.
Status require_in_range(std::string_view what, const Vec3& vector);

Error stale_cable();

}  // namespace sunder

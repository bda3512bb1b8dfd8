#pragma once

#include "sunder/core/math.h"

namespace sunder {

class WorldCore;

/// The inertia to simulate for each kilogram of a piece of debris, given its true one. It differs only for chips of a
/// few centimetres. One of those would tip over in less than a step, and then rock from corner to corner while it digs
/// into the floor, as the solver frees a corner by turning the chip instead of lifting it.
Mat3 steady_gyration(const WorldCore& core, const Mat3& gyration);

}  // namespace sunder

// For a host that limits a span along its whole taut line, with friction, and so lets any body be a pulley.
#pragma once

#include "cable/taut_line.h"
#include "sunder/cable/solver.h"

#include <span>

namespace sunder {

/// From now on lines also wrap round colliders that can move, and the host gives each leg its own load.
void bear_wraps(CableSolver& solver);

/// The cable and the span must exist.
const TautLine& line_of(const CableSolver& solver, CableId cable, std::uint32_t span);
/// At rest, in metres.
float length_of(const CableSolver& solver, CableId cable, std::uint32_t span);
/// Whether the line has moved in the last step, so that what it bears must be awake.
bool line_has_moved(const CableSolver& solver, CableId cable, std::uint32_t span);

/// Pulls sketched lines tight round the colliders that have been set.
void tighten_lines(CableSolver& solver, CableId cable);
/// The tension before, between and after the wraps.
void set_leg_loads(CableSolver& solver, CableId cable, std::uint32_t span, std::span<const float> loads);
/// For the next step: the bodies among the colliders that can spin, but give way to no load.
void set_wheels(CableSolver& solver, CableId cable, std::span<const std::uint64_t> bodies);

}  // namespace sunder

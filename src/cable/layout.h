// Placing a span's nodes by geometry alone, where there is no motion to simulate.
#pragma once

#include "cable/state.h"

#include <span>
#include <vector>

namespace sunder {

double path_length(std::span<const CableNode> nodes);

/// For nodes that are spread along a line: moves segments that cut across its bends, and so through what it is laid
/// over, out to those bends.
void keep_corners(std::vector<CableNode>& nodes, const TautLine& line);

/// `segments` equal steps along a path.
std::vector<CableNode> spread_along(std::span<const CableNode> path, std::uint32_t segments);

/// The part of a span between two shares of its length, as a span of `segments` with free ends.
CableSpan part_of(const CableSpan& span, double from, double to, std::uint32_t segments);

/// One span in place of two that meet.
CableSpan joined(const CableSpan& first, const CableSpan& second);

/// Puts the nodes on the catenary between two places, or on the line if that is too long. `down` is of unit length.
void hang(CableSpan& span, const DVec3& from, const DVec3& to, const DVec3& down);

CableSpan lay_out(const CableLayout& layout, const DVec3& down);

/// Moves a span as its pins have jumped, with no change of velocity. A free end's shift is ignored.
void carry(CableSpan& span, std::array<DVec3, 2> shifts, const DVec3& down);

/// Hangs a span at rest between its pins, with any free end where `ends` says.
void start_again(CableSpan& span, std::array<DVec3, 2> ends, const DVec3& down);

/// The way that a cable hangs.
DVec3 down_for(const CableProperties& properties, const Vec3& gravity);

}  // namespace sunder

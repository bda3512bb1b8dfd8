#pragma once

#include "cable/state.h"

#include <vector>

namespace sunder {

/// Finds where a span would still lie on its colliders if it were pulled taut: over a beam, but not along the ground.
/// Bodies that would give way do not count. `pivots` is scratch.
std::optional<SpanWrap> find_wrap(const CableSpan& span, const DVec3& start, const DVec3& end,
                                  std::vector<const CableTouch*>& pivots);

/// The least length that leads from `start` to `end` by way of a wrap.
double taut_length(const std::optional<SpanWrap>& wrap, const DVec3& start, const DVec3& end);

}  // namespace sunder

#pragma once

#include "sunder/core/math.h"

namespace sunder {

struct CableNode {
    DVec3 position{0};
    DVec3 velocity{0};
    double tension = 0;  ///< In the segment that follows.
};

}  // namespace sunder

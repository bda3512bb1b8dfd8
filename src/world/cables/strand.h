// What the world keeps beside each of the solver's cables.
#pragma once

#include "sunder/physics/joint.h"
#include "sunder/world/cables.h"

#include <vector>

namespace sunder {

/// The end of one span, and the start of the next.
struct StrandPin {
    bool held = false;
    Attachment to;
    bool drifts = false;  ///< It has moved with no body to carry it, so a joint would not know its velocity.
    Vec3 pull{0};         ///< What was last applied to its body.
    JointId limit;        ///< Carries the load of the span that follows.

    // Where it was last found.
    BodyId body;
    Vec3 local{0};
    Vec3 position{0};
    Vec3 arm{0};             ///< From the centre of mass.
    float inverse_mass = 0;  ///< Zero unless the cable can move it.
    bool moving = false;
};

struct Strand {
    CableStrand name;
    CableId id;  ///< In the solver. Null in a vacant entry.
    CollisionProfile collision;
    bool pulls = true;
    std::vector<StrandPin> pins;  ///< One more than the spans.

    bool paused = false;
    bool busy = false;  ///< Steps look at it.
    Aabb watched;       ///< While it is not busy, it becomes so if anything happens in here.
    std::vector<Vec3> previous_points;
};

/// How the solver knows a body.
inline std::uint64_t tag_of(BodyId body) {
    return std::uint64_t{body.generation} << 32 | body.index;
}

inline BodyId body_with_tag(std::uint64_t tag) {
    return {static_cast<std::uint32_t>(tag), static_cast<std::uint32_t>(tag >> 32)};
}

}  // namespace sunder

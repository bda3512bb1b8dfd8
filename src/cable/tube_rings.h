// The vector loop that writes a tube's vertices.
#pragma once

#include "sunder/cable/tube.h"

#include <span>

namespace sunder {

/// Every number of a ring's vertex is that of `middle`, plus the other two times the cosine and sine of its angle.
struct alignas(64) TubeRing {
    TubeVertex middle;
    TubeVertex by_cosine{.color = Vec4(0)};
    TubeVertex by_sine{.color = Vec4(0)};
};

/// Writes a vertex for each cosine and sine of `circle`, ring by ring. V goes from zero to one in each.
void write_rings(std::span<const TubeRing> rings, std::span<const Vec2> circle, TubeVertex* vertices);

}  // namespace sunder

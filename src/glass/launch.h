// When, and how fast, released glass leaves.
#pragma once

#include "core/random.h"
#include "sunder/glass/glass.h"

namespace sunder {

/// Fills in the release times, velocities and spins of a break, and its impulse. The push halves at `falloff` metres.
void launch(GlassBreak& result, const GlassDef& def, const GlassHit& hit, double falloff, Random& random);

/// For the parts of a loose shard, which only drift apart, with no momentum between them.
void scatter(GlassBreak& result, const GlassDef& def, const GlassHit& hit);

}  // namespace sunder

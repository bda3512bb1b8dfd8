// How panes answer to bodies and blasts.
#pragma once

#include "sunder/core/result.h"

namespace sunder {

struct GlassSettings {
    /// Joules, for glass 4 mm thick; it grows with the square of the thickness. A body with less bounces off.
    float energy_to_crack = 1;
    float energy_through_laminate = 60;  ///< Likewise. A body with less cracks laminated glass, and is stopped.
    float heaviest_projectile = 1000;    ///< kg. What a heavier body, or one that nothing can stop, counts as.
    float most_loss = 0.75F;             ///< The share of its momentum that a body can lose as it passes through.
    /// A blast cracks glass as a bullet would at this many times the speed at which it throws things. More makes
    /// more cracks.
    float blast_sharpness = 25;
    /// What a pane is mounted on must be jolted this many times harder than the glass must be struck, to shatter it.
    float frame_cushion = 1.5F;
    /// Metres in which a slow or kinematic body that runs into a pane is taken to stop. Less makes its force greater.
    float stopping_distance = 0.1F;
    float cracked_strength = 0.3F;  ///< The share of its load that a cracked pane still bears, unless it is laminated.
};

Status validate(const GlassSettings& settings);

}  // namespace sunder

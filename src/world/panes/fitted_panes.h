// The panes that come with a destructible's asset.
#pragma once

#include "sunder/world/destructibles.h"
#include "world/system.h"

namespace sunder {

/// Adds each, mounted on its piece. After an error the caller removes the destructible, and so those that were added.
Status fit_panes(WorldCore& core, DestructibleId owner, const DestructibleDef& def);

/// A destructible's hulls bridge the openings that its panes are set in. This takes from the hits of a ray, nearest
/// first, those on such hulls, where nothing of the model lies before the glass.
void look_through_openings(WorldCore& core, const Vec3& direction, std::vector<Hit>& hits);

}  // namespace sunder

// The panes that come with a destructible's asset.
#pragma once

#include "sunder/world/destructibles.h"
#include "world/part.h"

namespace sunder {

/// Adds each, mounted on its piece. After an error the caller removes the destructible, and so those that were added.
Status fit_panes(WorldCore& core, DestructibleId owner, const DestructibleDef& def);

}  // namespace sunder

// Checking and storing a PaneDef.
#pragma once

#include "core/archive.h"
#include "sunder/world/panes.h"

namespace sunder {

/// All but the glass, which Glass::create() checks once it is scaled, and what the physics checks itself.
Status validate(const PaneDef& def);

void transfer(Archive& archive, PaneDef& def);

}  // namespace sunder

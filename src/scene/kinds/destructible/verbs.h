// The events that act on destructibles, and the scene's debris budget.
#pragma once

#include "scene/kind.h"
#include "sunder/structure/structure.h"

namespace sunder {

/// From this object's `order`, `duration`, `share` and `seed`. Whether it has any of them.
bool read_collapse(const JsonField& keys, CollapseDef& def);

void add_destructible_verbs(SceneKind& kind);

}  // namespace sunder

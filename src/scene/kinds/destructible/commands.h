// The events that act on destructibles, and the scene's debris budget.
#pragma once

#include "scene/kind.h"
#include "sunder/structure/structure.h"

namespace sunder {

struct Blade;

/// A plane, with `point`, `normal` and perhaps `outline`; or the way of an edge, with `from` and `to`.
Blade read_blade(const JsonField& event);

/// From this object's `order`, `duration`, `share` and `seed`. Whether it has any of them.
bool read_collapse(const JsonField& keys, CollapseDef& def);

void add_destructible_commands(SceneKind& kind);

}  // namespace sunder

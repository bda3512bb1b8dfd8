#pragma once

#include "world/destructibles/destructible.h"

#include <span>

namespace sunder {

/// An event about some pieces of a body that is in `state`, with the step's cause. There may be none.
Event describe(ObjectId id, const Destructible& object, EventType type, BodyId body,
               std::span<const std::uint32_t> pieces, const LumpMass& mass, const BodyState& state);

/// The sum takes its piece, material and size from the largest lump.
void add_up(Event& sum, const Event& lump);

}  // namespace sunder

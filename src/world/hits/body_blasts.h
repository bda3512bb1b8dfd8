#pragma once

#include "physics/blast_cover.h"
#include "world/system.h"

namespace sunder {

/// Throws each dynamic body of one kind's objects, by as much of it as the blast can see.
void throw_bodies(WorldCore& core, const BlastDef& blast, const BlastCover& cover, ObjectKind kind);

}  // namespace sunder

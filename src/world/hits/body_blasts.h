#pragma once

#include "physics/cover.h"
#include "world/part.h"

namespace sunder {

/// Throws each dynamic body of one kind's objects, by as much of it as the blast can see.
void throw_bodies(WorldCore& core, const BlastDef& blast, const Cover& cover, ObjectKind kind);

}  // namespace sunder

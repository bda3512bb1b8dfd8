// Small worlds in which an accepted input is put to use.
#pragma once

#include "core/archive.h"
#include "sunder/world/world.h"
#include "targets.h"

namespace sunder::fuzz {

/// It has a floor.
World small_world(NetworkRole role = NetworkRole::authority);

/// Takes a few steps, after which every body must be finite.
Verdict runs_on(World& world);

/// The input as the contents of a sealed buffer, whose checksum is then right; and back.
Bytes sealed(const Format& format, Input contents);
Bytes unsealed(Input buffer);

}  // namespace sunder::fuzz

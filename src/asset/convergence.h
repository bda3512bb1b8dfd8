// Takes out of a launch what would only drive its lumps into each other.
#pragma once

#include "sunder/asset/launch.h"

namespace sunder {

/// Gives the movers the velocities that they would have once they had all struck their neighbours, with no bounce and
/// no friction. From then on they only part, and spin no faster than that makes room for. Their momentum is kept, but
/// for what they pass to pieces that are held.
void stop_converging(const Structure& structure, std::span<Mover* const> movers);

}  // namespace sunder

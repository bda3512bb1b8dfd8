// Reads what release 0.1 saved. That stored causes, which are played again here with today's patterns and fractures.
// Where a layout has changed, its transfer function calls one of these for an archive of version 1.
#pragma once

#include "core/archive.h"

namespace sunder {

class Glass;
class Physics;
class Wreck;
struct Hits;

namespace version_1 {

/// Each reads into one that is whole.
void read_wreck(Archive& archive, Wreck& wreck);
void read_cracks(Archive& archive, Glass& glass);
/// What had been done to a destructible since its bodies were last brought up to date.
void read_pending(Archive& archive, const Wreck& wreck, const Physics& physics, Hits& hits);

}  // namespace version_1
}  // namespace sunder

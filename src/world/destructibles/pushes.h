// Shares the momentum of kicks, blasts and blades among the lumps that one body has parted into.
#pragma once

#include "world/destructibles/destructible.h"

#include <span>

namespace sunder {

/// An island that moves, or is about to. Its velocities are what pushes add, in the asset's space.
struct Mover {
    std::uint32_t island = 0;
    std::span<const std::uint32_t> pieces;
    LumpMass mass;
    Vec3 velocity{0};
    Vec3 angular_velocity{0};
    bool crushed = false;      ///< It is squeezed out from under the rest.
    bool knocked_out = false;  ///< A kick is driving it out of a hole.
};

/// `movers` are all that moves of `body`, which is in `state`.
void share_pushes(const Destructible& object, BodyId body, const BodyState& state, std::span<Mover> movers);

}  // namespace sunder

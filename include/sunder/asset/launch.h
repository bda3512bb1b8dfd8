// The velocities at which the lumps of a wreck come apart. Everything is in the asset's space.
#pragma once

#include "sunder/asset/wreck.h"
#include "sunder/mesh/blast.h"

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace sunder {

/// Momentum for what a blow knocks off.
struct ImpactPush {
    std::uint32_t piece = 0;
    Vec3 point{0};
    float reach = 0;
    Vec3 impulse{0};
    float most_speed = 0;  ///< That the impulse may give.
    Vec3 spray{0};         ///< The velocity of chips at the point, whatever the impulse.
};

/// Pushes the two sides of a cut apart.
struct SlicePush {
    Vec3 point{0};
    Vec3 velocity{0};  ///< Of the side that it points to.
};

/// A heavy body has ground some of its own pieces loose, which must get out from under it.
struct CrushPush {
    Vec3 normal{0};  ///< Along which it presses.
    float speed = 0;
};

/// What a collapse loosens slips out. Left in place, it would go on bearing the rest as a dry stone wall does.
struct CollapsePush {
    Vec3 load{0};  ///< If this is not zero, only what is pinched along it slips out.
};

/// What breaks as it lands spreads out across the blow, as a crushed solid does. Its pieces would else stay in place.
struct LandingPush {
    Vec3 stopped{0};  ///< The velocity that the body lost.
};

/// A velocity that was worked out elsewhere, for the lump that a piece is in.
struct PieceVelocity {
    std::uint32_t piece = 0;
    Vec3 velocity{0};
};

/// A blast that has been worked out piece by piece. Each lump takes the momentum of its own.
struct BlastPush {
    std::vector<PieceVelocity> pieces;  ///< By ascending piece.
};

using Push =
    std::variant<ImpactPush, BlastDef, SlicePush, CrushPush, CollapsePush, LandingPush, PieceVelocity, BlastPush>;

/// An island that moves, or is about to. Its velocities are what pushes add to those of the body that it was in.
struct Mover {
    std::uint32_t island = 0;
    std::span<const std::uint32_t> pieces;
    LumpMass mass;
    Vec3 velocity{0};
    Vec3 angular_velocity{0};
    bool crushed = false;      ///< It is squeezed out from under the rest.
    bool knocked_out = false;  ///< It is being driven out of a hole.
};

/// An island, with no velocity yet. Valid until the wreck is changed.
Mover mover_of(const Wreck& wreck, std::uint32_t island);

/// Shares the pushes on one body among `movers`, which are all that moves of it and have pieces. A body that was
/// `standing` passes the recoil to its anchors; a loose one takes it itself, and so keeps its momentum.
void share_pushes(const Wreck& wreck, std::span<const Push> pushes, bool standing, std::span<Mover> movers);

}  // namespace sunder

#pragma once

#include "sunder/asset/wreck.h"

namespace sunder {

/// The unbroken run of solid along a line through the centre of a piece.
struct Chord {
    float front = 0;       ///< Metres from where the line enters it to that centre.
    float areal_mass = 0;  ///< kg/m²: its length times its density.
    Vec3 inward{0};        ///< Square to the surface where it enters.
};

/// It passes only through the piece's own island, and is followed no further once it has `enough` mass. `way` is of
/// unit length.
Chord chord_through(const Wreck& wreck, std::uint32_t piece, const Vec3& way, float enough = infinity);

}  // namespace sunder

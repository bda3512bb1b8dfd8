#pragma once

#include "core/errors.h"
#include "sunder/fracture/fracture.h"
#include "support/mesh_checks.h"
#include "targets.h"

namespace sunder::fuzz {

/// Every piece must be closed, and together they must have the solid's volume.
inline Verdict judge(const Result<Fragments>& fragments, const Solid& solid, bool check_volume = true) {
    if (!fragments) return refused(fragments.error());
    double volume = 0;
    for (const Piece& piece : fragments->pieces) {
        if (!validate(piece.mesh)) return {true, "a piece is not valid"};
        if (!test::is_closed(piece.mesh)) return {true, "a piece is open"};
        volume += test::volume_of(piece.mesh);
    }
    const double size = glm::length(DVec3(solid.bounds().size()));
    if (!check_volume || std::abs(volume - solid.volume()) <= 1e-4 * size * size * size) return {true};
    return {true, text("the pieces have a volume of ", volume, ", and the solid of ", solid.volume())};
}

}  // namespace sunder::fuzz

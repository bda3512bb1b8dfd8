// Models that were put together from planks, staves or bricks, and should come apart into those.
#pragma once

#include "sunder/fracture/fracture.h"

#include <cstdint>

namespace sunder {

enum class Split : std::uint8_t {
    none,   ///< Shells that touch or overlap are one solid, and cracks run across them.
    parts,  ///< Each connected shell is a solid of its own: see shatter_parts().
};

/// Repairs and shatters each connected shell by itself, so that no piece spans two. They share `pattern.pieces` by
/// volume, and get at least one each. A long shell splinters along its own length unless the pattern says otherwise,
/// and the texture of its cut faces runs that way. Shells that touch, overlap or nearly touch are bonded, and sheets
/// are carried as detail.
///
/// Where shells overlap, their pieces do too. The volume and mass of the overlap count once, for the smaller shell.
Result<Fragments> shatter_parts(const Mesh& mesh, const PatternDef& pattern, const RepairDef& repair = {},
                                const CutDef& cut = {}, Executor* executor = nullptr);

}  // namespace sunder

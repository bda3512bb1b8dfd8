// Which islands of a saved wreck are bodies, and of what form.
#pragma once

#include "core/archive.h"
#include "sunder/asset/wreck.h"

#include <vector>

namespace sunder {

struct SavedHull {
    Shape shape;
    std::uint32_t piece = no_index;  ///< That hits on it name, if not the body's own.
};

struct SavedLump {
    std::uint32_t piece = 0;  ///< Any of its own.
    bool buried = false;
    bool floats = false;
    std::vector<SavedHull> wrapping;  ///< What it collides as, if not as its pieces.
};

/// An island that is neither held, waiting nor among the lumps is cosmetic, and is given no body.
struct SavedLumps {
    bool whole = true;  ///< All the pieces are still in one body.
    bool collapse_started = false;
    std::vector<std::uint32_t> waiting;  ///< A piece of each island that has no support, but has not been let fall.
    std::vector<SavedLump> loose;

    /// Those of the body that has not come loose, in order.
    std::vector<std::uint32_t> first_pieces(const Structure& structure) const;
};

/// The wreck's damage, and then its lumps. Reading checks that the two fit.
void transfer_damage(Archive& archive, Wreck& wreck, SavedLumps& lumps);

}  // namespace sunder

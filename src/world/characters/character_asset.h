#pragma once

#include "rig/figure_asset.h"
#include "sunder/physics/setup.h"
#include "sunder/world/characters.h"

#include <vector>

namespace sunder {

struct CharacterAsset::Data : FigureAsset {
    std::vector<BodySetup> setups;  ///< One for each body.
};

}  // namespace sunder

// A Skeleton3D with its skin, as a character asset.
#pragma once

#include "engine/var.h"
#include "sunder/world/characters.h"

namespace sunder::godot {

struct Figure {
    std::shared_ptr<const CharacterAsset> asset;
    std::vector<int> bones;  ///< Godot's number for each of the asset's, whose parents must come first.
    /// What a tongue takes it by, and what then dangles, unless the tongue names others.
    std::string grip;
    std::vector<std::string> legs;
};

/// Its bodies are fitted to the meshes that the skeleton moves or, with none, to its bones. Copies share one.
Result<std::shared_ptr<const Figure>> figure_of(const Var& skeleton);

}  // namespace sunder::godot

#pragma once

#include "sunder/asset/asset.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// For a MaterialRule or a PartRule.
template <class Rule>
bool fits(const Rule& rule, const Mesh& mesh, std::size_t triangle) {
    return (!rule.group || rule.group == mesh.group_of(triangle)) &&
           (!rule.render_material || rule.render_material == mesh.material_of(triangle));
}

/// Weighs each piece as its material, and paints its cut faces. `precut` is empty, or has an entry for each piece.
/// Gives each piece's material, which lies in `def` or `precut`.
std::vector<const Material*> apply_materials(Fragments& fragments, const AssetDef& def,
                                             std::span<const PrecutPiece> precut = {});

}  // namespace sunder

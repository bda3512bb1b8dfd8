#pragma once

#include "sunder/core/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// What a thing is made of. For how it looks, see RenderMaterial. The defaults are those of stone.
struct Material {
    std::string name = "stone";
    float density = 2600;       ///< kg/m³.
    float tension = 5e6F;       ///< Strength in pascals.
    float compression = 80e6F;  ///< Strength in pascals.
    float shear = 12e6F;        ///< Strength in pascals.
    float friction = 0.7F;
    float restitution = 0.05F;
    float solidity = 4;  ///< The closing speed, in m/s, of the gentlest contact that does damage.
    /// Young's modulus in pascals, by which materials share a load. Zero leaves it to stiffness_of().
    float stiffness = 0;
    bool operator==(const Material&) const = default;
};

/// Stone, concrete, brick, ceramic, wood, glass and steel.
std::vector<Material> built_in_materials();
Result<Material> built_in_material(std::string_view name);

/// Its own `stiffness`, or else that of the built-in material that is most like it in density and strength.
float stiffness_of(const Material& material);

Status validate(const Material& material);

}  // namespace sunder

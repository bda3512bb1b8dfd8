#include "sunder/mesh/material.h"

#include "core/errors.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace sunder {
namespace {

struct BuiltIn {
    Material material;
    float stiffness;
};

std::array<BuiltIn, 7> built_in_table() {
    // Name, density, strength in tension, compression and shear, friction, restitution, solidity.
    return {{
        {Material{}, 50e9F},
        {{"concrete", 2400, 3e6F, 30e6F, 6e6F, 0.8F, 0.05F, 4}, 30e9F},
        {{"brick", 1900, 1e6F, 15e6F, 2e6F, 0.8F, 0.05F, 3}, 6e9F},
        {{"ceramic", 2300, 25e6F, 250e6F, 40e6F, 0.6F, 0.1F, 2.5F}, 70e9F},
        {{"wood", 600, 40e6F, 35e6F, 8e6F, 0.6F, 0.2F, 8}, 11e9F},
        {{"glass", 2500, 45e6F, 800e6F, 35e6F, 0.5F, 0.1F, 2}, 70e9F},
        {{"steel", 7850, 400e6F, 400e6F, 240e6F, 0.5F, 0.2F, 60}, 200e9F},
    }};
}

/// One for equals. Density counts for most, as strengths are often changed to suit a game.
double unlikeness(const Material& a, const Material& b) {
    const auto ratio = [](double x, double y) { return std::max(x / y, y / x); };
    const double density = ratio(a.density, b.density);
    return density * density * density * density * std::sqrt(ratio(a.compression, b.compression));
}

}  // namespace

std::vector<Material> built_in_materials() {
    std::vector<Material> materials;
    for (const BuiltIn& known : built_in_table()) materials.push_back(known.material);
    return materials;
}

float stiffness_of(const Material& material) {
    if (material.stiffness > 0) return material.stiffness;
    const auto unlike = [&](const BuiltIn& known) { return unlikeness(known.material, material); };
    return std::ranges::min(built_in_table(), {}, unlike).stiffness;
}

Result<Material> built_in_material(std::string_view name) {
    std::vector<std::string> names;
    for (const Material& material : built_in_materials()) {
        if (material.name == name) return material;
        names.push_back(material.name);
    }
    return unknown_name("material", name, names);
}

Status validate(const Material& material) {
    const std::string of = text(" of material \"", material.name, '"');
    SUNDER_TRY(require_positive("the density" + of, material.density));
    SUNDER_TRY(require_positive("the tension strength" + of, material.tension));
    SUNDER_TRY(require_positive("the compression strength" + of, material.compression));
    SUNDER_TRY(require_positive("the shear strength" + of, material.shear));
    SUNDER_TRY(require_not_negative("the friction" + of, material.friction));
    SUNDER_TRY(require_between("the restitution" + of, material.restitution, 0, 1));
    SUNDER_TRY(require_not_negative("the stiffness" + of, material.stiffness));
    return require_positive("the solidity" + of, material.solidity);
}

}  // namespace sunder

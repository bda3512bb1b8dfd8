#include "sunder/mesh/material.h"

#include "core/errors.h"

namespace sunder {

std::vector<Material> built_in_materials() {
    // Name, density, strength in tension, compression and shear, friction, restitution, solidity.
    return {
        Material{},
        {"concrete", 2400, 3e6F, 30e6F, 6e6F, 0.8F, 0.05F, 4},
        {"brick", 1900, 1e6F, 15e6F, 2e6F, 0.8F, 0.05F, 3},
        {"ceramic", 2300, 25e6F, 250e6F, 40e6F, 0.6F, 0.1F, 2.5F},
        {"wood", 600, 40e6F, 35e6F, 8e6F, 0.6F, 0.2F, 8},
        {"glass", 2500, 45e6F, 800e6F, 35e6F, 0.5F, 0.1F, 2},
        {"steel", 7850, 400e6F, 400e6F, 240e6F, 0.5F, 0.2F, 60},
    };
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
    return require_positive("the solidity" + of, material.solidity);
}

}  // namespace sunder

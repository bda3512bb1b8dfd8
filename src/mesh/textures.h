#pragma once

#include "sunder/mesh/render_material.h"

#include <array>
#include <concepts>
#include <vector>

namespace sunder {

/// Every slot that is drawn, whether it has an image or not. Stored assets and shaders depend on their order.
auto textures_of(std::convertible_to<RenderMaterial> auto& material) {
    return std::array{&material.base_color_texture, &material.metallic_roughness_texture,
                      &material.normal_texture,     &material.occlusion_texture,
                      &material.emissive_texture,   &material.transmission_texture};
}

/// With those of its extensions.
inline std::vector<const Texture*> all_textures_of(const RenderMaterial& material) {
    const auto drawn = textures_of(material);
    std::vector<const Texture*> all(drawn.begin(), drawn.end());
    for (const MaterialExtension& extension : material.extensions) {
        for (const MaterialExtension::Slot& slot : extension.slots) all.push_back(&slot.texture);
    }
    return all;
}

}  // namespace sunder

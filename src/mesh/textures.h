#pragma once

#include "sunder/mesh/render_material.h"

#include <array>
#include <concepts>

namespace sunder {

/// Every slot, whether it has an image or not. Stored assets depend on their order.
auto textures_of(std::convertible_to<RenderMaterial> auto& material) {
    return std::array{&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
                      &material.occlusion_texture, &material.emissive_texture};
}

}  // namespace sunder

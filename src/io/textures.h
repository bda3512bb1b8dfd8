#pragma once

#include "sunder/mesh/render_material.h"

#include <array>

namespace sunder {

/// Every slot, whether it has an image or not.
inline std::array<const Texture*, 5> textures_of(const RenderMaterial& material) {
    return {&material.base_color_texture, &material.metallic_roughness_texture, &material.normal_texture,
            &material.occlusion_texture, &material.emissive_texture};
}

}  // namespace sunder

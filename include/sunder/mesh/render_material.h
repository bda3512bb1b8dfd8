// How a surface looks, after glTF's metallic-roughness model.
#pragma once

#include "sunder/core/math.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace sunder {

struct Image {
    std::string name;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint8_t> pixels;  ///< RGBA, top row first. Empty until the image is decoded.
    std::vector<std::byte> encoded;    ///< The PNG or JPEG file that it came from, if any.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct Texture {
    std::shared_ptr<const Image> image;  ///< Null for none.
    std::uint32_t uv_set = 0;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;  ///< Magnified as blocks, not smoothly.
    Vec2 offset{0};        ///< UVs are scaled, rotated and then offset.
    float rotation = 0;
    Vec2 scale{1};
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

struct RenderMaterial {
    std::string name;
    Vec4 base_color{0.8F, 0.8F, 0.8F, 1};  ///< Linear RGBA.
    float metallic = 0;
    float roughness = 0.8F;
    Vec3 emissive{0};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    float normal_scale = 1;
    float occlusion_strength = 1;

    Texture base_color_texture;
    Texture metallic_roughness_texture;
    Texture normal_texture;
    Texture occlusion_texture;
    Texture emissive_texture;
};

/// What Mesh::materials indexes.
using Palette = std::vector<RenderMaterial>;

}  // namespace sunder

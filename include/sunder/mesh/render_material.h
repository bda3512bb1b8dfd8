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
    std::vector<std::byte> encoded;    ///< The PNG, JPEG, WebP or KTX2 file that it came from, if any.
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
    /// The same picture as WebP or KTX2, where a file has those too. They are only exported.
    std::vector<std::shared_ptr<const Image>> alternatives;
};

/// A glTF extension of a material. Sunder does not draw it, but exports it as it came.
struct MaterialExtension {
    struct Slot {
        std::string key;  ///< "clearcoatTexture".
        Texture texture;
    };

    std::string name;  ///< "KHR_materials_clearcoat".
    std::string json;  ///< Its object, less what the slots and RenderMaterial's own fields say.
    std::vector<Slot> slots;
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

    float transmission = 0;  ///< The share of light that passes through, as through glass.
    Texture transmission_texture;
    bool unlit = false;
    std::vector<MaterialExtension> extensions;
};

/// What Mesh::materials indexes.
using Palette = std::vector<RenderMaterial>;

}  // namespace sunder

// The GLSL, and what C++ must agree with it on.
#pragma once

#include "sunder/core/math.h"

#include <array>
#include <cstdint>
#include <string>

namespace sunder {

enum class Shader : std::uint8_t { surface, shadow, sky, lines, puffs, occlusion, resolve };

/// The first six follow the order of a material's textures.
inline constexpr std::array shader_features{
    "BASE_MAP", "METAL_MAP", "NORMAL_MAP", "OCCLUSION_MAP", "EMISSIVE_MAP", "TRANSMISSION_MAP", "MASK", "BLEND",
    "GLASS",    "OUTLINE",   "SHADOWS",    "MULTISAMPLE",   "UNLIT"};

namespace feature {
inline constexpr std::uint32_t base_map = 1U << 0;
inline constexpr std::uint32_t transmission_map = 1U << 5;
inline constexpr std::uint32_t mask = 1U << 6;
inline constexpr std::uint32_t blend = 1U << 7;
inline constexpr std::uint32_t glass = 1U << 8;
inline constexpr std::uint32_t outline = 1U << 9;
inline constexpr std::uint32_t shadows = 1U << 10;
inline constexpr std::uint32_t multisample = 1U << 11;
inline constexpr std::uint32_t unlit = 1U << 12;
}  // namespace feature

/// By texture unit. The first six are a material's textures.
inline constexpr std::array sampler_names{"base_map",     "metal_map",        "normal_map",     "occlusion_map",
                                          "emissive_map", "transmission_map", "records",        "shadow_map",
                                          "scene_color",  "scene_depth",      "scene_occlusion"};

namespace texture_unit {
inline constexpr std::uint32_t records = 6;
inline constexpr std::uint32_t shadow = 7;
inline constexpr std::uint32_t color = 8;
inline constexpr std::uint32_t depth = 9;
inline constexpr std::uint32_t occlusion = 10;
}  // namespace texture_unit

struct FrameUniforms {
    Mat4 eye_to_clip{1};
    Mat4 eye_axes{1};
    std::array<Mat4, 2> eye_to_shadow{};  ///< Into the unit cube of the near and the far shadow map.
    Vec4 shadow_texels{0};                ///< In metres in each map; texels across a map; 1 if there is a far map.
    Vec4 lens{0};                         ///< The slopes, the near plane, the distance to the target.
    Vec4 screen{0};                       ///< Width, height, the distance at which haze hides all, exposure.
    std::array<Vec4, 5> light{};          ///< The sun's direction; sun, zenith, horizon and ground colours.
};

struct ShaderSource {
    std::string vertex;
    std::string fragment;
};

/// Goes before every shader.
extern const char* const common_glsl;
ShaderSource shader_source(Shader shader);
ShaderSource surface_shader_source(bool depth_only);

}  // namespace sunder

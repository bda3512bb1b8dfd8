#include "sunder/io/looks.h"

#include "core/random.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

namespace sunder {
namespace {

constexpr std::uint32_t side = 128;

/// How a grey texture is mottled. The amounts are shares of its brightness.
struct Grain {
    float clouds = 0;
    float grit = 0;
    float stones = 0;
    bool streaked = false;
    bool coursed = false;  ///< Laid in bricks, which only an outer face shows.
};

struct Look {
    std::string_view material;
    Vec3 outer;
    Vec3 inner;
    float roughness;
    Grain grain;
};

constexpr std::array<Look, 7> looks = {{
    {"concrete", {0.56F, 0.55F, 0.52F}, {0.5F, 0.48F, 0.44F}, 0.9F, {0.16F, 0.14F, 0.4F}},
    {"stone", {0.6F, 0.56F, 0.5F}, {0.78F, 0.66F, 0.5F}, 0.85F, {0.24F, 0.16F, 0.16F}},
    {"brick", {0.62F, 0.23F, 0.14F}, {0.72F, 0.3F, 0.15F}, 0.9F, {0.2F, 0.18F, 0.14F, false, true}},
    {"ceramic", {0.85F, 0.85F, 0.82F}, {0.8F, 0.42F, 0.24F}, 0.3F, {0.1F, 0.1F, 0}},
    {"wood", {0.42F, 0.25F, 0.12F}, {0.85F, 0.6F, 0.33F}, 0.7F, {0.75F, 0.08F, 0, true}},
    {"steel", {0.52F, 0.54F, 0.58F}, {0.7F, 0.71F, 0.74F}, 0.4F, {0.06F, 0.16F, 0}},
    {"glass", {0.7F, 0.86F, 0.85F}, {0.55F, 0.85F, 0.78F}, 0.05F, {}},
}};

const Look& look_named(std::string_view material) {
    const auto found = std::ranges::find(looks, material, &Look::material);
    return found != looks.end() ? *found : looks[0];
}

/// Value noise from 0 to 1 that repeats across the image, with so many cells each way.
float noise(std::uint32_t x, std::uint32_t y, std::uint32_t columns, std::uint32_t rows) {
    const auto corner = [&](std::uint32_t right, std::uint32_t down) {
        const std::uint64_t cell = (x * columns / side + right) % columns + side * ((y * rows / side + down) % rows);
        return static_cast<float>(Random(columns, cell).unit());
    };
    const auto ease = [](std::uint32_t along) {
        return glm::smoothstep(0.0F, 1.0F, static_cast<float>(along % side) / side);
    };
    const float across = ease(x * columns);
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), across), glm::mix(corner(0, 1), corner(1, 1), across),
                    ease(y * rows));
}

float darkness(const Grain& grain, std::uint32_t x, std::uint32_t y) {
    const auto layer = [&](std::uint32_t cells) {
        return grain.streaked ? noise(x, y, 3 * cells, 2) : noise(x, y, cells, cells);
    };
    const float clouds = 0.45F * layer(4) + 0.33F * layer(9) + 0.22F * layer(19);
    const float stones = glm::smoothstep(0.64F, 0.72F, 0.7F * noise(x, y, 26, 26) + 0.3F * noise(x, y, 51, 51));
    return grain.clouds * clouds + grain.grit * noise(x, y, side, side) + grain.stones * stones;
}

/// Three bricks by eight, each of its own shade, with dark joints.
float brick_darkness(std::uint32_t x, std::uint32_t y) {
    constexpr std::uint32_t course_height = side / 8;
    const std::uint32_t course = y / course_height;
    const std::uint32_t along = (3 * x + course % 2 * side / 2) % (3 * side);
    if (y % course_height < 2 || along % side < 6) return 0.32F;
    return 0.13F * static_cast<float>(Random(course, along / side).unit());
}

/// A scene asks for these once for each object, and they take milliseconds to draw. So each is a constant, which is
/// worked out when it is first used.
std::span<const std::uint8_t> greys_of(const Look& look, bool inner) {
    struct Drawn {
        std::once_flag once;
        std::array<std::uint8_t, std::size_t{side} * side> greys;
    };
    static std::array<std::array<Drawn, 2>, looks.size()> all;
    Drawn& drawn = all[&look - looks.data()][inner ? 1 : 0];
    std::call_once(drawn.once, [&] {
        const float strength = inner ? 0.7F : 0.3F;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const float bricks = look.grain.coursed && !inner ? brick_darkness(i % side, i / side) : 0;
            drawn.greys[i] =
                static_cast<std::uint8_t>(255 * (1 - bricks - strength * darkness(look.grain, i % side, i / side)));
        }
    });
    return drawn.greys;
}

Texture grain_texture(std::string name, std::span<const std::uint8_t> greys) {
    Image image{.name = std::move(name), .width = side, .height = side};
    image.pixels.assign(4 * greys.size(), 255);
    std::uint8_t* pixel = image.pixels.data();
    for (const std::uint8_t grey : greys) {
        std::fill_n(pixel, 3, grey);
        pixel += 4;
    }
    return {.image = std::make_shared<const Image>(std::move(image))};
}

RenderMaterial make_look(const Look& look, std::string name, const Vec3& color, float roughness, bool inner) {
    RenderMaterial material{.name = std::move(name), .base_color = Vec4(color, 1), .roughness = roughness};
    if (look.material == "glass") {
        material.base_color.a = 0.3F;
        material.alpha_mode = AlphaMode::blend;
        material.roughness = look.roughness;
    } else {
        material.metallic = look.material == "steel" ? 0.7F : 0;
        material.base_color_texture = grain_texture(material.name + "_grain", greys_of(look, inner));
    }
    return material;
}

}  // namespace

RenderMaterial outer_look(std::string_view material) {
    const Look& look = look_named(material);
    return make_look(look, std::string(material), look.outer, look.roughness, false);
}

RenderMaterial inner_look(std::string_view material) {
    const Look& look = look_named(material);
    return make_look(look, "inner", look.inner, 0.95F, true);
}

RenderMaterial inner_look(std::string_view material, const Palette& outer) {
    const auto is_clear = [](const RenderMaterial& look) {
        return look.transmission > 0.5F && !look.transmission_texture.image;
    };
    const bool follows =
        (material == "stone" || material == "glass") && !outer.empty() && std::ranges::all_of(outer, is_clear);
    if (!follows) return inner_look(material);
    return {
        .name = "inner", .base_color = outer[0].base_color, .roughness = 0.2F, .transmission = outer[0].transmission};
}

}  // namespace sunder

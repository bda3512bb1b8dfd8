#include "io/classic_material.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/io/images.h"

#include <algorithm>

namespace sunder {
namespace {

enum Channel : std::uint8_t { red, green, blue, alpha };

float sane(float value, float highest = 1) {
    return value > 0 ? std::min(value, highest) : 0;
}

Vec3 sane(const Vec3& color, float highest = 1) {
    return {sane(color.r, highest), sane(color.g, highest), sane(color.b, highest)};
}

/// The pixels alone, to make a new image from. There are none if it has no image, or that cannot be decoded.
Image pixels_of(const Texture& texture, Import& import) {
    Image image = texture.image ? *texture.image : Image();
    if (const Status decoded = texture.image ? decode(image) : Status(); !decoded) {
        import.warn(text("the texture ", quoted_text(image.name), " is left out: ", decoded.error().message));
    }
    image.encoded.clear();
    return image;
}

template <class Test>
bool every_pixel(const Image& image, Test test) {
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        if (!test(&image.pixels[i])) return false;
    }
    return true;
}

/// `target` starts white, if it has no pixels.
void copy_channel(const Image& source, Channel from, Image& target, Channel to) {
    if (source.pixels.empty()) return;
    if (target.pixels.empty()) {
        target = source;
        std::ranges::fill(target.pixels, 255);
    }
    for (std::size_t y = 0; y < target.height; ++y) {
        const std::size_t row = y * source.height / target.height * source.width;
        for (std::size_t x = 0; x < target.width; ++x) {
            target.pixels[4 * (y * target.width + x) + to] =
                source.pixels[4 * (row + x * source.width / target.width) + from];
        }
    }
}

Texture with_pixels(Texture texture, Image image) {
    texture.image = image.pixels.empty() ? nullptr : std::make_shared<const Image>(std::move(image));
    return texture;
}

Image normals_from_heights(const Image& heights) {
    constexpr float relief = 0.01F;  // From black to white, as a share of the image's side.
    const auto height = [&](std::size_t x, std::size_t y) {
        return relief / 255 *
               static_cast<float>(heights.pixels[4 * (y % heights.height * heights.width + x % heights.width)]);
    };
    Image normals = heights;
    for (std::size_t y = 0; y < heights.height; ++y) {
        for (std::size_t x = 0; x < heights.width; ++x) {
            const Vec2 fall(height(x + heights.width - 1, y) - height(x + 1, y),
                            height(x, y + 1) - height(x, y + heights.height - 1));
            const Vec4 normal(glm::normalize(Vec3(0.5F * fall * Vec2(heights.width, heights.height), 1)), 1);
            for (int c = 0; c < 4; ++c) {
                normals.pixels[4 * (y * heights.width + x) + c] = static_cast<std::uint8_t>(128 + 127.4F * normal[c]);
            }
        }
    }
    return normals;
}

Texture normal_map(const Texture& bumps, Import& import) {
    const Image image = pixels_of(bumps, import);
    constexpr int noise = 12;  // Of JPEG.
    const bool is_grey = every_pixel(image, [](const std::uint8_t* pixel) {
        return std::abs(pixel[red] - pixel[blue]) <= noise && std::abs(pixel[green] - pixel[blue]) <= noise;
    });
    return is_grey ? with_pixels(bumps, normals_from_heights(image)) : bumps;
}

void add_opacity(const ClassicMaterial& source, RenderMaterial& material, Import& import) {
    // Many exporters write an opacity of zero for a solid surface.
    material.base_color.a = source.opacity > 0 ? sane(source.opacity) : 1;
    if (source.opacity_map.image) material.alpha_mode = AlphaMode::mask;
    if (material.base_color.a < 1) material.alpha_mode = AlphaMode::blend;
    if (!source.opacity_map.image || source.opacity_map.image == source.diffuse_map.image) return;

    const Image mask = pixels_of(source.opacity_map, import);
    const bool has_alpha = !every_pixel(mask, [](const std::uint8_t* pixel) { return pixel[alpha] == 255; });
    Image packed = pixels_of(source.diffuse_map, import);
    copy_channel(mask, has_alpha ? alpha : green, packed, alpha);
    material.base_color_texture =
        with_pixels(source.diffuse_map.image ? source.diffuse_map : source.opacity_map, packed);
}

void add_finish(const ClassicMaterial& source, RenderMaterial& material, Import& import) {
    if (source.shininess > 0) material.roughness = std::sqrt(std::sqrt(2 / (sane(source.shininess, 1000) + 2)));
    material.roughness = source.roughness_map.image ? 1 : sane(source.roughness.value_or(material.roughness));
    material.metallic = source.metallic_map.image ? 1 : sane(source.metallic);

    Image packed;
    copy_channel(pixels_of(source.roughness_map, import), green, packed, green);
    copy_channel(pixels_of(source.metallic_map, import), blue, packed, blue);
    material.metallic_roughness_texture =
        with_pixels(source.roughness_map.image ? source.roughness_map : source.metallic_map, packed);
}

}  // namespace

RenderMaterial to_render_material(const ClassicMaterial& source, Import& import) {
    constexpr float brightest = 1e6F;
    RenderMaterial material{.name = source.name,
                            .base_color = Vec4(source.diffuse_map.image ? Vec3(1) : sane(source.diffuse), 1),
                            .emissive = sane(source.emissive, brightest),
                            .double_sided = source.double_sided,
                            .normal_scale = std::isfinite(source.bump_strength) ? source.bump_strength : 1,
                            .base_color_texture = source.diffuse_map,
                            .normal_texture = normal_map(source.bump_map, import),
                            .occlusion_texture = source.occlusion_map,
                            .emissive_texture = source.emissive_map};
    if (source.emissive_map.image && material.emissive == Vec3(0)) material.emissive = Vec3(1);
    add_opacity(source, material, import);
    add_finish(source, material, import);
    return material;
}

}  // namespace sunder

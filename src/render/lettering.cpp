#include "render/lettering.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <bit>
#include <memory>

namespace sunder {
namespace {

constexpr unsigned char font[] = {
#include "font.inc"
};

char32_t take_character(std::string_view& utf8) {
    const auto first = static_cast<unsigned char>(utf8[0]);
    const int ones = std::countl_one(first);
    const std::size_t length = std::clamp<std::size_t>(ones, 1, utf8.size());
    char32_t code = first & (0x7FU >> ones);
    for (const char next : utf8.substr(1, length - 1)) code = code << 6 | (next & 0x3F);
    utf8.remove_prefix(length);
    return code;
}

/// Calls `visit(bitmap, corner)` for each letter, with the top left of the first capital as the origin. Returns the
/// width of the line.
template <class Visit>
float set_line(float size, std::string_view line, Visit visit) {
    constexpr float capital_height = 0.729F;  // Of the font's em.
    constexpr float units_in_a_pixel = 64;
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return 0;
    const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library, FT_Done_FreeType);
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, font, sizeof font, 0, &face) != 0) return 0;
    FT_Set_Char_Size(face, 0, std::lround(units_in_a_pixel * size / capital_height), 0, 0);

    float pen = 0;
    while (!line.empty()) {
        if (FT_Load_Char(face, take_character(line), FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) != 0) continue;
        visit(face->glyph->bitmap, Vec2(pen, size) + Vec2(face->glyph->bitmap_left, -face->glyph->bitmap_top));
        pen += static_cast<float>(face->glyph->advance.x) / units_in_a_pixel;
    }
    return pen;
}

/// Blends `color` over a box, each pixel by the `coverage` of its centre.
template <class Coverage>
void paint(Image& image, const Vec2& low, const Vec2& high, const Vec4& color, Coverage coverage) {
    if (image.pixels.size() != std::size_t{4} * image.width * image.height) return;
    const Vec2 size(image.width, image.height);
    const glm::uvec2 first(glm::clamp(glm::round(low), Vec2(0), size));
    const glm::uvec2 last(glm::clamp(glm::round(high), Vec2(0), size));
    for (std::size_t y = first.y; y < last.y; ++y) {
        for (std::size_t x = first.x; x < last.x; ++x) {
            const float alpha = color.a * coverage(Vec2(x, y) + 0.5F);
            std::uint8_t* pixel = &image.pixels[4 * (y * image.width + x)];
            for (int c = 0; c < 3; ++c) {
                pixel[c] = static_cast<std::uint8_t>(std::lround(glm::mix<float>(pixel[c], 255 * color[c], alpha)));
            }
        }
    }
}

}  // namespace

void fill_box(Image& image, const Vec2& low, const Vec2& high, const Vec4& color) {
    paint(image, low, high, color, [](const Vec2&) { return 1.0F; });
}

void write_text(Image& image, const Vec2& place, float size, std::string_view line, const Vec4& color) {
    set_line(size, line, [&](const FT_Bitmap& letter, const Vec2& corner) {
        const Vec2 low = glm::round(place + corner);
        paint(image, low, low + Vec2(letter.width, letter.rows), color, [&](const Vec2& pixel) {
            const glm::ivec2 at(pixel - low);
            return static_cast<float>(letter.buffer[at.y * letter.pitch + at.x]) / 255;
        });
    });
}

float text_width(float size, std::string_view line) {
    return set_line(size, line, [](const FT_Bitmap&, const Vec2&) {});
}

}  // namespace sunder

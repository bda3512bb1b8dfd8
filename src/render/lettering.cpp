#include "render/lettering.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

// The strokes of each character from space to tilde. A stroke is a run of points, each an X digit and a Y digit;
// the baseline is at Y = 2 and capitals reach 8.
// clang-format off
constexpr std::array<std::string_view, 95> glyphs{
    "", "0804 0202", "0806 2826", "1812 3832 0646 0444", "473818070615354443321203 2921",
    "0248 0818170708 3343423233", "4216172837360403122244", "0806", "18060412", "08161402", "2723 0644 0446",
    "2723 0545", "131201", "0535", "0202", "0238", "120307183847433212 1337", "172822 1232", "07183847460242",
    "07183847463525 354443321203", "32380444", "480805354443321203", "38180703123243443505", "084812",
    "15060718384746351504031232434435", "12324347381807061545", "0505 0202", "1515 131201", "370533", "0646 0444",
    "073503", "07183847462524 2222", "3212030718384744242646", "022842 1434", "02083847463505 3544433202",
    "4738180703123243", "02082846442202", "48080242 0535", "480802 0535", "47381807031232434525", "0802 4842 0545",
    "0828 1812 0222", "4843321203", "0802 4804 1542", "080242", "0208244842", "02084248", "120307183847433212",
    "02083847463505", "120307183847433212 2441", "02083847463505 2542", "473818070615354443321203", "0848 2822",
    "080312324348", "082248", "0812263248", "0842 4802", "082548 2522", "08480242", "18080212", "0832", "08181202",
    "062846", "0141", "0817", "16364542 441403123243", "0802 0516364543321203", "361605031232",
    "4842 4536160503123243", "044445361605031232", "38281712 0636", "46413010 4536160503123243", "0802 0516364542",
    "0602 0808", "161100 1818", "0802 3603 1432", "080312", "0602 05162522 25364542", "0602 0516364542",
    "120305163645433212", "0600 0516364543321203", "4640 4536160503123243", "0602 042636", "3616051424332202",
    "18132232 0636", "0603123243 4642", "062246", "0612253246", "0642 4602", "0622 461000", "06460242",
    "28171605141322", "0801", "08171625141302", "05163445",
};
// clang-format on

constexpr float capital_height = 6;
constexpr float narrowing = 0.85F;

std::string_view strokes_of(char character) {
    return glyphs[(character >= ' ' && character <= '~' ? character : '?') - ' '];
}

/// Calls `visit(from, to)` for each straight piece, in units of the grid, down from the top of a capital.
template <class Visit>
void for_each_segment(std::string_view strokes, Visit visit) {
    const auto point = [&](std::size_t i) { return Vec2(narrowing, 1) * Vec2(strokes[i] - '0', '8' - strokes[i + 1]); };
    for (std::size_t i = 0; i + 3 < strokes.size();) {
        const bool ends = strokes[i + 2] == ' ';
        if (!ends) visit(point(i), point(i + 2));
        i += ends ? 3 : 2;
    }
}

float advance(char character) {
    float width = character == ' ' ? 1 : 0;
    for_each_segment(strokes_of(character), [&](Vec2 from, Vec2 to) { width = std::max({width, from.x, to.x}); });
    return width + 1.7F;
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
    const float unit = size / capital_height;
    Vec2 pen = place;
    for (const char character : line) {
        paint(image, pen - 2 * unit, pen + Vec2(5, 9) * unit, color, [&](const Vec2& pixel) {
            const Vec2 point = (pixel - pen) / unit;
            float nearest = infinity;
            for_each_segment(strokes_of(character), [&](Vec2 from, Vec2 to) {
                const float along = glm::dot(point - from, to - from) / std::max(length_squared(to - from), 1e-6F);
                nearest = std::min(nearest, glm::distance(point, glm::mix(from, to, std::clamp(along, 0.0F, 1.0F))));
            });
            return std::clamp((0.42F - nearest) * unit + 0.5F, 0.0F, 1.0F);
        });
        pen.x += advance(character) * unit;
    }
}

float text_width(float size, std::string_view line) {
    float width = 0;
    for (const char character : line) width += advance(character);
    return width * size / capital_height;
}

}  // namespace sunder

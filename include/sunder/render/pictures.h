// Composing pictures. Nothing here needs OpenGL.
#pragma once

#include "sunder/core/result.h"
#include "sunder/mesh/drawable.h"
#include "sunder/mesh/piece.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// A drawable for each piece and each piece's detail, pushed apart by `spread` times its distance from the middle.
/// The middle of the whole is at the origin, however far out the source lay.
std::vector<Drawable> exploded_view(const Fragments& fragments, const std::shared_ptr<const Palette>& palette,
                                    float spread = 0.35F);

/// Where exploded_view() puts the centre of each piece.
std::vector<Vec3> exploded_centers(const Fragments& fragments, float spread = 0.35F);

/// Frames of one size in rows of `columns`, with `gap` white pixels between them. Zero columns makes one strip.
Result<Image> join_frames(std::span<const Image> frames, std::uint32_t columns = 0, std::uint32_t gap = 4);

/// Writes one line of UTF-8 in the top left corner.
void add_caption(Image& image, std::string_view caption);

/// Linear RGBA from blue at 0, through green and yellow, to red at 1 and above.
Vec4 heat_color(float share);

struct LegendDef {
    std::string title = "stress / strength";
    std::string low = "0";
    std::string high = "1";
};

/// Draws the scale of heat_color() in the bottom left corner.
void add_legend(Image& image, const LegendDef& legend = {});

}  // namespace sunder

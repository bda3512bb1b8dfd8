// Writing and filling on an image, with smooth edges. Places are in pixels from its top left corner.
#pragma once

#include "sunder/mesh/render_material.h"

#include <string_view>

namespace sunder {

/// `color` is sRGB, with an alpha that blends it over what is there.
void fill_box(Image& image, const Vec2& low, const Vec2& high, const Vec4& color);

/// `size` is the height of a capital, and `place` is the top left of the first. `line` is UTF-8.
void write_text(Image& image, const Vec2& place, float size, std::string_view line, const Vec4& color);
float text_width(float size, std::string_view line);

}  // namespace sunder

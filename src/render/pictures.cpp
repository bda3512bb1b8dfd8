#include "sunder/render/pictures.h"

#include "core/errors.h"
#include "core/portable_math.h"
#include "render/lettering.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

constexpr Vec4 ink{1, 1, 1, 1};
constexpr Vec4 plate{0.08F, 0.09F, 0.11F, 0.65F};

float text_size(const Image& image) {
    return std::max(9.0F, static_cast<float>(std::min(image.width, image.height)) / 48);
}

Vec4 to_srgb(Vec4 color) {
    for (int c = 0; c < 3; ++c) {
        color[c] = color[c] < 0.0031308F ? 12.92F * color[c] : 1.055F * portable::pow(color[c], 1 / 2.4F) - 0.055F;
    }
    return color;
}

}  // namespace

std::vector<Vec3> exploded_centers(const Fragments& fragments, float spread) {
    DVec3 low(infinity);
    DVec3 high(-infinity);
    for (const Piece& piece : fragments.pieces) {
        low = glm::min(low, piece.center);
        high = glm::max(high, piece.center);
    }
    std::vector<Vec3> centers;
    centers.reserve(fragments.pieces.size());
    for (const Piece& piece : fragments.pieces)
        centers.emplace_back((piece.center - 0.5 * (low + high)) * (1.0 + spread));
    return centers;
}

std::vector<Drawable> exploded_view(const Fragments& fragments, const std::shared_ptr<const Palette>& palette,
                                    float spread) {
    const std::vector<Vec3> centers = exploded_centers(fragments, spread);
    std::vector<Drawable> drawables;
    for (std::size_t i = 0; i < centers.size(); ++i) {
        for (const Mesh* mesh : {&fragments.pieces[i].mesh, &fragments.pieces[i].detail}) {
            if (!mesh->empty())
                drawables.push_back({std::make_shared<Mesh>(*mesh), palette, to_matrix(Pose{centers[i]})});
        }
    }
    return drawables;
}

Result<Image> join_frames(std::span<const Image> frames, std::uint32_t columns, std::uint32_t gap) {
    if (frames.empty()) return invalid("there are no frames to join");
    const std::size_t width = frames[0].width;
    const std::size_t height = frames[0].height;
    for (const Image& frame : frames) {
        if (frame.width != width || frame.height != height || frame.pixels.size() != 4 * width * height) {
            return invalid("frames to be joined must be decoded, and all of one size");
        }
    }
    const std::size_t across = columns == 0 ? frames.size() : std::min<std::size_t>(columns, frames.size());
    const std::size_t joined_width = across * (width + gap) - gap;
    const std::size_t joined_height = (frames.size() + across - 1) / across * (height + gap) - gap;
    if (constexpr std::size_t longest = 32768; std::max(joined_width, joined_height) > longest) {
        return fail(ErrorCode::limit_exceeded, "the joined frames would be over ", longest, " pixels long");
    }
    Image joined{.width = static_cast<std::uint32_t>(joined_width),
                 .height = static_cast<std::uint32_t>(joined_height),
                 .pixels = std::vector<std::uint8_t>(4 * joined_width * joined_height, 255)};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::size_t corner = i / across * (height + gap) * joined_width + i % across * (width + gap);
        for (std::size_t y = 0; y < height; ++y) {
            std::copy_n(frames[i].pixels.data() + 4 * y * width, 4 * width,
                        joined.pixels.data() + 4 * (corner + y * joined_width));
        }
    }
    return joined;
}

void add_caption(Image& image, std::string_view caption) {
    const float size = text_size(image);
    fill_box(image, Vec2(0.7F * size), Vec2(text_width(size, caption) + 1.8F * size, 2.9F * size), plate);
    write_text(image, Vec2(1.4F, 1.3F) * size, size, caption, ink);
}

Vec4 heat_color(float share) {
    constexpr std::array stops{Vec3(0.02F, 0.08F, 0.6F), Vec3(0.01F, 0.45F, 0.7F), Vec3(0.06F, 0.6F, 0.08F),
                               Vec3(0.9F, 0.7F, 0.02F), Vec3(0.85F, 0.02F, 0.01F)};
    const float place = (share > 0 ? std::min(share, 1.0F) : 0) * (stops.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return {glm::mix(stops[stop], stops[stop + 1], place - static_cast<float>(stop)), 1};
}

void add_legend(Image& image, const LegendDef& legend) {
    const float size = text_size(image);
    const float width =
        std::max({14 * size, text_width(size, legend.title), text_width(size, legend.low + "  " + legend.high)});
    const Vec2 top(1.4F * size, static_cast<float>(image.height) - 6.6F * size);
    fill_box(image, top - 0.7F * size, top + Vec2(width + 0.7F * size, 5.9F * size), plate);
    write_text(image, top, size, legend.title, ink);
    for (int x = 0; x < static_cast<int>(width); ++x) {
        const Vec2 at = top + Vec2(x, 1.9F * size);
        fill_box(image, at, at + Vec2(1, 1.4F * size), to_srgb(heat_color(static_cast<float>(x) / (width - 1))));
    }
    write_text(image, top + Vec2(0, 4.1F * size), size, legend.low, ink);
    write_text(image, top + Vec2(width - text_width(size, legend.high), 4.1F * size), size, legend.high, ink);
}

}  // namespace sunder

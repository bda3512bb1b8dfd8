#include "sunder/render/pictures.h"

#include "render/projection.h"
#include "sunder/mesh/primitives.h"
#include "sunder/render/renderer.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

Image filled(std::uint32_t width, std::uint32_t height, std::uint8_t value) {
    return {.width = width, .height = height, .pixels = std::vector<std::uint8_t>(4 * width * height, value)};
}

TEST(Pictures, FramedBoundsJustFit) {
    for (const Vec3& size : {Vec3(1), Vec3(40, 1, 2), Vec3(0.001F, 0.02F, 0)}) {
        for (const float aspect : {0.5F, 2.0F}) {
            const Aabb box{size, 2.0F * size};
            const Camera camera = frame_bounds(box, aspect);
            float widest = 0;
            for (int i = 0; i < 8; ++i) {
                const Vec4 clip = Projection(camera, aspect).matrix() * Vec4(corner(box, i) - camera.eye, 1);
                const Vec2 place = Vec2(clip) / clip.w;
                widest = std::max({widest, std::abs(place.x), std::abs(place.y)});
                const Vec3 ray = ray_direction(camera, aspect, 0.5F + Vec2(0.5F, -0.5F) * place);
                EXPECT_NEAR(glm::dot(ray, glm::normalize(corner(box, i) - camera.eye)), 1, 1e-5);
            }
            EXPECT_NEAR(widest, 0.92, 0.07);
        }
    }
}

TEST(Pictures, AnExplodedViewIsCentredHoweverFarOutItLay) {
    const Mesh cube = box_mesh(Vec3(1));
    const Fragments fragments{
        .pieces = {{.center = {1e8, 0, 0}, .mesh = cube}, {.center = {1e8 + 1, 0, 0}, .mesh = cube}}};
    EXPECT_EQ(bounds(exploded_view(fragments, nullptr, 1)), (Aabb{{-1.5F, -0.5F, -0.5F}, {1.5F, 0.5F, 0.5F}}));
}

TEST(Pictures, FramesJoinInRows) {
    const std::vector frames{filled(2, 1, 10), filled(2, 1, 20), filled(2, 1, 30)};
    const Image grid = must(join_frames(frames, 2, 1));
    std::vector<int> reds;
    for (std::size_t i = 0; i < grid.pixels.size(); i += 4) reds.push_back(grid.pixels[i]);
    EXPECT_EQ(reds, (std::vector{10, 10, 255, 20, 20, 255, 255, 255, 255, 255, 30, 30, 255, 255, 255}));
    EXPECT_EQ(must(join_frames(frames, 0, 0)).width, 6U);
    EXPECT_TRUE(fails_with(join_frames(std::vector{filled(2, 1, 0), filled(1, 2, 0)}), "one size"));
    EXPECT_TRUE(fails_with(join_frames({}), "no frames"));
}

TEST(Pictures, EveryCharacterLooksDifferent) {
    std::vector<std::vector<std::uint8_t>> looks;
    for (char character = ' '; character <= '~'; ++character) {
        Image image = filled(30, 30, 0);
        add_caption(image, {&character, 1});
        EXPECT_EQ(std::ranges::count(looks, image.pixels), 0) << character;
        looks.push_back(image.pixels);
    }
}

TEST(Pictures, TheLegendRunsFromBlueToRed) {
    Image image = filled(200, 100, 0);
    add_legend(image);
    const auto at = [&](int x, int channel) { return image.pixels[4 * (64 * 200 + x) + channel]; };
    EXPECT_GT(at(15, 2), at(15, 0) + 100);
    EXPECT_GT(at(137, 0), at(137, 2) + 100);

    Image tiny = filled(3, 3, 0);
    add_legend(tiny);
    add_caption(tiny, "far too long \xC3\xA9");
    EXPECT_EQ(tiny.pixels.size(), 36U);
}

}  // namespace
}  // namespace sunder::test

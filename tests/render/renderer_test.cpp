#include "sunder/render/renderer.h"

#include "sunder/mesh/primitives.h"
#include "support/results.h"

#include <cstdlib>

namespace sunder::test {
namespace {

using Color = glm::ivec3;

Color pixel(const Image& image, std::size_t x, std::size_t y) {
    const std::uint8_t* p = &image.pixels[4 * (y * image.width + x)];
    return {p[0], p[1], p[2]};
}

Drawable place(Mesh mesh, const Vec3& position, const RenderMaterial& material = {}) {
    return {std::make_shared<Mesh>(std::move(mesh)), std::make_shared<Palette>(1, material), to_matrix(Pose{position})};
}

RenderMaterial paint(const Vec4& color) {
    return {.base_color = color, .alpha_mode = color.a < 1 ? AlphaMode::blend : AlphaMode::opaque};
}

/// Two metres square, facing +Z, with the image the right way up.
Mesh poster() {
    return {.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
            .uv_sets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}},
            .triangles = {{0, 1, 2}, {0, 2, 3}}};
}

bool is_mostly(const Color& color, int channel) {
    return color[channel] > 25 + color[(channel + 1) % 3] && color[channel] > 25 + color[(channel + 2) % 3];
}

class Rendering : public testing::Test {
protected:
    Image draw(const RenderList& list) { return must(renderer.picture(list, view)); }

    Renderer renderer = must(Renderer::offscreen());
    /// At Z = 0 a metre is 16 pixels, and the origin is at pixel (32, 32).
    ViewDef view{.camera = {.eye = {0, 0, 2}, .field_of_view = radians(90.0F)}, .width = 64, .height = 64};
};

TEST_F(Rendering, PutsThingsWhereThePerspectiveSays) {
    view.antialiasing = false;
    const Image image = draw({.drawables = {place(poster(), {0.5F, 0.5F, 0}, paint({1, 0, 0, 1}))}});
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            ASSERT_EQ(is_mostly(pixel(image, x, y), 0), x >= 24 && x < 56 && y >= 8 && y < 40) << x << " " << y;
        }
    }
}

TEST_F(Rendering, EncodesLightAsSrgbAndSmoothsEdges) {
    view.lighting = {.sun = Vec3(0), .zenith = Vec3(0), .horizon = Vec3(0)};
    const Image image = draw({.drawables = {place(poster(), {1 / 32.0F, 0, 0}, {.emissive = Vec3(0.5F)})}});
    EXPECT_NEAR(pixel(image, 32, 32).g, 188, 1);
    EXPECT_NEAR(pixel(image, 16, 32).g, 137, 2);  // Half covered: a quarter of white.
}

TEST_F(Rendering, ShowsTexturesTheRightWayUp) {
    const Image texture{
        .width = 2, .height = 2, .pixels = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 0, 0, 0}};
    const RenderMaterial material{.alpha_mode = AlphaMode::mask,
                                  .base_color_texture = {.image = std::make_shared<Image>(texture), .nearest = true}};
    const Image image = draw({.drawables = {place(poster(), Vec3(0), material)}});
    EXPECT_TRUE(is_mostly(pixel(image, 24, 24), 0));
    EXPECT_TRUE(is_mostly(pixel(image, 40, 24), 1));
    EXPECT_TRUE(is_mostly(pixel(image, 24, 40), 2));
    EXPECT_EQ(pixel(image, 40, 40), pixel(draw({}), 40, 40));
}

TEST_F(Rendering, TiltsNormalsAsTheirMapSays) {
    view.lighting.sun_direction = {1, 1, 0.5F};
    const auto brightness = [&](std::uint8_t right, std::uint8_t up) {
        const Image map{.width = 1, .height = 1, .pixels = {right, up, 220, 255}};
        const RenderMaterial material{.normal_texture = {.image = std::make_shared<Image>(map)}};
        return pixel(draw({.drawables = {place(poster(), Vec3(0), material)}}), 32, 32).g;
    };
    EXPECT_GT(brightness(220, 128), brightness(35, 128) + 40);
    EXPECT_GT(brightness(128, 220), brightness(128, 35) + 40);
}

TEST_F(Rendering, UsesVertexColoursAndSurvivesMirrors) {
    Mesh mesh = poster();
    mesh.colors.assign(4, Vec4(0, 1, 0, 1));
    Drawable drawable = place(mesh, Vec3(0));
    drawable.transform[0][0] = -1;
    EXPECT_TRUE(is_mostly(pixel(draw({.drawables = {drawable}}), 32, 32), 1));
}

TEST_F(Rendering, CastsAShadowAwayFromTheSun) {
    view.camera = {.eye = {0, 4, 0}, .up = {0, 0, -1}, .field_of_view = radians(90.0F)};
    view.ground = 0;
    view.lighting.sun_direction = {-2, 1, 0};
    const RenderList list{.drawables = {place(box_mesh(Vec3(0.5F, 0.1F, 1)), {0, 1, 0})}};
    const Image image = draw(list);
    EXPECT_LT(pixel(image, 48, 32).r + 25, pixel(image, 16, 32).r);
    view.shadows = false;
    const Image flat = draw(list);
    EXPECT_NEAR(pixel(flat, 48, 32).r, pixel(image, 16, 32).r, 6);
}

TEST_F(Rendering, BlendsFromFarToNearInAnyOrderOfTheList) {
    const Drawable front = place(poster(), {0, 0, 0.5F}, paint({1, 0, 0, 0.7F}));
    const Drawable back = place(poster(), Vec3(0), paint({0, 1, 0, 0.7F}));
    const Image image = draw({.drawables = {front, back}});
    EXPECT_TRUE(is_mostly(pixel(image, 32, 32), 0));
    EXPECT_EQ(image.pixels, draw({.drawables = {back, front}}).pixels);
}

TEST_F(Rendering, GlassIsClearAndItsCracksShine) {
    Mesh shard = box_mesh({2, 2, 0.004F});
    for (const Triangle& triangle : shard.triangles) {
        shard.groups.push_back(shard.normals[triangle[0]].x < -0.5F ? cut_group : 0);
    }
    const RenderMaterial glass{
        .base_color = {0.8F, 0.9F, 0.9F, 0.1F}, .roughness = 0.05F, .alpha_mode = AlphaMode::blend};
    const Image image = draw({.drawables = {place(poster(), {0, 0, -0.1F}, paint({0.3F, 0, 0, 1})),
                                            place(shard, {1 + 1 / 32.0F, 0, 0}, glass)}});
    EXPECT_TRUE(is_mostly(pixel(image, 38, 32), 0));
    EXPECT_GT(pixel(image, 32, 32).g, pixel(image, 38, 32).g + 50);
}

TEST_F(Rendering, SeesThroughTransmissionWhereItsMapSaysSo) {
    const Drawable red = place(poster(), {0, 0, -0.1F}, paint({0.5F, 0, 0, 1}));
    RenderMaterial glass{.base_color = {0.9F, 0.9F, 1, 1}, .roughness = 0, .transmission = 1};
    EXPECT_TRUE(is_mostly(pixel(draw({.drawables = {red, place(poster(), Vec3(0), glass)}}), 40, 32), 0));

    glass.transmission_texture = {.image = std::make_shared<Image>(Image{"", 2, 1, {255, 255, 255, 255, 0, 0, 0, 255}}),
                                  .nearest = true};
    const Image half = draw({.drawables = {red, place(poster(), Vec3(0), glass)}});
    EXPECT_TRUE(is_mostly(pixel(half, 24, 32), 0));
    EXPECT_FALSE(is_mostly(pixel(half, 40, 32), 0));
}

TEST_F(Rendering, AnUnlitMaterialShowsItsOwnColour) {
    const Image image =
        draw({.drawables = {place(poster(), Vec3(0), {.base_color = {1, 0.2159F, 0, 1}, .unlit = true})}});
    EXPECT_LE(glm::distance(Vec3(pixel(image, 32, 32)), Vec3(255, 128, 0)), 2);
}

TEST_F(Rendering, DrawsLinesFaintlyWhereHiddenAndPuffsSoftly) {
    const Image image = draw({.drawables = {place(poster(), {1, 0, 0.01F}, paint({0, 0, 0, 1}))},
                              .lines = {{{-2, 1 / 32.0F, 0}, {2, 1 / 32.0F, 0}, {0, 1, 0, 1}}},
                              .puffs = {{{-1, -1, 0}, 0.4F, {1, 0, 0, 1}}}});
    EXPECT_EQ(pixel(image, 8, 31), Color(0, 255, 0));
    EXPECT_NEAR(pixel(image, 48, 31).g, 155, 20);
    EXPECT_TRUE(is_mostly(pixel(image, 13, 50), 0));
    EXPECT_GT(pixel(image, 18, 50).g, pixel(image, 13, 50).g + 30);
}

TEST_F(Rendering, DrawsCopiesAndDistinctMeshesInAFewCalls) {
    const Drawable model = place(box_mesh(Vec3(0.05F)), Vec3(0), paint({0, 0, 1, 1}));
    RenderList copies;
    RenderList distinct;
    for (int row = 0; row < 30; ++row) {
        for (int column = 0; column < 30; ++column) {
            const Mat4 transform = to_matrix(Pose{0.1F * Vec3(column - 15, row - 15, 0)});
            copies.drawables.push_back({model.mesh, model.palette, transform});
            distinct.drawables.push_back({std::make_shared<Mesh>(*model.mesh), model.palette, transform});
        }
    }
    const Image image = draw(copies);
    EXPECT_LT(renderer.stats().draw_calls, 10U);
    EXPECT_EQ(renderer.stats().uploads, 1U);
    EXPECT_EQ(draw(distinct).pixels, image.pixels);
    EXPECT_LT(renderer.stats().draw_calls, 10U);
    EXPECT_EQ(renderer.stats().triangles, 900U * 12);
    draw(distinct);
    EXPECT_EQ(renderer.stats().uploads, 0U);
}

TEST_F(Rendering, KeepsUpWithAMeshThatIsNewEveryFrame) {
    view.shadows = false;
    const Drawable fixed = place(poster(), {-1.5F, 0, 0}, paint({1, 0, 0, 1}));
    for (int frame = 0; frame < 12; ++frame) {
        Mesh mesh = poster();
        mesh.uv_sets.clear();
        mesh.positions.resize(100'000, Vec3(0));
        mesh.colors.assign(100'000, frame % 2 == 0 ? Vec4(0, 1, 0, 1) : Vec4(0, 0, 1, 1));
        const Image image = draw({.drawables = {fixed, place(mesh, {1, 0, 0})}});
        ASSERT_TRUE(is_mostly(pixel(image, 8, 32), 0));
        ASSERT_TRUE(is_mostly(pixel(image, 48, 32), 1 + frame % 2));
    }
}

TEST_F(Rendering, RefusesBadInputAndCarriesOn) {
    EXPECT_TRUE(fails_with(renderer.picture({}, {.width = 0}), "width"));
    EXPECT_TRUE(fails_with(renderer.picture({}, {.camera = {.eye = Vec3(0)}}), "camera"));
    EXPECT_TRUE(fails_with(renderer.draw({}, view), "no window"));
    Mesh broken = poster();
    broken.triangles[0][0] = 99;
    EXPECT_TRUE(fails_with(renderer.picture({.drawables = {{}, place(broken, Vec3(0))}}, view), "drawable 1"));

    Renderer other = must(Renderer::offscreen());
    const RenderList list{.drawables = {place(poster(), Vec3(NAN)), place(poster(), Vec3(0), paint({1, 0, 0, 1}))}};
    EXPECT_TRUE(is_mostly(pixel(draw(list), 32, 32), 0));
    EXPECT_EQ(must(other.picture(list, view)).pixels, draw(list).pixels);
}

TEST(Context, SaysWhenThereIsNone) {
    // EGL lists its drivers once, so this needs a process of its own.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto try_with_no_driver = [] {
        setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "no_such_driver.json", 1);
        const Result<Renderer> renderer = Renderer::offscreen();
        std::_Exit(fails_with(renderer, "OpenGL 3.3") && renderer.error().code == ErrorCode::system ? 0 : 1);
    };
    EXPECT_EXIT(try_with_no_driver(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace sunder::test

#include "formats.h"
#include "support/model_text.h"

namespace sunder::test {
namespace {

class Obj : public testing::Test {
protected:
    Obj() {
        folder.write("blue.png", png_of({128, 128, 255, 255}));
        folder.write("grey 2.png", png_of({0, 0, 0, 255, 100, 100, 100, 255, 200, 200, 200, 255}));
    }

    Model load(const std::string& statements) {
        folder.write("a.mtl", "newmtl old paint\n" + statements);
        return must(load_model(folder.write("a.obj", "mtllib a.mtl\nusemtl old paint\n" + box_obj)));
    }
    RenderMaterial look(const std::string& statements) { return load(statements).palette.at(0); }

    ScratchFolder folder;
};

TEST_F(Obj, ABumpMapHoldsNormalsOrHeights) {
    for (const char* keyword : {"map_Bump", "map_bump", "bump", "norm"}) {
        const RenderMaterial bumpy = look(text(keyword, " -bm 0.5 blue.png"));
        ASSERT_TRUE(bumpy.normal_texture.image) << keyword;
        EXPECT_EQ(as_string(bumpy.normal_texture.image->encoded), folder.read("blue.png"));
        EXPECT_EQ(bumpy.normal_scale, 0.5F);
    }
    // It rises to the right, so its normal leans left.
    const std::vector<std::uint8_t> slope = look("bump grey 2.png").normal_texture.image->pixels;
    EXPECT_TRUE(slope.at(4) < 128 && slope.at(5) == 128 && slope.at(6) > 250);
}

TEST_F(Obj, RoughnessMetalnessAndOpacityAreReadAndPacked) {
    const RenderMaterial plain = look("KD 0,5 0,25 0\nNs 900\nPr 0\nPm 0.75 # steel");
    EXPECT_EQ(plain.base_color, Vec4(0.5F, 0.25F, 0, 1));
    EXPECT_EQ(Vec2(plain.roughness, plain.metallic), Vec2(0, 0.75F));

    const RenderMaterial mapped = look("map_Pr grey 2.png\nmap_Pm blue.png\nmap_kd blue.png\nmap_d grey 2.png");
    EXPECT_EQ(mapped.metallic_roughness_texture.image->pixels.at(5), 100);
    EXPECT_EQ(mapped.metallic_roughness_texture.image->pixels.at(6), 255);
    EXPECT_EQ(mapped.base_color_texture.image->pixels, (std::vector<std::uint8_t>{128, 128, 255, 0}));
    EXPECT_EQ(mapped.alpha_mode, AlphaMode::mask);
}

TEST_F(Obj, TextureOptionsMoveTheImage) {
    for (const char* options : {"-s 2 4 1 -o 0.5 0.25 0", "-o 0.5 0.25 -clamp off -s 2 4"}) {
        const Texture texture = look(text("map_Kd ", options, " grey 2.png")).base_color_texture;
        ASSERT_TRUE(texture.image) << options;
        // The file's (1, 1) goes to (2.5, 4.25). Here V runs down.
        EXPECT_EQ(Vec2(1, 0) * texture.scale + texture.offset, Vec2(2.5F, 1 - 4.25F));
    }
}

TEST_F(Obj, ALineMayNameSeveralLibraries) {
    folder.write("my red.mtl", "newmtl red\nKd 1 0 0");
    folder.write("paints/blue.mtl", "newmtl blue\nmap_Kd own.png");
    folder.write("paints/own.png", folder.read("blue.png"));
    const Model model = must(load_model(folder.write(
        "a.obj", "mtllib my red.mtl paints\\blue.mtl\nusemtl red\n" + open_box_obj + "usemtl blue\nf 2 3 7 6\n")));
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_EQ(model.palette.at(0).base_color, Vec4(1, 0, 0, 1));
    EXPECT_TRUE(model.palette.at(1).base_color_texture.image);
}

TEST_F(Obj, FacesGoBackToAnObjectThatIsNamedAgain) {
    const Model model =
        must(load_model(folder.write("a.obj", box_vertices + "o a\nf 1 2 3\no b\nf -1 -2 -3\no a\nf 1 3 4\nl 1 2\n")));
    EXPECT_EQ(model.nodes.at(0).mesh.triangles.size(), 2U);
    EXPECT_EQ(bounds(model.nodes.at(1).mesh).min, Vec3(0, 0, 3));
    EXPECT_TRUE(warns_once_of(model.warnings, "points and lines"));
}

TEST_F(Obj, MapsThatAreDroppedAreNamed) {
    EXPECT_TRUE(warns_once_of(load("map_Ks blue.png\ndisp blue.png").warnings, "disp, map_Ks"));
}

}  // namespace
}  // namespace sunder::test

// A model must not be able to bring a file of its choosing into the output.
#include "formats.h"
#include "support/model_text.h"

namespace sunder::test {
namespace {

class OutsideFiles : public Gltf {
protected:
    OutsideFiles() {
        namespace fs = std::filesystem;
        saved();
        for (const char* place : {"private/secret", "model-old/secret"}) folder.write(place, secret);
        fs::create_symlink(folder.path("private/secret"), folder.path("model/link"));
        fs::create_directory_symlink("../private", folder.path("model/way"));
        fs::create_directory_symlink("../private", folder.path("model/textures"));
        fs::create_directory_symlink("private", folder.path("textures"));
        material()["emissiveTexture"]["index"] = 0;
        json["textures"][0]["source"] = 0;
    }

    /// It passes as an image, and as a buffer.
    const std::string secret = png_of({1, 2, 3, 4}) + std::string(200, '\0');
    const std::vector<std::string> ways{folder.path("private/secret"),
                                        "file://" + folder.path("private/secret"),
                                        "../private/secret",
                                        "..\\private\\secret",
                                        "%2e%2e%2Fprivate/secret",
                                        "../model-old/secret",
                                        "link",
                                        "way/secret",
                                        "way/../private/secret",
                                        "../textures/secret",
                                        "secret"};
};

TEST_F(OutsideFiles, ATextureIsLeftOutUnlessTheRootHoldsIt) {
    for (const std::string& way : ways) {
        json["images"][0]["uri"] = way;
        const Model model = must(load());
        EXPECT_FALSE(model.palette.at(0).emissive_texture.image) << way;
        EXPECT_TRUE(warns_once_of(model.warnings, way.substr(way.size() - 4) + "\" is left out"));
        EXPECT_TRUE(warns_once_of(model.warnings, "--root"));
        EXPECT_TRUE(must(load({.root = folder.path()})).palette.at(0).emissive_texture.image) << way;
    }
    EXPECT_TRUE(fails_with(load({.root = folder.path("none")}), "must be a folder"));
}

TEST_F(OutsideFiles, ABufferIsAnError) {
    for (const std::string& way : ways) {
        json["buffers"][0]["uri"] = way;
        EXPECT_TRUE(fails_with(load(), way.substr(way.size() - 4) + "\": it lies outside"));
        EXPECT_TRUE(fails_with(load(), "--root"));
    }
}

TEST_F(OutsideFiles, AnObjFileIsHeldToTheSameRule) {
    for (const std::string& way : ways) {
        folder.write("model/a.mtl", "newmtl m\nmap_Kd " + way);
        const Model model = must(load_model(folder.write("model/a.obj", "mtllib a.mtl\nusemtl m\n" + box_obj)));
        EXPECT_FALSE(model.palette.at(0).base_color_texture.image) << way;
        const Model bare = must(load_model(folder.write("model/a.obj", text("mtllib ", way, '\n', box_obj))));
        EXPECT_TRUE(warns_once_of(bare.warnings, "--root")) << way;
    }
}

TEST_F(Gltf, TexturesAreFoundWhereArtistsKeepThem) {
    material()["emissiveTexture"]["index"] = 0;
    json["textures"][0]["source"] = 0;
    for (const auto& [place, uri] : {std::pair("model/maps/a b.png", "maps/a%20b.png"),
                                     {"Textures/c.png", "../Textures/c.png"},
                                     {"model/textures/d.png", "C:\\Users\\me\\D.PNG"},
                                     {"Textures/e.png", "/home/me/e.png"}}) {
        folder.write(place, png_of({1, 2, 3, 4}));
        json["images"][0]["uri"] = uri;
        EXPECT_TRUE(must(load()).palette.at(0).emissive_texture.image) << uri;
    }
}

}  // namespace
}  // namespace sunder::test

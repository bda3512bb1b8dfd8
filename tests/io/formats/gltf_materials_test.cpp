// The rows of the table in docs/files.md that are about materials and images.
#include "formats.h"
#include "sunder/asset/cooked.h"
#include "sunder/io/export.h"
#include "sunder/io/looks.h"

#include <webp/encode.h>

namespace sunder::test {
namespace {

const std::vector<std::uint8_t> two_pixels{255, 0, 0, 255, 0, 0, 255, 255};

std::string two_pixel_webp() {
    std::uint8_t* bytes = nullptr;
    const std::size_t size = WebPEncodeLosslessRGBA(two_pixels.data(), 2, 1, 8, &bytes);
    std::string file(bytes, bytes + size);
    WebPFree(bytes);
    return file;
}

/// Only its header is ever read.
std::string two_pixel_ktx2() {
    std::string file = "\xABKTX 20\xBB\r\n\x1A\n" + std::string(100, '\0');
    file[20] = 2;
    file[24] = 1;
    return file;
}

class GltfMaterials : public Gltf {
protected:
    GltfMaterials() {
        json["textures"][0]["source"] = add_image(png_of(two_pixels));
        primitive()["attributes"]["TEXCOORD_0"] = add(repeated<float>({0, 0}, 8), "VEC2");
    }

    std::size_t add_image(const std::string& file) {
        const std::size_t view = add_view(file);
        json["images"].push_back({{"bufferView", view}});
        return json["images"].size() - 1;
    }

    RenderMaterial read() { return must(load()).palette.at(0); }

    /// By way of a cooked asset, which must lose nothing either.
    GlbFile exported() {
        Model model = must(load({.decode_textures = false}));
        EXPECT_EQ(model.warnings, std::vector<std::string>());
        const AssetDef def{.palette = std::make_shared<const Palette>(model.palette)};
        model.palette =
            *must(load_cooked(must(cook(*must(Asset::shatter(mesh(), {.pieces = 2}, def))))))->data().palette;
        written = as_string(must(export_glb(model)));
        return GlbFile(written);
    }

    std::string written;
};

TEST_F(GltfMaterials, CoreMaterialsAndSamplersAreRead) {
    json["samplers"][0] = json_of(R"({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648})");
    json["textures"][0]["sampler"] = 0;
    material() = json_of(R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "pbrMetallicRoughness": {"roughnessFactor": 0.5, "baseColorTexture": {"index": 0}},
        "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5, "texCoord": 1}})");
    const RenderMaterial look = read();
    EXPECT_EQ(Vec4(look.metallic, look.roughness, look.normal_scale, look.occlusion_strength), Vec4(1, 0.5, 2, 0.5));
    EXPECT_TRUE(look.alpha_mode == AlphaMode::mask && look.alpha_cutoff == 0.25F && look.double_sided);
    const Texture& texture = look.base_color_texture;
    EXPECT_TRUE(texture.nearest && texture.wrap_u == Wrap::clamp && texture.wrap_v == Wrap::mirror);
    EXPECT_EQ(texture.image->pixels, two_pixels);
    EXPECT_EQ(look.occlusion_texture.uv_set, 1U);
    EXPECT_FALSE(at(at(exported().item("meshes", 0), "primitives").at(0), "attributes", "TANGENT").is_null());
}

TEST_F(GltfMaterials, ATransformMayNameAnotherUvSet) {
    use("KHR_texture_transform");
    material()["emissiveTexture"] = json_of(R"({"index": 0, "extensions":
        {"KHR_texture_transform": {"offset": [0.1, 0.2], "rotation": 0.3, "scale": [4, 5], "texCoord": 1}}})");
    EXPECT_EQ(at(exported().item("materials", 0), "emissiveTexture"),
              json_of(R"({"index": 0, "texCoord": 1, "extensions":
        {"KHR_texture_transform": {"offset": [0.1, 0.2], "rotation": 0.3, "scale": [4, 5]}}})"));
}

TEST_F(GltfMaterials, EachExtensionComesOutAsItWentIn) {
    const Json all = json_of(R"({
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.6, "anisotropyTexture": {"index": 0}},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": {"index": 0, "texCoord": 1, "scale": 2}},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.25},
        "KHR_materials_dispersion": {"dispersion": 0.1},
        "KHR_materials_emissive_strength": {"emissiveStrength": 5},
        "KHR_materials_ior": {"ior": 1.4},
        "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceThicknessTexture": {"index": 0}},
        "KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1], "diffuseTexture": {"index": 0}},
        "KHR_materials_sheen": {"sheenColorFactor": [0.9, 0.8, 0.7]},
        "KHR_materials_specular": {"specularColorTexture": {"index": 0}},
        "KHR_materials_transmission": {"transmissionFactor": 0.9, "transmissionTexture": {"index": 0}},
        "KHR_materials_unlit": {},
        "KHR_materials_volume": {"thicknessFactor": 0.02, "attenuationColor": [0.5, 1, 0.5]}})");
    for (const auto& [name, keys] : all.items()) {
        use(name);
        material() = {{"emissiveFactor", {1, 0, 0}}, {"extensions", {{name, keys}}}};
        const GlbFile file = exported();
        EXPECT_EQ(at(file.item("materials", 0), "extensions"), material()["extensions"]);
        EXPECT_EQ(at(file.json, "extensionsUsed"), Json::array({name}));
    }
}

TEST_F(GltfMaterials, SpecularGlossinessIsAlsoConverted) {
    material()["extensions"]["KHR_materials_pbrSpecularGlossiness"] =
        json_of(R"({"diffuseFactor": [1, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.25})");
    EXPECT_TRUE(is_near(read().base_color, {1, 0, 0}));
    EXPECT_NEAR(read().metallic, 0, 1e-3);
    EXPECT_EQ(read().roughness, 0.75F);
    material()["extensions"].back() = json_of(R"({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.8, 0.3]})");
    EXPECT_TRUE(is_near(read().base_color, {1, 0.8F, 0.3F}));
    EXPECT_NEAR(read().metallic, 1, 1e-3);
}

TEST_F(GltfMaterials, WebpAndKtx2AreCarriedWithTheirFallback) {
    material()["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
    for (const auto& [extension, image] :
         {std::pair("EXT_texture_webp", two_pixel_webp()), {"KHR_texture_basisu", two_pixel_ktx2()}}) {
        use(extension);
        const std::size_t source = add_image(image);
        json["textures"][0] = {{"source", 0}, {"extensions", {{extension, {{"source", source}}}}}};
        const GlbFile both = exported();
        EXPECT_EQ(at(both.item("images", at(both.item("textures", 0), "source")), "mimeType"), "image/png");
        EXPECT_TRUE(at(both.json, "extensionsRequired").is_null());
        EXPECT_NE(written.find(image), std::string::npos);

        json["textures"][0].erase("source");
        const GlbFile alone = exported();
        EXPECT_EQ(at(alone.item("textures", 0), "extensions", extension, "source"), 0);
        EXPECT_EQ(at(alone.json, "extensionsRequired"), Json::array({extension}));
        EXPECT_NE(written.find(image), std::string::npos);
    }
    EXPECT_TRUE(warns_once_of(must(load()).warnings, "KTX2 textures (from pictures only)"));
    json["textures"][0] = {{"extensions", {{"EXT_texture_webp", {{"source", 1}}}}}};
    EXPECT_EQ(read().base_color_texture.image->pixels, two_pixels);
}

TEST_F(GltfMaterials, GlassIsGlassInsideToo) {
    material()["extensions"]["KHR_materials_transmission"]["transmissionFactor"] = 1;
    EXPECT_EQ(inner_look("stone", {read()}).transmission, 1);
    EXPECT_EQ(inner_look("wood", {read()}).transmission, 0);
    EXPECT_EQ(inner_look("stone", {read(), {}}).transmission, 0);
}

TEST_F(GltfMaterials, AFaultInAMaterialIsAWarning) {
    material()["doubleSided"] = 1;
    EXPECT_TRUE(warns_once_of(must(load()).warnings, "materials[0].doubleSided"));
}

}  // namespace
}  // namespace sunder::test

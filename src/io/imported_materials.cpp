#include "core/errors.h"
#include "core/portable_math.h"
#include "io/imported_scene.h"
#include "io/paths.h"
#include "io/relative_paths.h"
#include "io/text_lines.h"
#include "sunder/io/files.h"
#include "sunder/io/images.h"

#include <assimp/GltfMaterial.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace sunder {
namespace {

/// Takes one of Assimp's AI_MATKEY macros, which are three arguments.
template <class T>
T property(const aiMaterial& material, const T& fallback, const char* key, unsigned int type, unsigned int index) {
    T value = fallback;
    return material.Get(key, type, index, value) == AI_SUCCESS ? value : fallback;
}

float sane(float value, float highest = 1) {
    return value > 0 ? std::min(value, highest) : 0;
}

Wrap to_wrap(int mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Wrap ? Wrap::repeat : Wrap::clamp;
}

/// Assimp's V runs up, and it turns UVs about the middle of the image.
void set_uv_transform(const aiUVTransform& source, Texture& texture) {
    const Vec2 scale(source.mScaling.x, source.mScaling.y);
    const float rotation = -source.mRotation;
    if (!is_finite(scale) || !is_finite(Vec3(source.mTranslation.x, source.mTranslation.y, rotation))) return;
    const float cos = portable::cos(rotation);
    const float sin = portable::sin(rotation);
    texture.scale = scale;
    texture.rotation = rotation;
    texture.offset = {source.mTranslation.x - 0.5F * scale.x * (1 + sin - cos),
                      0.5F * scale.y * (sin + cos - 1) + 1 - scale.y - source.mTranslation.y};
}

class MaterialConverter {
public:
    MaterialConverter(ImportedScene& imported, bool decode_textures)
        : imported_(imported), decode_textures_(decode_textures) {}

    RenderMaterial convert(const aiMaterial& source) {
        RenderMaterial material{.name = source.GetName().C_Str()};
        // Assimp makes one up for meshes that have none, and puts a glTF file's last.
        const aiScene& scene = *imported_.scene;
        const bool is_made_up = imported_.is_gltf()
                                    ? material.name.empty() && &source == scene.mMaterials[scene.mNumMaterials - 1]
                                    : material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME;
        material.base_color_texture = texture(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        if (is_made_up && !material.base_color_texture.image) return {.name = "default"};

        material.normal_texture = texture(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        material.emissive_texture = texture(source, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        constexpr float brightest = 1e6F;
        const aiColor3D glow = property(source, aiColor3D(), AI_MATKEY_COLOR_EMISSIVE);
        material.emissive = Vec3(sane(glow.r, brightest), sane(glow.g, brightest), sane(glow.b, brightest)) *
                            sane(property(source, 1.0F, AI_MATKEY_EMISSIVE_INTENSITY), brightest);
        material.double_sided = property(source, 0, AI_MATKEY_TWOSIDED) != 0;

        const aiColor4D diffuse = property(source, aiColor4D(0.8F, 0.8F, 0.8F, 1), AI_MATKEY_COLOR_DIFFUSE);
        const aiColor4D color = imported_.is_gltf() ? property(source, diffuse, AI_MATKEY_BASE_COLOR) : diffuse;
        material.base_color = {sane(color.r), sane(color.g), sane(color.b), sane(color.a)};
        material.metallic = sane(property(source, 0.0F, AI_MATKEY_METALLIC_FACTOR));
        if (imported_.is_gltf()) {
            add_gltf_settings(source, material);
        } else {
            add_classic_settings(source, material);
        }
        return material;
    }

private:
    void add_gltf_settings(const aiMaterial& source, RenderMaterial& material) {
        material.roughness = sane(property(source, 1.0F, AI_MATKEY_ROUGHNESS_FACTOR));
        material.metallic_roughness_texture = texture(source, {aiTextureType_GLTF_METALLIC_ROUGHNESS});
        material.occlusion_texture = texture(source, {aiTextureType_LIGHTMAP});
        material.normal_scale = property(source, 1.0F, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0));
        // Assimp stores it under another key than its header gives.
        material.occlusion_strength =
            property(source, property(source, 1.0F, "$tex.file.strength", aiTextureType_LIGHTMAP, 0),
                     AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0));
        material.alpha_cutoff = sane(property(source, 0.5F, AI_MATKEY_GLTF_ALPHACUTOFF));
        const std::string mode = property(source, aiString(), AI_MATKEY_GLTF_ALPHAMODE).C_Str();
        material.alpha_mode = mode == "BLEND" ? AlphaMode::blend : mode == "MASK" ? AlphaMode::mask : AlphaMode::opaque;
    }

    /// Phong materials, as Blender reads them: a texture takes the place of its colour.
    static void add_classic_settings(const aiMaterial& source, RenderMaterial& material) {
        if (material.base_color_texture.image) material.base_color = Vec4(1);
        if (material.emissive_texture.image && material.emissive == Vec3(0)) material.emissive = Vec3(1);
        const float shininess = sane(property(source, 0.0F, AI_MATKEY_SHININESS), 1000);
        if (shininess > 0) material.roughness = std::sqrt(std::sqrt(2 / (shininess + 2)));
        // Many exporters write an opacity of zero for a solid surface.
        const float opacity = sane(property(source, 1.0F, AI_MATKEY_OPACITY));
        material.base_color.a = opacity > 0 ? opacity : 1;
        if (material.base_color.a < 1) {
            material.alpha_mode = AlphaMode::blend;
        } else if (material.base_color_texture.image && source.GetTextureCount(aiTextureType_OPACITY) > 0) {
            material.alpha_mode = AlphaMode::mask;
        }
    }

    /// The first of these types that the material has.
    Texture texture(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
        constexpr int gltf_nearest = 9728;
        for (const aiTextureType type : types) {
            aiString name;
            if (source.Get(AI_MATKEY_TEXTURE(type, 0), name) != AI_SUCCESS || name.length == 0) continue;
            Texture found{
                .image = image(name.C_Str()),
                .uv_set = static_cast<std::uint32_t>(std::clamp(property(source, 0, AI_MATKEY_UVWSRC(type, 0)), 0, 7)),
                .wrap_u = to_wrap(property(source, 0, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                .wrap_v = to_wrap(property(source, 0, AI_MATKEY_MAPPINGMODE_V(type, 0))),
                .nearest = property(source, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == gltf_nearest};
            set_uv_transform(property(source, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0)), found);
            return found;
        }
        return {};
    }

    std::shared_ptr<const Image> image(const std::string& name) {
        const auto [entry, is_new] = images_.try_emplace(name);
        if (!is_new) return entry->second;
        Result<Image> loaded = load_image(name);
        const Status usable = !loaded ? loaded.error() : decode_textures_ ? decode(*loaded) : Status();
        if (!usable) {
            imported_.warnings.push_back(
                text(imported_.path, ": the texture ", quoted_text(name), " is left out: ", usable.error().message));
            return nullptr;
        }
        return entry->second = std::make_shared<const Image>(*std::move(loaded));
    }

    Result<Image> load_image(const std::string& name) const {
        const aiTexture* embedded = imported_.scene->GetEmbeddedTexture(name.c_str());
        Result<std::vector<std::byte>> file = fail(ErrorCode::not_found, "it is missing; put it beside the model");
        // A height of zero marks the bytes of a file, which is all that these formats embed.
        if (embedded != nullptr && embedded->mHeight == 0 && embedded->pcData != nullptr) {
            const auto* bytes = reinterpret_cast<const std::byte*>(embedded->pcData);
            file = std::vector<std::byte>(bytes, bytes + embedded->mWidth);
        } else if (const std::optional<std::string> path = find_beside(imported_.path, name)) {
            file = read_file(*path);
        }
        SUNDER_TRY(file);
        Result<Image> opened = open_image(*std::move(file));
        const std::string label = embedded != nullptr ? embedded->mFilename.C_Str() : name;
        if (opened) opened->name = path_text(native_path(path_beside("", label)).stem());
        return opened;
    }

    ImportedScene& imported_;
    bool decode_textures_;
    std::map<std::string, std::shared_ptr<const Image>> images_;
};

}  // namespace

Palette convert_materials(ImportedScene& imported, const std::vector<std::uint32_t>& indices, bool decode_textures) {
    MaterialConverter converter(imported, decode_textures);
    Palette palette;
    for (const std::uint32_t index : indices) palette.push_back(converter.convert(*imported.scene->mMaterials[index]));
    return palette;
}

Palette convert_materials(ImportedScene& imported, bool decode_textures) {
    std::vector<std::uint32_t> all(imported.scene->mNumMaterials);
    std::iota(all.begin(), all.end(), 0U);
    return convert_materials(imported, all, decode_textures);
}

}  // namespace sunder

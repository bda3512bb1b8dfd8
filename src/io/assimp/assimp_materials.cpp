#include "core/errors.h"
#include "core/portable_math.h"
#include "io/assimp/assimp_readers.h"
#include "io/classic_material.h"
#include "io/text_lines.h"

#include <algorithm>
#include <set>

namespace sunder {
namespace {

/// Takes one of Assimp's AI_MATKEY macros, which are three arguments.
template <class T>
T property(const aiMaterial& material, const T& fallback, const char* key, unsigned int type, unsigned int index) {
    T value = fallback;
    return material.Get(key, type, index, value) == AI_SUCCESS ? value : fallback;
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

class TextureReader {
public:
    TextureReader(const aiScene& scene, const aiMaterial& material, Import& import)
        : scene_(scene), material_(material), import_(import) {}

    /// The first of these types that the material has.
    Texture take(std::initializer_list<aiTextureType> types) {
        for (const aiTextureType type : types) {
            const std::string name = name_of(type);
            if (name.empty()) continue;
            taken_.insert(name);
            Texture found{.image = image(name),
                          .uv_set = static_cast<std::uint32_t>(
                              std::clamp(property(material_, 0, AI_MATKEY_UVWSRC(type, 0)), 0, 7)),
                          .wrap_u = to_wrap(property(material_, 0, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                          .wrap_v = to_wrap(property(material_, 0, AI_MATKEY_MAPPINGMODE_V(type, 0)))};
            set_uv_transform(property(material_, aiUVTransform(), AI_MATKEY_UVTRANSFORM(type, 0)), found);
            return found;
        }
        return {};
    }

    void drop_the_rest() const {
        for (int number = aiTextureType_DIFFUSE; number <= AI_TEXTURE_TYPE_MAX; ++number) {
            const auto type = static_cast<aiTextureType>(number);
            const std::string name = name_of(type);
            if (!name.empty() && !taken_.contains(name))
                import_.drop(lower_case(aiTextureTypeToString(type)) + " maps");
            if (material_.GetTextureCount(type) > 1) import_.drop("all but the first layer of a texture");
        }
    }

private:
    std::string name_of(aiTextureType type) const {
        return property(material_, aiString(), AI_MATKEY_TEXTURE(type, 0)).C_Str();
    }

    std::shared_ptr<const Image> image(const std::string& name) const {
        // A height of zero marks the bytes of a file, which is all that these formats embed.
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        if (embedded == nullptr || embedded->mHeight != 0 || embedded->pcData == nullptr) {
            return import_.image(name, name, [&] { return import_.read_named(name); });
        }
        const auto* bytes = reinterpret_cast<const std::byte*>(embedded->pcData);
        return import_.image(name, embedded->mFilename.C_Str(),
                             [&] { return std::vector<std::byte>(bytes, bytes + embedded->mWidth); });
    }

    const aiScene& scene_;
    const aiMaterial& material_;
    Import& import_;
    std::set<std::string> taken_;
};

}  // namespace

RenderMaterial convert_material(const aiScene& scene, const aiMaterial& source, Import& import) {
    TextureReader textures(scene, source, import);
    const aiColor3D diffuse = property(source, aiColor3D(0.8F), AI_MATKEY_COLOR_DIFFUSE);
    const aiColor3D glow = property(source, aiColor3D(), AI_MATKEY_COLOR_EMISSIVE);
    const ClassicMaterial material{
        .name = source.GetName().C_Str(),
        .diffuse = {diffuse.r, diffuse.g, diffuse.b},
        .emissive = Vec3(glow.r, glow.g, glow.b) * property(source, 1.0F, AI_MATKEY_EMISSIVE_INTENSITY),
        .opacity = property(source, 1.0F, AI_MATKEY_OPACITY),
        .shininess = property(source, 0.0F, AI_MATKEY_SHININESS),
        .metallic = property(source, 0.0F, AI_MATKEY_METALLIC_FACTOR),
        .double_sided = property(source, 0, AI_MATKEY_TWOSIDED) != 0,
        .diffuse_map = textures.take({aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
        .emissive_map = textures.take({aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR}),
        .bump_map = textures.take({aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT}),
        .opacity_map = textures.take({aiTextureType_OPACITY}),
        .roughness_map = textures.take({aiTextureType_DIFFUSE_ROUGHNESS}),
        .metallic_map = textures.take({aiTextureType_METALNESS}),
        .occlusion_map = textures.take({aiTextureType_AMBIENT_OCCLUSION})};
    textures.drop_the_rest();
    // Assimp makes one up for meshes that have none.
    const bool is_made_up = material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME;
    if (is_made_up && !material.diffuse_map.image) return {.name = "default"};
    return to_render_material(material, import);
}

}  // namespace sunder

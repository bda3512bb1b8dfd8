// Sections 3.8 and 3.9 of the glTF 2.0 specification, and the extensions of materials and textures.
#include "core/errors.h"
#include "io/gltf/readers.h"

#include <algorithm>

namespace sunder::gltf {
namespace {

float share(const JsonField& field, float usual) {
    return std::clamp(value_or(field, usual), 0.0F, 1.0F);
}

Wrap read_wrap(const JsonField& field) {
    const std::uint32_t code = value_or(field, 0U);
    return code == 33071 ? Wrap::clamp : code == 33648 ? Wrap::mirror : Wrap::repeat;
}

/// The metalness that gives these colours, as Khronos's converter finds it.
float solve_metallic(const Vec3& diffuse, const Vec3& specular) {
    constexpr float dielectric = 0.04F;
    const auto brightness = [](const Vec3& c) { return std::sqrt(glm::dot(c * c, Vec3(0.299F, 0.587F, 0.114F))); };
    const float shine = brightness(specular);
    if (shine < dielectric) return 0;
    const float unreflected = 1 - std::max({specular.r, specular.g, specular.b});
    const float b = brightness(diffuse) * unreflected / (1 - dielectric) + shine - 2 * dielectric;
    const float root = std::sqrt(b * b + 4 * dielectric * (shine - dielectric));
    return std::clamp((root - b) / (2 * dielectric), 0.0F, 1.0F);
}

class MaterialReader {
public:
    MaterialReader(Document& document, JsonField root) : document_(document), root_(std::move(root)) {}

    RenderMaterial read(const JsonField& keys) const {
        constexpr float brightest = 1e6F;
        const JsonField surface = keys["pbrMetallicRoughness"];
        const JsonField extensions = keys["extensions"];
        const JsonField transmission = extensions["KHR_materials_transmission"];
        const float strength = value_or(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0F);
        RenderMaterial material{.name = name_of(keys),
                                .base_color = glm::clamp(value_or(surface["baseColorFactor"], Vec4(1)), 0.0F, 1.0F),
                                .metallic = share(surface["metallicFactor"], 1),
                                .roughness = share(surface["roughnessFactor"], 1),
                                .emissive = glm::clamp(value_or(keys["emissiveFactor"], Vec3(0)), 0.0F, brightest) *
                                            std::clamp(strength, 0.0F, brightest),
                                .alpha_cutoff = share(keys["alphaCutoff"], 0.5F),
                                .double_sided = value_or(keys["doubleSided"], false),
                                .normal_scale = value_or(keys["normalTexture"]["scale"], 1.0F),
                                .occlusion_strength = value_or(keys["occlusionTexture"]["strength"], 1.0F),
                                .base_color_texture = texture(surface["baseColorTexture"]),
                                .metallic_roughness_texture = texture(surface["metallicRoughnessTexture"]),
                                .normal_texture = texture(keys["normalTexture"]),
                                .occlusion_texture = texture(keys["occlusionTexture"]),
                                .emissive_texture = texture(keys["emissiveTexture"]),
                                .transmission = share(transmission["transmissionFactor"], 0),
                                .transmission_texture = texture(transmission["transmissionTexture"]),
                                .unlit = static_cast<bool>(extensions["KHR_materials_unlit"])};
        keys["alphaMode"].read_choice(material.alpha_mode, {"OPAQUE", "MASK", "BLEND"});
        if (const JsonField old = extensions["KHR_materials_pbrSpecularGlossiness"]) convert(old, material);
        for (const std::string& name : extensions.keys()) {
            const bool is_in_fields = name == "KHR_materials_unlit" || name == "KHR_materials_emissive_strength";
            if (is_carried(name) && !is_in_fields && extensions[name].is_object()) {
                material.extensions.push_back(carried(name, extensions[name]));
            }
        }
        if (keys["extras"]) document_.import().drop("extras");
        return material;
    }

private:
    /// For pictures, and for programs that no longer read the extension.
    void convert(const JsonField& old, RenderMaterial& material) const {
        const Vec4 diffuse = glm::clamp(value_or(old["diffuseFactor"], Vec4(1)), 0.0F, 1.0F);
        const Vec3 specular = glm::clamp(value_or(old["specularFactor"], Vec3(1)), 0.0F, 1.0F);
        // A factor that scales a texture says little alone.
        const bool has_map = static_cast<bool>(old["specularGlossinessTexture"]);
        material.base_color_texture = texture(old["diffuseTexture"]);
        material.metallic_roughness_texture = {};
        material.metallic =
            has_map || old["diffuseTexture"] || !old["specularFactor"] ? 0 : solve_metallic(diffuse, specular);
        material.roughness = 1 - share(old["glossinessFactor"], 1) * (has_map ? 0.5F : 1);
        material.base_color = glm::mix(diffuse, Vec4(specular, diffuse.a), material.metallic * material.metallic);
    }

    MaterialExtension carried(const std::string& name, const JsonField& keys) const {
        MaterialExtension extension{name};
        Json rest = *keys.json();
        if (name == "KHR_materials_transmission") {
            for (const char* key : {"transmissionFactor", "transmissionTexture"}) rest.erase(key);
        }
        for (const std::string& key : keys.keys()) {
            if (!rest.contains(key) || !rest[key].contains("index")) continue;
            extension.slots.push_back({key, texture(keys[key])});
            for (const char* own : {"index", "texCoord", "extensions"}) rest[key].erase(own);
        }
        extension.json = compact_json(rest);
        return extension;
    }

    Texture texture(const JsonField& info) const {
        constexpr std::uint32_t nearest_filter = 9728;
        constexpr std::uint32_t last_uv_set = 7;
        const JsonField keys = follow(info["index"], root_["textures"]);
        if (!keys) return {};
        const JsonField sampler = follow(keys["sampler"], root_["samplers"]);
        const JsonField moved = info["extensions"]["KHR_texture_transform"];
        Texture found{.uv_set = std::min(value_or(moved["texCoord"], value_or(info["texCoord"], 0U)), last_uv_set),
                      .wrap_u = read_wrap(sampler["wrapS"]),
                      .wrap_v = read_wrap(sampler["wrapT"]),
                      .nearest = value_or(sampler["magFilter"], 0U) == nearest_filter,
                      .offset = value_or(moved["offset"], Vec2(0)),
                      .rotation = value_or(moved["rotation"], 0.0F),
                      .scale = value_or(moved["scale"], Vec2(1))};
        for (const JsonField& holder :
             {keys, keys["extensions"]["EXT_texture_webp"], keys["extensions"]["KHR_texture_basisu"]}) {
            const std::shared_ptr<const Image> source = image(follow(holder["source"], root_["images"]));
            if (source && found.image) found.alternatives.push_back(source);
            if (!found.image) found.image = source;
        }
        if (found.image && found.image->pixels.empty() && document_.import().decodes_textures()) {
            document_.import().drop("KTX2 textures (from pictures only)");
        }
        return found;
    }

    std::shared_ptr<const Image> image(const JsonField& keys) const {
        if (!keys) return nullptr;
        const auto uri = value_or(keys["uri"], std::string());
        const bool is_file = !uri.empty() && !uri.starts_with("data:");
        return document_.import().image(keys.path(), is_file ? uri : name_of(keys),
                                        [&]() -> Result<std::vector<std::byte>> {
                                            if (!uri.empty()) return document_.read_uri(uri);
                                            const Result<Bytes> bytes = document_.view(root_, keys["bufferView"]);
                                            SUNDER_TRY(bytes);
                                            return std::vector(bytes->begin(), bytes->end());
                                        });
    }

    Document& document_;
    JsonField root_;
};

}  // namespace

RenderMaterial read_material(Document& document, std::uint32_t index) {
    const JsonReader reader(document.json());
    RenderMaterial material = MaterialReader(document, reader.root()).read(reader.root()["materials"].item(index));
    if (const Status sound = reader.status(); !sound) document.import().warn(sound.error().message + "; it is ignored");
    return material;
}

}  // namespace sunder::gltf

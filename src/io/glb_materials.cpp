#include "io/glb_materials.h"

#include "core/hasher.h"
#include "io/text_lines.h"
#include "mesh/textures.h"
#include "sunder/core/id.h"
#include "sunder/io/images.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr int nearest_filter = 9728;
constexpr int linear_filter = 9729;
constexpr int trilinear_filter = 9987;

int wrap_code(Wrap wrap) {
    return wrap == Wrap::clamp ? 33071 : wrap == Wrap::mirror ? 33648 : 10497;
}

/// Null means that there is nothing to write.
Json* set_unless_null(Json& object, std::string_view key, Json value) {
    return value.is_null() ? nullptr : &(object[key] = std::move(value));
}

}  // namespace

std::size_t uv_sets_needed(const RenderMaterial& material) {
    std::size_t needed = 0;
    for (const Texture* texture : textures_of(material)) {
        if (texture->image) needed = std::max<std::size_t>(needed, texture->uv_set + 1);
    }
    return needed;
}

std::uint32_t GlbMaterials::index_of(const RenderMaterial& material) {
    const auto [entry, is_new] = materials_.try_emplace(&material);
    if (is_new) entry->second = add_once("materials", describe(material));
    return entry->second;
}

std::uint32_t GlbMaterials::add_once(const std::string& list, const Json& item) {
    const auto [entry, is_new] = written_.try_emplace(list + compact_json(item));
    if (is_new) entry->second = document_.add(list, item);
    return entry->second;
}

/// `no_index` for an image with neither a file nor pixels.
std::uint32_t GlbMaterials::image_index(const Image& image) {
    const auto [entry, is_new] = images_.try_emplace(&image, no_index);
    if (!is_new) return entry->second;
    const Result<std::vector<std::byte>> file = image.encoded.empty() ? encode_png(image) : image.encoded;
    if (!file) return no_index;

    Hasher content;
    content.add_bytes(*file);
    const auto [alike, is_first] = images_by_content_.try_emplace(content.value());
    if (is_first) {
        const char* type = as_text(*file).starts_with("\x89PNG") ? "image/png" : "image/jpeg";
        alike->second = document_.add(
            "images",
            Json::object({{"name", image.name}, {"mimeType", type}, {"bufferView", document_.add_view(*file)}}));
    }
    return entry->second = alike->second;
}

Json GlbMaterials::texture_info(const Texture& texture) {
    const std::uint32_t image = texture.image ? image_index(*texture.image) : no_index;
    if (image == no_index) return {};
    const std::uint32_t sampler =
        add_once("samplers", Json::object({{"magFilter", texture.nearest ? nearest_filter : linear_filter},
                                           {"minFilter", trilinear_filter},
                                           {"wrapS", wrap_code(texture.wrap_u)},
                                           {"wrapT", wrap_code(texture.wrap_v)}}));
    Json info =
        Json::object({{"index", add_once("textures", Json::object({{"source", image}, {"sampler", sampler}}))}});
    if (texture.uv_set != 0) info["texCoord"] = texture.uv_set;
    if (texture.offset != Vec2(0) || texture.rotation != 0 || texture.scale != Vec2(1)) {
        document_.use_extension("KHR_texture_transform");
        info["extensions"]["KHR_texture_transform"] =
            Json::object({{"offset", texture.offset}, {"rotation", texture.rotation}, {"scale", texture.scale}});
    }
    return info;
}

Json GlbMaterials::describe(const RenderMaterial& material) {
    Json surface = Json::object({{"baseColorFactor", glm::clamp(material.base_color, 0.0F, 1.0F)},
                                 {"metallicFactor", std::clamp(material.metallic, 0.0F, 1.0F)},
                                 {"roughnessFactor", std::clamp(material.roughness, 0.0F, 1.0F)}});
    set_unless_null(surface, "baseColorTexture", texture_info(material.base_color_texture));
    set_unless_null(surface, "metallicRoughnessTexture", texture_info(material.metallic_roughness_texture));

    Json json = Json::object({{"name", material.name}, {"pbrMetallicRoughness", surface}});
    if (Json* normal = set_unless_null(json, "normalTexture", texture_info(material.normal_texture))) {
        (*normal)["scale"] = material.normal_scale;
    }
    if (Json* occlusion = set_unless_null(json, "occlusionTexture", texture_info(material.occlusion_texture))) {
        (*occlusion)["strength"] = std::clamp(material.occlusion_strength, 0.0F, 1.0F);
    }
    set_unless_null(json, "emissiveTexture", texture_info(material.emissive_texture));

    const float brightest = std::max({material.emissive.x, material.emissive.y, material.emissive.z});
    if (brightest > 0) json["emissiveFactor"] = glm::max(material.emissive, 0.0F) / std::max(brightest, 1.0F);
    if (brightest > 1) {
        document_.use_extension("KHR_materials_emissive_strength");
        json["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = brightest;
    }
    if (material.alpha_mode == AlphaMode::blend) json["alphaMode"] = "BLEND";
    if (material.alpha_mode == AlphaMode::mask) {
        json["alphaMode"] = "MASK";
        json["alphaCutoff"] = std::max(material.alpha_cutoff, 0.0F);
    }
    if (material.double_sided) json["doubleSided"] = true;
    return json;
}

}  // namespace sunder

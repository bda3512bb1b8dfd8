#include "io/glb_materials.h"

#include "core/hasher.h"
#include "io/image_format.h"
#include "mesh/textures.h"
#include "sunder/core/id.h"
#include "sunder/io/images.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

constexpr int nearest_filter = 9728;
constexpr int linear_filter = 9729;
constexpr int trilinear_filter = 9987;

int wrap_code(Wrap wrap) {
    return wrap == Wrap::clamp ? 33071 : wrap == Wrap::mirror ? 33648 : 10497;
}

struct ImageUse {
    const char* mime_type;
    const char* extension;  ///< Null for the formats that every program reads.
};

bool is_as_it_came(const Image& image) {
    return format_of(image.encoded) != ImageFormat::unknown;
}

ImageUse use_of(const Image& image) {
    constexpr std::array<ImageUse, 4> uses{{{"image/png", nullptr},
                                            {"image/jpeg", nullptr},
                                            {"image/webp", "EXT_texture_webp"},
                                            {"image/ktx2", "KHR_texture_basisu"}}};
    return uses[is_as_it_came(image) ? static_cast<std::size_t>(format_of(image.encoded)) : 0];
}

/// glTF says that a PNG file's colour space and pixel shape are to be ignored, and its validator warns of them.
std::vector<std::byte> without_color_chunks(const std::vector<std::byte>& file) {
    if (format_of(file) != ImageFormat::png) return file;
    std::vector<std::byte> kept;
    for (std::size_t start = 0, end = 8; start < file.size(); start = end) {
        const std::string_view head = as_text(file).substr(start, 8);
        std::size_t length = 0;
        for (const unsigned char byte : head.substr(0, 4)) length = length << 8 | byte;
        end = std::min(start == 0 ? 8 : start + length + 12, file.size());
        if (head.ends_with("gAMA") || head.ends_with("cHRM") || head.ends_with("iCCP") || head.ends_with("pHYs"))
            continue;
        kept.insert(kept.end(), file.data() + start, file.data() + end);
    }
    return kept;
}

/// Null means that there is nothing to write.
Json* set_unless_null(Json& object, std::string_view key, Json value) {
    return value.is_null() ? nullptr : &(object[key] = std::move(value));
}

}  // namespace

std::size_t uv_sets_needed(const RenderMaterial& material) {
    std::size_t needed = 0;
    for (const Texture* texture : all_textures_of(material)) {
        if (texture->image) needed = std::max<std::size_t>(needed, texture->uv_set + 1);
    }
    return needed;
}

std::optional<std::uint32_t> uv_set_for_tangents(const RenderMaterial& material) {
    if (material.normal_texture.image) return material.normal_texture.uv_set;
    for (const MaterialExtension& extension : material.extensions) {
        for (const auto& [key, texture] : extension.slots) {
            if (texture.image && key.ends_with("NormalTexture")) return texture.uv_set;
        }
        if (extension.name == "KHR_materials_anisotropy") return 0;
    }
    return std::nullopt;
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
    const Result<std::vector<std::byte>> file =
        is_as_it_came(image) ? without_color_chunks(image.encoded) : encode_png(image);
    if (!file) return no_index;

    Hasher content;
    content.add_bytes(*file);
    const auto [alike, is_first] = images_by_content_.try_emplace(content.value());
    if (is_first) {
        const char* type = use_of(image).mime_type;
        alike->second = document_.add(
            "images",
            Json::object({{"name", image.name}, {"mimeType", type}, {"bufferView", document_.add_view(*file)}}));
    }
    return entry->second = alike->second;
}

/// Null if it has no image.
Json GlbMaterials::texture_sources(const Texture& texture) {
    Json sources;
    std::vector<std::shared_ptr<const Image>> images = texture.alternatives;
    images.push_back(texture.image);
    for (const std::shared_ptr<const Image>& image : images) {
        const std::uint32_t index = image ? image_index(*image) : no_index;
        if (index == no_index) continue;
        const char* extension = use_of(*image).extension;
        if (extension != nullptr) document_.use_extension(extension);
        (extension != nullptr ? sources["extensions"][extension] : sources)["source"] = index;
    }
    if (!sources.is_null() && !sources.contains("source")) {
        for (const auto& extension : sources["extensions"].items()) document_.require_extension(extension.key());
    }
    return sources;
}

Json GlbMaterials::texture_info(const Texture& texture) {
    Json sources = texture_sources(texture);
    if (sources.is_null()) return {};
    sources["sampler"] =
        add_once("samplers", Json::object({{"magFilter", texture.nearest ? nearest_filter : linear_filter},
                                           {"minFilter", trilinear_filter},
                                           {"wrapS", wrap_code(texture.wrap_u)},
                                           {"wrapT", wrap_code(texture.wrap_v)}}));
    Json info = Json::object({{"index", add_once("textures", sources)}});
    if (texture.uv_set != 0) info["texCoord"] = texture.uv_set;
    if (texture.offset != Vec2(0) || texture.rotation != 0 || texture.scale != Vec2(1)) {
        document_.use_extension("KHR_texture_transform");
        info["extensions"]["KHR_texture_transform"] =
            Json::object({{"offset", texture.offset}, {"rotation", texture.rotation}, {"scale", texture.scale}});
    }
    return info;
}

Json GlbMaterials::describe_extensions(const RenderMaterial& material, float emissive_strength) {
    Json all;
    for (const MaterialExtension& extension : material.extensions) {
        const Result<Json> own = parse_json(extension.json);
        Json& keys = all[extension.name] = own && own->is_object() ? *own : Json::object();
        for (const auto& [key, texture] : extension.slots) {
            Json info = texture_info(texture);
            if (!info.is_null() && keys[key].is_object()) info.update(keys[key]);
            if (set_unless_null(keys, key, std::move(info)) == nullptr) keys.erase(key);
        }
    }
    if (material.transmission > 0) {
        Json& keys = all["KHR_materials_transmission"];
        keys["transmissionFactor"] = std::min(material.transmission, 1.0F);
        set_unless_null(keys, "transmissionTexture", texture_info(material.transmission_texture));
    }
    if (material.unlit) all["KHR_materials_unlit"] = Json::object();
    if (emissive_strength > 1) all["KHR_materials_emissive_strength"]["emissiveStrength"] = emissive_strength;
    for (const auto& extension : all.items()) document_.use_extension(extension.key());
    return all;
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
    set_unless_null(json, "extensions", describe_extensions(material, brightest));
    if (material.alpha_mode == AlphaMode::blend) json["alphaMode"] = "BLEND";
    if (material.alpha_mode == AlphaMode::mask) {
        json["alphaMode"] = "MASK";
        json["alphaCutoff"] = std::max(material.alpha_cutoff, 0.0F);
    }
    if (material.double_sided) json["doubleSided"] = true;
    return json;
}

}  // namespace sunder

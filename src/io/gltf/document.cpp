// Sections 2, 3.6.1, 3.12 and 4 of the glTF 2.0 specification.
#include "io/gltf/document.h"

#include "core/errors.h"
#include "io/gltf/compression.h"
#include "io/text_lines.h"

#include <assimp/Base64.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace sunder::gltf {
namespace {

constexpr auto read_extensions = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_animation_pointer",
     "KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility",
     "KHR_texture_basisu", "KHR_texture_transform"});

/// A model is whole without these, even if it says that it requires them.
constexpr auto idle_extensions =
    std::to_array<std::string_view>({"KHR_interactivity", "KHR_lights_punctual", "KHR_materials_variants",
                                     "KHR_node_hoverability", "KHR_node_selectability", "KHR_xmp_json_ld"});

bool is_among(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

Status check_version_and_extensions(const Json& json, Import& import) {
    const JsonReader reader(json);
    const JsonField root = reader.root();
    const JsonField version = root["asset"].required()["version"].required();
    if (version && !compact_json(*version.json()).substr(version.is_string() ? 1 : 0).starts_with('2')) {
        return fail(ErrorCode::bad_data, "it is glTF version ", compact_json(*version.json()),
                    "; export it as version 2");
    }
    for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
        for (const std::string& name : value_or(root[list], std::vector<std::string>())) {
            if (is_among(read_extensions, name)) continue;
            const bool is_known = is_among(idle_extensions, name) || (is_carried(name) && name.starts_with("KHR_"));
            if (!is_known && list == std::string_view("extensionsRequired")) {
                return fail(ErrorCode::bad_data, "it requires the extension ", quoted_text(name),
                            ", which Sunder does not know; export it without");
            }
            if (!is_carried(name)) import.drop(quoted_text(name));
        }
    }
    return reader.status();
}

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

Result<Chunks> split_glb(std::string_view file) {
    const auto word_at = [&](std::size_t offset) -> std::uint64_t {
        std::uint32_t word = 0;
        std::memcpy(&word, file.data() + offset, sizeof word);
        return word;
    };
    constexpr std::size_t json_start = 20;
    const std::uint64_t needed = file.size() < json_start ? json_start : std::max(word_at(8), json_start + word_at(12));
    if (file.size() >= json_start && word_at(4) != 2) {
        return fail(ErrorCode::bad_data, "it is glTF version ", word_at(4), "; export it as version 2");
    }
    if (needed > file.size()) {
        return fail(ErrorCode::bad_data, "the file is cut off: it should have ", needed, " bytes, but has ",
                    file.size());
    }
    Chunks chunks{file.substr(json_start, word_at(12))};
    const std::size_t next = (json_start + chunks.json.size() + 3) / 4 * 4;
    if (next + 8 <= file.size() && file.substr(next + 4, 3) == "BIN")
        chunks.binary = file.substr(next + 8, word_at(next));
    return chunks;
}

}  // namespace

Result<std::unique_ptr<Document>> Document::open(Import& import, std::string contents) {
    std::unique_ptr<Document> document(new Document(import, std::move(contents)));
    const std::string_view file = document->contents_;
    const Result<Chunks> chunks = file.starts_with("glTF") ? split_glb(file) : Chunks{file};
    SUNDER_TRY(chunks);
    Result<Json> json = parse_json(chunks->json);
    if (!json && !file.starts_with("glTF") && lower_case(import.path()).ends_with(".glb")) {
        return fail(ErrorCode::bad_data, "it is not a GLB model: it does not start with glTF");
    }
    SUNDER_TRY(json);
    SUNDER_TRY(check_version_and_extensions(*json, import));
    document->json_ = *std::move(json);
    document->binary_chunk_ = std::as_bytes(std::span(chunks->binary));
    return document;
}

Result<std::vector<std::byte>> Document::read_uri(const std::string& uri) const {
    if (!uri.starts_with("data:")) return import_.read_named(uri);
    constexpr std::string_view mark = ";base64,";
    const std::size_t start = uri.find(mark);
    if (start == std::string::npos) return fail(ErrorCode::bad_data, "its data is not in base64");
    try {
        const std::vector<std::uint8_t> decoded = Assimp::Base64::Decode(uri.substr(start + mark.size()));
        const Bytes bytes = std::as_bytes(std::span(decoded));
        return std::vector(bytes.begin(), bytes.end());
    } catch (const std::exception&) {
        return fail(ErrorCode::bad_data, "its base64 data is damaged or cut off");
    }
}

Result<Bytes> Document::buffer(const JsonField& entry) {
    if (!entry["uri"]) return binary_chunk_;
    if (!loaded_.contains(entry.json())) {
        const auto uri = value_or(entry["uri"], std::string());
        Result<std::vector<std::byte>> bytes = read_uri(uri);
        if (!bytes)
            return within(uri.starts_with("data:") ? entry.path() : "the buffer " + quoted_path(uri), bytes.error());
        loaded_[entry.json()] = *std::move(bytes);
    }
    return Bytes(loaded_[entry.json()]);
}

Result<Bytes> Document::range(const JsonField& root, const JsonField& keys) {
    const Result<Bytes> whole = buffer(follow(keys["buffer"].required(), root["buffers"]));
    SUNDER_TRY(whole);
    const std::uint64_t offset = value_or(keys["byteOffset"], 0U);
    const std::uint64_t length = value_or(keys["byteLength"].required(), 0U);
    if (offset + length <= whole->size()) return whole->subspan(offset, length);
    return fail(ErrorCode::bad_data, keys.path(), " ends at byte ", offset + length, ", but its buffer has ",
                whole->size(), "; is a file cut off?");
}

Result<Bytes> Document::view(const JsonField& root, const JsonField& index) {
    const JsonField entry = follow(index, root["bufferViews"]);
    if (!entry) return fail(ErrorCode::bad_data, index.path(), " names no buffer view");
    for (const char* extension : {"KHR_meshopt_compression", "EXT_meshopt_compression"}) {
        const JsonField packed = entry["extensions"][extension];
        if (!packed) continue;
        if (!loaded_.contains(entry.json())) {
            const Result<Bytes> source = range(root, packed);
            SUNDER_TRY(source);
            Result<std::vector<std::byte>> plain = decode_meshopt(packed, *source);
            if (!plain) return within(entry.path(), plain.error());
            loaded_[entry.json()] = *std::move(plain);
        }
        return Bytes(loaded_[entry.json()]);
    }
    return range(root, entry);
}

JsonField follow(const JsonField& index, const JsonField& list) {
    std::uint32_t number = 0;
    const bool is_given = index && index.read(number);
    if (is_given && number >= list.size()) index.expected(text("one of the ", list.size(), ' ', list.path()));
    return list.item(is_given ? number : list.size());
}

std::string name_of(const JsonField& object) {
    return object["name"].is_string() ? value_or(object["name"], std::string()) : "";
}

bool is_carried(std::string_view extension) {
    return extension.find("_materials_") != std::string_view::npos && !is_among(idle_extensions, extension);
}

}  // namespace sunder::gltf

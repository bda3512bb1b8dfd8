// The container of the glTF 2.0 specification, section 4.4.
#include "io/glb_document.h"

#include "core/errors.h"

#include <bit>
#include <limits>

namespace sunder {
namespace {

static_assert(std::endian::native == std::endian::little, "GLB files are little-endian");

constexpr int array_buffer = 34962;
constexpr int element_array_buffer = 34963;

std::size_t padded(std::size_t size) {
    return (size + 3) / 4 * 4;
}

void append_bytes(std::vector<std::byte>& out, std::span<const std::byte> bytes, std::byte filler = {}) {
    out.insert(out.end(), bytes.begin(), bytes.end());
    out.resize(padded(out.size()), filler);
}

void append_word(std::vector<std::byte>& out, std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    append_bytes(out, std::as_bytes(std::span(&word, 1)));
}

void append_text(std::vector<std::byte>& out, std::string_view letters) {
    append_bytes(out, std::as_bytes(std::span(letters)), std::byte{' '});
}

}  // namespace

std::uint32_t JsonList::add(const Json& item) {
    if (count > 0) items += ',';
    items += compact_json(item);
    return count++;
}

void GlbDocument::use_extension(std::string_view name, Json content) {
    extensions_used_.emplace(name);
    if (!content.is_null()) extensions_[name] = std::move(content);
}

std::uint32_t GlbDocument::add_view(std::span<const std::byte> bytes) {
    views_.push_back({.bytes = {bytes.begin(), bytes.end()}});
    return static_cast<std::uint32_t>(views_.size() - 1);
}

std::uint32_t GlbDocument::add_elements(std::span<const std::byte> bytes, std::size_t element_size, Component component,
                                        BufferUse use, Json accessor) {
    const std::size_t stride = use == BufferUse::vertices ? element_size : 0;
    const auto [entry, is_new] = shared_views_.try_emplace({use, stride}, static_cast<std::uint32_t>(views_.size()));
    if (is_new) views_.push_back({use, stride});
    std::vector<std::byte>& stored = views_[entry->second].bytes;

    const std::size_t width = element_size / (component == Component::uint16 ? 2 : 4);
    accessor["bufferView"] = entry->second;
    accessor["byteOffset"] = stored.size();
    accessor["componentType"] = static_cast<int>(component);
    accessor["count"] = bytes.size() / element_size;
    accessor["type"] = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : text("VEC", width);
    append_bytes(stored, bytes);
    return add("accessors", accessor);
}

/// Lays the views end to end, and returns the buffer's length.
std::size_t GlbDocument::list_views() {
    std::size_t offset = 0;
    for (const View& view : views_) {
        Json json = Json::object({{"buffer", 0}, {"byteOffset", offset}, {"byteLength", view.bytes.size()}});
        if (view.stride != 0) json["byteStride"] = view.stride;
        if (view.use == BufferUse::vertices) json["target"] = array_buffer;
        if (view.use == BufferUse::indices) json["target"] = element_array_buffer;
        add("bufferViews", json);
        offset += padded(view.bytes.size());
    }
    if (offset > 0) add("buffers", Json::object({{"byteLength", offset}}));
    return offset;
}

std::string GlbDocument::json_chunk() {
    for (const std::string& name : extensions_used_) add("extensionsUsed", name);
    for (const std::string& name : extensions_required_) add("extensionsRequired", name);
    if (!extensions_.is_null()) values_.emplace("extensions", compact_json(extensions_));

    std::string json = R"({"asset":{"version":"2.0","generator":"Sunder"})";
    for (const auto& [key, value] : std::exchange(values_, {})) (json += text(",\"", key, "\":")) += value;
    for (const auto& [key, list] : std::exchange(lists_, {})) ((json += text(",\"", key, "\":[")) += list.items) += ']';
    json += '}';
    return json;
}

Result<std::vector<std::byte>> GlbDocument::finish() {
    const std::size_t binary_size = list_views();
    const std::string json = json_chunk();
    const std::size_t size = 20 + padded(json.size()) + (binary_size > 0 ? 8 + binary_size : 0);
    if (size > std::numeric_limits<std::uint32_t>::max()) {
        return fail(ErrorCode::limit_exceeded, "the output would take ", size >> 20,
                    " MiB, but a GLB file holds at most 4096; use fewer pieces or a shorter scene");
    }

    std::vector<std::byte> file;
    file.reserve(size);
    append_text(file, "glTF");
    append_word(file, 2);
    append_word(file, size);
    append_word(file, padded(json.size()));
    append_text(file, "JSON");
    append_text(file, json);
    if (binary_size > 0) {
        append_word(file, binary_size);
        append_text(file, {"BIN\0", 4});
        for (View& view : views_) append_bytes(file, std::exchange(view.bytes, {}));
    }
    return file;
}

}  // namespace sunder

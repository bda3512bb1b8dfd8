// The two chunks of a GLB file while it is being written: lists of JSON, and one binary buffer.
#pragma once

#include "io/json.h"
#include "sunder/core/result.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace sunder {

/// A JSON array that is kept as text, which is far smaller than its values would be.
struct JsonList {
    std::string items;
    std::uint32_t count = 0;

    std::uint32_t add(const Json& item);
};

/// glTF does not let two uses share a buffer view.
enum class BufferUse : std::uint8_t { vertices, indices, binds, other };
enum class Component : std::uint16_t { uint16 = 5123, uint32 = 5125, float32 = 5126 };

class GlbDocument {
public:
    /// Adds to a top-level array, such as "meshes", and returns the item's index.
    std::uint32_t add(const std::string& list, const Json& item) { return lists_[list].add(item); }

    /// Sets any other top-level key to text that is already JSON.
    void set(const std::string& key, std::string json) { values_[key] = std::move(json); }

    void use_extension(std::string_view name, Json content = {});
    void require_extension(std::string_view name) { extensions_required_.emplace(name); }

    /// A buffer view of its own.
    std::uint32_t add_view(std::span<const std::byte> bytes);

    /// `values` are scalars, vectors or matrices of `component`. `accessor` may hold their "min" and "max".
    template <class T>
    std::uint32_t add_accessor(std::span<const T> values, Component component, BufferUse use, Json accessor = {}) {
        return add_elements(std::as_bytes(values), sizeof(T), component, use, std::move(accessor));
    }

    Result<std::vector<std::byte>> finish();

private:
    /// Accessors with one use and stride share a view.
    struct View {
        BufferUse use = BufferUse::other;
        std::size_t stride = 0;
        std::vector<std::byte> bytes;
    };

    std::uint32_t add_elements(std::span<const std::byte> bytes, std::size_t element_size, Component component,
                               BufferUse use, Json accessor);
    std::size_t list_views();
    std::string json_chunk();

    std::map<std::string, JsonList> lists_;
    std::map<std::string, std::string> values_;
    std::set<std::string> extensions_used_;
    std::set<std::string> extensions_required_;
    Json extensions_;
    std::vector<View> views_;
    std::map<std::pair<BufferUse, std::size_t>, std::uint32_t> shared_views_;
};

}  // namespace sunder

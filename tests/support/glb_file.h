// Reads back what was written, with none of the importer's help.
#pragma once

#include "io/json.h"
#include "support/results.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::test {

/// The value at a path of keys, or null.
template <class... Keys>
const Json& at(const Json& json, std::string_view key, Keys... rest) {
    static const Json none;
    const Json& value = json.contains(key) ? json[key] : none;
    if constexpr (sizeof...(rest) == 0) {
        return value;
    } else {
        return at(value, rest...);
    }
}

inline std::string as_string(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <class T>
struct GlbTrack {
    std::vector<float> times;
    std::vector<T> values;
    std::string interpolation;
};

class GlbFile {
public:
    explicit GlbFile(std::string_view file) {
        std::uint32_t length = 0;
        std::memcpy(&length, file.substr(12).data(), sizeof length);
        json = must(parse_json(file.substr(20, length)));
        buffer_ = file.substr(std::min<std::size_t>(28 + length, file.size()));
    }

    Json json;

    const Json& item(std::string_view list, const Json& index) const {
        return at(json, list).at(index.get<std::size_t>());
    }

    /// Null if there is none.
    const Json& node(std::string_view name) const {
        for (const Json& node : at(json, "nodes")) {
            if (at(node, "name") == Json(name)) return node;
        }
        return at(json, "");
    }

    template <class T>
    std::vector<T> values(const Json& accessor_index) const {
        const Json& accessor = item("accessors", accessor_index);
        const double start = at(item("bufferViews", at(accessor, "bufferView")), "byteOffset").get<double>() +
                             at(accessor, "byteOffset").get<double>();
        std::vector<T> list(at(accessor, "count").get<std::size_t>());
        buffer_.copy(reinterpret_cast<char*>(list.data()), list.size() * sizeof(T), static_cast<std::size_t>(start));
        return list;
    }

    /// Empty if that `path` of the node is not animated.
    template <class T>
    GlbTrack<T> track(std::string_view name, std::string_view path) const {
        const Json& animation = item("animations", 0);
        for (const Json& channel : at(animation, "channels")) {
            const Json& target = at(channel, "target");
            if (&item("nodes", at(target, "node")) != &node(name) || at(target, "path") != Json(path)) continue;
            const Json& sampler = at(animation, "samplers").at(at(channel, "sampler").get<std::size_t>());
            return {values<float>(at(sampler, "input")), values<T>(at(sampler, "output")),
                    sampler.value("interpolation", "")};
        }
        return {};
    }

private:
    std::string buffer_;
};

}  // namespace sunder::test

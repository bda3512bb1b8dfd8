// JSON values are nlohmann's. Its accessors abort on a wrong type where exceptions are off, so what a user wrote is
// read through json_reader.h.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#define JSON_USE_IMPLICIT_CONVERSIONS 0
#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

template <class T, class = void>
struct JsonSerializer : nlohmann::adl_serializer<T> {};

/// `Json::object({{"name", "wall"}, {"size", Vec3(1, 2, 3)}})`. An object keeps its keys in order.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t,
                                  double, std::allocator, JsonSerializer>;

/// A whole number is written with no point.
template <>
struct JsonSerializer<double> : nlohmann::adl_serializer<double> {
    static void to_json(Json& json, double value);
};

/// As the shortest decimal that reads back as the same float.
template <>
struct JsonSerializer<float> : nlohmann::adl_serializer<float> {
    static void to_json(Json& json, float value);
};

template <glm::length_t N, class T>
struct JsonSerializer<glm::vec<N, T>> {
    static void to_json(Json& json, const glm::vec<N, T>& vector) {
        for (glm::length_t i = 0; i < N; ++i) json.push_back(vector[i]);
    }
};

/// Allows comments and a byte-order mark. Refuses a key that is given twice, and nesting past limits::nesting.
/// A syntax error names its line and column.
Result<Json> parse_json(std::string_view source);
Result<Json> load_json(const std::string& path);

/// With no spaces. Bytes that are not UTF-8 become U+FFFD, and a number that is not finite becomes null.
std::string compact_json(const Json& value);

/// For people: indented, with each list of numbers on one line, and with a last newline.
std::string pretty_json(const Json& value);

}  // namespace sunder

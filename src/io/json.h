// JSON values. nlohmann_json parses them, in json_parse.cpp alone, as it is slow to compile.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sunder {

/// `Json::object({{"name", "wall"}, {"size", Vec3(1, 2, 3)}})`. An object keeps its keys in order.
class Json {
public:
    enum class Type : std::uint8_t { null, boolean, number, string, array, object };

    Json() = default;
    Json(bool value) : type_(Type::boolean), number_(value ? 1 : 0) {}
    Json(double value) : type_(Type::number), number_(value) {}
    Json(float value);  ///< As the shortest decimal that reads back as the same float.
    template <std::integral T>
    Json(T value) : Json(static_cast<double>(value)) {}
    Json(std::string value) : type_(Type::string), string_(std::move(value)) {}
    Json(std::string_view value) : Json(std::string(value)) {}
    Json(const char* value) : Json(std::string(value)) {}
    Json(const Quat& q) : Json(Vec4(q.x, q.y, q.z, q.w)) {}
    template <glm::length_t N, class T>
    Json(const glm::vec<N, T>& v) : type_(Type::array) {
        for (glm::length_t i = 0; i < N; ++i) push(v[i]);
    }
    template <class T>
    Json(const std::vector<T>& list) : type_(Type::array) {
        for (const T& item : list) push(item);
    }

    // Out of line, so that each use does not compile the recursion again.
    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(const Json& other);
    Json& operator=(Json&& other) noexcept;
    ~Json();

    static Json array(std::initializer_list<Json> items = {});
    static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

    Type type() const { return type_; }
    bool is_null() const { return type_ == Type::null; }
    double number() const { return number_; }  ///< Of a boolean, 0 or 1; of anything else but a number, 0.
    const std::string& string() const { return string_; }

    /// The items of an array, or the values of an object.
    const std::vector<Json>& items() const { return items_; }
    std::vector<Json>& items() { return items_; }
    const std::vector<std::string>& keys() const { return keys_; }

    /// Null if this is no object, or has no such key.
    const Json* find(std::string_view key) const;
    Json* find(std::string_view key);

    /// Adds to an array or sets a key of an object, which null becomes. Each returns the value as stored.
    Json& push(Json item);
    Json& set(std::string_view key, Json value);
    void erase(std::string_view key);

private:
    friend class JsonBuilder;

    Type type_ = Type::null;
    double number_ = 0;
    std::string string_;
    std::vector<Json> items_;
    std::vector<std::string> keys_;
};

/// Allows comments and a byte-order mark. Refuses a key that is given twice, and nesting past limits::nesting.
/// A syntax error names its line and column.
Result<Json> parse_json(std::string_view source);
Result<Json> load_json(const std::string& path);

/// With no spaces. Bytes that are not UTF-8 become U+FFFD, and a number that is not finite becomes null.
void append_json(std::string& out, const Json& value);
std::string compact_json(const Json& value);

/// For people: indented, with short values kept on one line, and with a last newline.
std::string pretty_json(const Json& value);

}  // namespace sunder

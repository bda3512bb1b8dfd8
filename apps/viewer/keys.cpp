#include "keys.h"

#include <array>
#include <charconv>

namespace sunder::viewer {
namespace {

std::string json_of(float value) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

std::string quoted(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    std::string json = "\"";
    for (const char letter : text) {
        const bool is_plain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
        json += is_plain ? std::string(1, letter) : std::string("\\u00") + hex[letter / 16] + hex[letter % 16];
    }
    return json + '"';
}

}  // namespace

std::string json_of(const Vec3& value) {
    return '[' + json_of(value.x) + ',' + json_of(value.y) + ',' + json_of(value.z) + ']';
}

Keys& Keys::text(std::string_view key, std::string_view value) {
    return raw(key, quoted(value));
}

Keys& Keys::number(std::string_view key, float value) {
    return raw(key, json_of(value));
}

Keys& Keys::vector(std::string_view key, const Vec3& value) {
    return raw(key, json_of(value));
}

Keys& Keys::raw(std::string_view key, std::string_view value) {
    members_.append(members_.empty() ? "" : ",").append(quoted(key)).append(":").append(value);
    return *this;
}

}  // namespace sunder::viewer

#include "io/json.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace sunder {
namespace {

constexpr std::size_t line_width = 110;

/// How many bytes the character at the front has, or zero if it is not valid UTF-8.
std::size_t character_length(std::string_view rest) {
    const auto byte = [&](std::size_t i) { return i < rest.size() ? static_cast<unsigned char>(rest[i]) : 0U; };
    if (byte(0) < 0x80) return 1;
    if (byte(0) < 0xC2 || byte(0) > 0xF4) return 0;
    const std::size_t length = byte(0) < 0xE0 ? 2 : byte(0) < 0xF0 ? 3 : 4;
    std::uint32_t code = byte(0) & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte(i) & 0x3F);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    return overlong || (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF ? 0 : length;
}

void append_string(std::string& out, std::string_view rest) {
    out += '"';
    while (!rest.empty()) {
        const std::size_t length = character_length(rest);
        const char c = rest[0];
        if (length == 0) {
            out += "\xEF\xBF\xBD";
        } else if (c == '"' || c == '\\') {
            out += {'\\', c};
        } else if (length == 1 && c < ' ') {
            out += {'\\', 'u', '0', '0', "01"[c / 16], "0123456789abcdef"[c % 16]};
        } else {
            out += rest.substr(0, length);
        }
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    out += '"';
}

void append_number(std::string& out, double value) {
    if (!std::isfinite(value)) {
        out += "null";
        return;
    }
    std::array<char, 32> digits{};
    char* const last = digits.data() + digits.size();
    // Readers want a count as 100000, never as 1e+05.
    const bool whole = std::abs(value) <= 0x1p53 && value == std::trunc(value);
    out.append(digits.data(), whole ? std::to_chars(digits.data(), last, static_cast<std::int64_t>(value)).ptr
                                    : std::to_chars(digits.data(), last, value).ptr);
}

void append_line(std::string& out, const Json& value, std::string_view gap) {
    switch (value.type()) {
        case Json::Type::null:
            out += "null";
            return;
        case Json::Type::boolean:
            out += value.number() != 0 ? "true" : "false";
            return;
        case Json::Type::number:
            return append_number(out, value.number());
        case Json::Type::string:
            return append_string(out, value.string());
        case Json::Type::array:
        case Json::Type::object:
            break;
    }
    const bool keyed = value.type() == Json::Type::object;
    out += keyed ? '{' : '[';
    for (std::size_t i = 0; i < value.items().size(); ++i) {
        if (i > 0) (out += ',') += gap;
        if (keyed) {
            append_string(out, value.keys()[i]);
            (out += ':') += gap;
        }
        append_line(out, value.items()[i], gap);
    }
    out += keyed ? '}' : ']';
}

void append_indented(std::string& out, const Json& value, std::size_t indent) {
    const std::size_t start = out.size();
    append_line(out, value, " ");
    const bool keyed = value.type() == Json::Type::object;
    const auto is_number = [](const Json& item) { return item.type() == Json::Type::number; };
    const bool only_numbers = !keyed && std::ranges::all_of(value.items(), is_number);
    if (only_numbers || value.items().empty() || indent + out.size() - start <= line_width) return;

    out.resize(start);
    out += keyed ? '{' : '[';
    for (std::size_t i = 0; i < value.items().size(); ++i) {
        out += i > 0 ? ",\n" : "\n";
        out.append(indent + 2, ' ');
        if (keyed) {
            append_string(out, value.keys()[i]);
            out += ": ";
        }
        append_indented(out, value.items()[i], indent + 2);
    }
    out += '\n';
    out.append(indent, ' ');
    out += keyed ? '}' : ']';
}

}  // namespace

Json::Json(float value) : Json(double{value}) {
    if (!std::isfinite(value) || value == std::trunc(value)) return;
    std::array<char, 32> digits{};
    std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr, number_);
}

Json::Json(const Json& other) = default;
Json::Json(Json&& other) noexcept = default;
Json& Json::operator=(const Json& other) = default;
Json& Json::operator=(Json&& other) noexcept = default;
Json::~Json() = default;

Json Json::array(std::initializer_list<Json> items) {
    Json list;
    list.type_ = Type::array;
    list.items_ = items;
    return list;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json keyed;
    keyed.type_ = Type::object;
    keyed.keys_.reserve(members.size());
    keyed.items_.reserve(members.size());
    for (const auto& [key, value] : members) keyed.set(key, value);
    return keyed;
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::ranges::find(keys_, key);
    return found != keys_.end() ? &items_[static_cast<std::size_t>(found - keys_.begin())] : nullptr;
}

Json* Json::find(std::string_view key) {
    return const_cast<Json*>(std::as_const(*this).find(key));
}

Json& Json::push(Json item) {
    if (type_ != Type::array) *this = array();
    return items_.emplace_back(std::move(item));
}

Json& Json::set(std::string_view key, Json value) {
    if (type_ != Type::object) *this = object();
    if (Json* old = find(key)) return *old = std::move(value);
    keys_.emplace_back(key);
    return items_.emplace_back(std::move(value));
}

void Json::erase(std::string_view key) {
    const auto found = std::ranges::find(keys_, key);
    if (found == keys_.end()) return;
    items_.erase(items_.begin() + (found - keys_.begin()));
    keys_.erase(found);
}

void append_json(std::string& out, const Json& value) {
    append_line(out, value, "");
}

std::string compact_json(const Json& value) {
    std::string out;
    append_json(out, value);
    return out;
}

std::string pretty_json(const Json& value) {
    std::string out;
    append_indented(out, value, 0);
    return out += '\n';
}

}  // namespace sunder

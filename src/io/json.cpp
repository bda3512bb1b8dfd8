#include "io/json.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <set>

namespace sunder {
namespace {

/// Finds what the library would let pass, or report only by throwing. Returning false stops its parser.
class JsonChecker final : public Json::json_sax_t {
public:
    Error error;

    bool null() override { return pass_value(); }
    bool boolean(bool /*value*/) override { return pass_value(); }
    bool number_integer(std::int64_t /*value*/) override { return pass_value(); }
    bool number_unsigned(std::uint64_t /*value*/) override { return pass_value(); }
    bool number_float(double /*value*/, const std::string& /*digits*/) override { return pass_value(); }
    bool string(std::string& /*value*/) override { return pass_value(); }
    bool binary(Json::binary_t& /*value*/) override { return pass_value(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }
    bool end_object() override { return close(); }

    bool key(std::string& name) override {
        constexpr std::size_t most_keys = 10'000;  // Each is found by a search.
        Level& level = levels_.back();
        level.key = name;
        if (!level.keys.insert(name).second) {
            return stop(ErrorCode::bad_data, "the key ", quoted_text(name), " is given twice", place(), "; keep one");
        }
        return level.keys.size() <= most_keys ||
               stop(ErrorCode::limit_exceeded, "there are over ", most_keys, " keys", place());
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& problem) override {
        constexpr std::size_t longest = 240;
        std::string_view reason = problem.what();
        take_until(reason, ' ');  // The library's own code for the error.
        if (reason.starts_with("parse error at ")) reason = reason.substr(reason.find("line"));
        return stop(ErrorCode::bad_data, "this is not valid JSON: ", reason.substr(0, longest));
    }

private:
    struct Level {
        std::set<std::string> keys;
        std::string key;
        std::size_t values = 0;
    };

    bool stop(ErrorCode code, const auto&... parts) {
        error = fail(code, parts...);
        return false;
    }

    bool pass_value() {
        if (!levels_.empty()) ++levels_.back().values;
        return true;
    }

    bool open() {
        levels_.emplace_back();
        return levels_.size() <= limits::nesting ||
               stop(ErrorCode::limit_exceeded, "brackets are nested past the limit of ", limits::nesting);
    }

    bool close() {
        levels_.pop_back();
        return pass_value();
    }

    /// Of the innermost open value.
    std::string place() const {
        std::string path;
        for (const Level& outer : std::span(levels_).first(levels_.size() - 1)) {
            path += outer.keys.empty() ? text('[', outer.values, ']') : text(path.empty() ? "" : ".", outer.key);
        }
        return path.empty() ? path : " in " + path;
    }

    std::vector<Level> levels_;
};

std::string dump(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void JsonSerializer<double>::to_json(Json& json, double value) {
    if (std::abs(value) <= 0x1p53 && value == std::trunc(value)) {
        json = static_cast<std::int64_t>(value);
    } else {
        nlohmann::to_json(json, value);
    }
}

void JsonSerializer<float>::to_json(Json& json, float value) {
    double shortest = value;
    if (std::array<char, 32> digits{}; value != std::trunc(value)) {
        std::from_chars(digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr, shortest);
    }
    json = shortest;
}

Result<Json> parse_json(std::string_view source) {
    if (source.find_first_not_of(" \t\r\n") == std::string_view::npos) return fail(ErrorCode::bad_data, "it is empty");
    constexpr bool to_the_end = true;
    constexpr bool with_comments = true;
    constexpr bool may_throw = false;
    JsonChecker checker;
    if (!Json::sax_parse(source, &checker, Json::input_format_t::json, to_the_end, with_comments)) return checker.error;
    return Json::parse(source, nullptr, may_throw, with_comments);
}

Result<Json> load_json(const std::string& path) {
    const Result<std::string> source = read_text_file(path);
    SUNDER_TRY(source);
    Result<Json> json = parse_json(*source);
    if (!json) return within(path, json.error());
    return json;
}

std::string compact_json(const Json& value) {
    return dump(value, -1);
}

std::string pretty_json(const Json& value) {
    const std::string spread = dump(value, 2);
    std::string joined;
    bool after_number = false;
    for (std::string_view rest = spread; !rest.empty();) {
        const std::string_view line = take_until(rest, '\n');
        const std::string_view bare = trimmed(line);
        const bool is_number = bare.find_first_of("-0123456789") == 0;
        const bool runs_on = is_number || (after_number && bare.starts_with(']'));
        if (!joined.empty()) joined += !runs_on ? "\n" : joined.ends_with(',') ? " " : "";
        joined += runs_on ? bare : line;
        after_number = is_number;
    }
    return joined + '\n';
}

}  // namespace sunder

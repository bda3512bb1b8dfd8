#include "core/errors.h"
#include "io/json.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace sunder {

/// Takes the parser's events. Returning false stops it.
class JsonBuilder {
public:
    Json root;
    Error error;

    bool null() { return add({}); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& /*digits*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        open_.back().keys_.push_back(std::move(name));
        return true;
    }

    bool end_object() {
        std::vector<std::string_view> keys(open_.back().keys_.begin(), open_.back().keys_.end());
        std::ranges::sort(keys);
        const auto twice = std::ranges::adjacent_find(keys);
        if (twice == keys.end()) return close();
        error = fail(ErrorCode::bad_data, "the key ", quoted_text(*twice), " is given twice", place(), "; keep one");
        return false;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& problem) {
        constexpr std::size_t longest = 240;
        std::string_view reason = problem.what();
        take_until(reason, ' ');  // The library's own code for the error.
        if (reason.starts_with("parse error at ")) reason = reason.substr(reason.find("line"));
        error = fail(ErrorCode::bad_data, "this is not valid JSON: ", reason.substr(0, longest));
        return false;
    }

private:
    bool add(Json value) {
        (open_.empty() ? root : open_.back().items_.emplace_back()) = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (open_.size() == limits::nesting) {
            error = fail(ErrorCode::limit_exceeded, "brackets are nested past the limit of ", limits::nesting);
            return false;
        }
        open_.push_back(std::move(container));
        return true;
    }

    bool close() {
        Json done = std::move(open_.back());
        open_.pop_back();
        return add(std::move(done));
    }

    /// Of the innermost open value.
    std::string place() const {
        std::string path;
        for (std::size_t i = 0; i + 1 < open_.size(); ++i) {
            const Json& outer = open_[i];
            path +=
                outer.keys_.empty() ? text('[', outer.items_.size(), ']') : text(i > 0 ? "." : "", outer.keys_.back());
        }
        return path.empty() ? path : " in " + path;
    }

    std::vector<Json> open_;
};

Result<Json> parse_json(std::string_view source) {
    if (source.find_first_not_of(" \t\r\n") == std::string_view::npos) return fail(ErrorCode::bad_data, "it is empty");
    JsonBuilder builder;
    constexpr bool to_the_end = true;
    constexpr bool with_comments = true;
    if (!nlohmann::json::sax_parse(source.data(), source.data() + source.size(), &builder,
                                   nlohmann::json::input_format_t::json, to_the_end, with_comments)) {
        return builder.error;
    }
    return std::move(builder.root);
}

Result<Json> load_json(const std::string& path) {
    const Result<std::string> source = read_text_file(path);
    SUNDER_TRY(source);
    Result<Json> json = parse_json(*source);
    if (!json) return within(path, json.error());
    return json;
}

}  // namespace sunder

#include "io/text_lines.h"

#include "core/errors.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sunder {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool has_decimal_commas(std::string_view line) {
    if (line.find(',') == std::string_view::npos) return false;
    line = trimmed(line);
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] != ',') continue;
        if (i == 0 || i + 1 == line.size() || !is_digit(line[i - 1]) || !is_digit(line[i + 1])) return false;
    }
    return line.find_first_of(" \t;") != std::string_view::npos;
}

}  // namespace

Result<std::string> plain_text(std::string_view source) {
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
        return fail(ErrorCode::bad_data, "the file is UTF-16 text; save it as UTF-8");
    }
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    std::string plain;
    plain.reserve(source.size());
    for (std::size_t end = 0; (end = source.find('\r')) != std::string_view::npos; source.remove_prefix(end + 1)) {
        plain += source.substr(0, end);
        if (!source.substr(end).starts_with("\r\n")) plain += '\n';
    }
    return plain += source;
}

std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view taken = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
    return taken;
}

std::string_view take_word(std::string_view& rest, std::string_view separators) {
    const auto parts = [&](char c) { return std::ranges::find(separators, c) != separators.end(); };
    const auto first = std::ranges::find_if_not(rest, parts);
    const auto last = std::find_if(first, rest.end(), parts);
    rest = {last, rest.end()};
    return {first, last};
}

std::string_view trimmed(std::string_view words) {
    const std::size_t first = words.find_first_not_of(" \t");
    if (first == std::string_view::npos) return {};
    return words.substr(first, words.find_last_not_of(" \t") + 1 - first);
}

std::string lower_case(std::string_view words) {
    std::string lower(words);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

bool matches(std::string_view pattern, std::string_view name) {
    if (pattern.find('*') == std::string_view::npos) return pattern == name;
    const std::string_view start = take_until(pattern, '*');
    if (!name.starts_with(start)) return false;
    name.remove_prefix(start.size());
    while (pattern.find('*') != std::string_view::npos) {
        const std::string_view part = take_until(pattern, '*');
        const std::size_t found = name.find(part);
        if (found == std::string_view::npos) return false;
        name.remove_prefix(found + part.size());
    }
    return name.ends_with(pattern);
}

std::string quoted_text(std::string_view words) {
    constexpr std::size_t longest = 60;
    std::string shown(words.substr(0, longest));
    std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, '?');
    return text('"', shown, words.size() > longest ? "...\"" : "\"");
}

Result<double> parse_number(std::string_view word) {
    const std::string_view digits = word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
    double value = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (problem == std::errc::invalid_argument || end != digits.data() + digits.size()) {
        return fail(ErrorCode::bad_data, quoted_text(word), " is not a number");
    }
    if (problem != std::errc() || !std::isfinite(value)) {
        return fail(ErrorCode::bad_data, quoted_text(word), " is NaN, infinite or out of range");
    }
    return value;
}

Status parse_numbers(std::string_view line, std::vector<double>& numbers) {
    std::string with_points;
    if (has_decimal_commas(line)) {
        with_points = line;
        std::ranges::replace(with_points, ',', '.');
        line = with_points;
    }
    numbers.clear();
    for (std::string_view word; !(word = take_word(line, " \t,;")).empty();) {
        const Result<double> number = parse_number(word);
        SUNDER_TRY(number);
        numbers.push_back(*number);
    }
    return {};
}

}  // namespace sunder

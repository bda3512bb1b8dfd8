// Lines, words and numbers of the text files that people edit by hand.
#pragma once

#include "sunder/core/result.h"

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Drops a byte-order mark and makes every line ending "\n". Refuses UTF-16.
Result<std::string> plain_text(std::string_view source);

/// Takes what is before the next `separator`, and the separator, off the front of `rest`.
std::string_view take_until(std::string_view& rest, char separator);

/// Takes the next word off the front of `rest`; empty when there is none.
std::string_view take_word(std::string_view& rest, std::string_view separators = " \t");

std::string_view trimmed(std::string_view words);
std::string lower_case(std::string_view words);

/// A `*` in the pattern stands for any text.
bool matches(std::string_view pattern, std::string_view name);

/// In quotes, cut short if it is long, and with control characters replaced: fit for a message.
std::string quoted_text(std::string_view words);

/// A finite number, in any locale.
Result<double> parse_number(std::string_view word);

/// Numbers with spaces, tabs, semicolons or commas between them. Where something other than a comma parts them,
/// as in "1,5 2,5", a comma between digits is a decimal point.
Status parse_numbers(std::string_view line, std::vector<double>& numbers);

}  // namespace sunder

#pragma once

#include "core/errors.h"
#include "io/text_lines.h"

#include <string>
#include <string_view>

namespace sunder {

/// Calls `visit(keyword, rest)` for each statement of an OBJ or MTL file, with the keyword in lower case. An error
/// is given the number of its line.
template <class Visit>
Status for_each_statement(std::string_view lines, Visit visit) {
    std::string joined;
    for (std::size_t number = 1; !lines.empty(); ++number) {
        std::string_view line = trimmed(take_until(lines, '\n'));
        if (line.starts_with('#')) continue;
        if (line.ends_with('\\') && !lines.empty()) {
            (joined += line.substr(0, line.size() - 1)) += ' ';
            continue;
        }
        if (!joined.empty()) line = joined += line;
        const std::string keyword = lower_case(take_word(line, " \t,;"));
        if (const Status done = visit(keyword, line); !done) return within(text("line ", number), done.error());
        joined.clear();
    }
    return {};
}

/// A name may have spaces in it, and a # too.
inline std::string name_in(std::string_view rest) {
    return std::string(trimmed(rest.substr(0, rest.find(" # "))));
}

}  // namespace sunder

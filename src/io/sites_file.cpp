#include "sunder/io/sites_file.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <algorithm>

namespace sunder {
namespace {

bool is_heading(std::string_view line) {
    std::string letters = lower_case(line);
    std::erase_if(letters, [](char c) { return std::string_view(" \t,;\"").find(c) != std::string_view::npos; });
    return letters == "xyz" || letters == "sep=";
}

/// A spreadsheet's error value starts as a comment does, but stands where a number should.
std::string_view before_comment(std::string_view line) {
    for (const std::string_view value : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}) {
        if (line.starts_with(value)) return line;
    }
    return line.substr(0, std::min(line.find('#'), line.find("//")));
}

/// Spreadsheets put quotes round numbers, and scripts print brackets round a point.
std::string unwrapped(std::string_view line) {
    line = trimmed(line);
    const std::size_t end = line.find_first_of(")]");
    const bool is_bracketed = line.find_first_of("([") == 0 && end != std::string_view::npos &&
                              line.find_first_not_of(",;", end + 1) == std::string_view::npos;
    std::string bare(is_bracketed ? line.substr(1, end - 1) : line);
    std::erase(bare, '"');
    return bare;
}

Status add_site(std::string_view line, std::vector<double>& numbers, std::vector<DVec3>& sites) {
    if (const Status parsed = parse_numbers(unwrapped(line), numbers); !parsed) {
        return fail(ErrorCode::bad_data, parsed.error().message, "; write only x, y and z on each line");
    }
    if (numbers.empty()) return {};
    if (numbers.size() != 3) {
        return fail(ErrorCode::bad_data, "a site is three numbers, as \"0.5 1 -2\", but ", quoted_text(trimmed(line)),
                    " has ", numbers.size());
    }
    for (const double number : numbers) {
        SUNDER_TRY(require_between("a coordinate", number, -limits::coordinate, limits::coordinate));
    }
    if (sites.size() == limits::pieces) {
        return fail(ErrorCode::limit_exceeded, "there are more sites than the limit, ", limits::pieces);
    }
    sites.emplace_back(numbers[0], numbers[1], numbers[2]);
    return {};
}

}  // namespace

Result<std::vector<DVec3>> parse_sites(std::string_view lines) {
    const Result<std::string> plain = plain_text(lines);
    SUNDER_TRY(plain);
    std::vector<DVec3> sites;
    std::vector<double> numbers;
    std::string_view rest = *plain;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = before_comment(take_until(rest, '\n'));
        if (sites.empty() && is_heading(line)) continue;
        if (const Status added = add_site(line, numbers, sites); !added) {
            return within(text("line ", number), added.error());
        }
    }
    if (sites.empty()) return fail(ErrorCode::bad_data, "there are no sites; write three numbers on each line");
    return sites;
}

Result<std::vector<DVec3>> load_sites(const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    SUNDER_TRY(bytes);
    Result<std::vector<DVec3>> sites = parse_sites(as_text(*bytes));
    if (!sites) return within(path, sites.error());
    return sites;
}

}  // namespace sunder

#include "sunder/io/sites_file.h"

#include "core/errors.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <algorithm>
#include <array>
#include <optional>

namespace sunder {
namespace {

/// Quotes keep a cell together. A space as the separator stands for any run of blanks.
std::vector<std::string> split_cells(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool is_quoted = false;
    for (const char c : separator == ' ' ? trimmed(line) : line) {
        const bool parts = !is_quoted && (c == separator || (separator == ' ' && c == '\t'));
        is_quoted = is_quoted != (c == '"');
        if (parts && (separator != ' ' || !cells.back().empty())) cells.emplace_back();
        if (!parts && c != '"') cells.back() += c;
    }
    return cells;
}

/// What a heading says.
struct Columns {
    char separator = ' ';
    std::size_t count = 0;
    std::array<std::size_t, 3> of_axis{};
    std::string unit;  ///< Any that is not the metre.

    bool are_plain() const { return count == 3 && std::ranges::is_sorted(of_axis); }
};

/// A heading has a column for each axis: "x", or else the only one such as "pos_x". A unit may follow in brackets.
std::optional<Columns> read_heading(std::string_view line) {
    const std::size_t mark = line.find_first_of(",;\t");
    Columns columns{mark == std::string_view::npos ? ' ' : line[mark]};
    const std::vector<std::string> cells = split_cells(lower_case(line), columns.separator);
    columns.count = cells.size();
    for (std::size_t axis = 0; axis < 3; ++axis) {
        std::array<std::vector<std::size_t>, 2> found;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::string_view name = trimmed(std::string_view(cells[i]).substr(0, cells[i].find_first_of("([")));
            if (name.substr(name.find_last_of("_.: ") + 1) == std::string(1, "xyz"[axis]))
                found[name.size() > 1].push_back(i);
        }
        const std::vector<std::size_t>& best = found[found[0].empty()];
        if (best.size() != 1) return std::nullopt;
        columns.of_axis[axis] = best[0];
        const std::string_view cell = cells[best[0]];
        const std::string_view unit = trimmed(cell.substr(std::min(cell.find_first_of("(["), cell.size())));
        if (!unit.empty() && unit != "(m)" && unit != "[m]") columns.unit = unit;
    }
    return columns;
}

/// The line's x, y and z, with semicolons between them.
Result<std::string> pick_cells(std::string_view line, const Columns& columns) {
    const std::vector<std::string> cells = split_cells(line, columns.separator);
    const auto is_blank = [](const std::string& cell) { return trimmed(cell).empty(); };
    if (std::ranges::all_of(cells, is_blank)) return std::string();
    const bool has_more =
        cells.size() > columns.count && !std::all_of(cells.begin() + columns.count, cells.end(), is_blank);
    if (has_more || cells.size() <= std::ranges::max(columns.of_axis)) {
        return fail(ErrorCode::bad_data, "it has ", cells.size(), " cells, but the heading has ", columns.count);
    }
    std::string picked;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::string& cell = cells[columns.of_axis[axis]];
        if (is_blank(cell)) return fail(ErrorCode::bad_data, "it has no ", "xyz"[axis]);
        picked += cell + ';';
    }
    return picked;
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
        return fail(ErrorCode::bad_data, parsed.error().message,
                    "; write only x, y and z on each line, or name the columns in a heading");
    }
    if (numbers.empty()) return {};
    if (numbers.size() != 3) {
        return fail(ErrorCode::bad_data, "a site is three numbers, as \"0.5 1 -2\", but ", quoted_text(trimmed(line)),
                    " has ", numbers.size(),
                    numbers.size() > 3 ? "; name the columns in a heading, as \"id,x,y,z\"" : "");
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
    std::optional<Columns> columns;
    std::optional<Error> title;  // What is not a site is an error, unless a heading follows it.
    std::string_view rest = *plain;
    for (std::size_t number = 1; !rest.empty(); ++number) {
        const std::string_view line = before_comment(take_until(rest, '\n'));
        if (trimmed(line).empty() || lower_case(line).starts_with("sep=")) continue;
        if (const std::optional<Columns> heading = sites.empty() ? read_heading(line) : std::nullopt) {
            if (!heading->unit.empty()) {
                return invalid("line ", number, ": sites are in metres, not ", quoted_text(heading->unit),
                               "; convert them");
            }
            columns = heading;
            title.reset();
            continue;
        }
        const Result<std::string> cells =
            !columns || columns->are_plain() ? std::string(line) : pick_cells(line, *columns);
        const Status added = cells ? add_site(*cells, numbers, sites) : cells.error();
        if (!added && !title) title = within(text("line ", number), added.error());
        if (title && (columns || !sites.empty())) break;
    }
    if (title) return *title;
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

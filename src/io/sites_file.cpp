#include "io/sites_file.h"

#include "core/errors.h"
#include "io/site_columns.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <algorithm>
#include <optional>

namespace sunder {
namespace {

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
                    "; write only x, y and z on each line, or name them in a heading");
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

class SitesReader {
public:
    std::vector<DVec3> sites;

    bool is_under_way() const { return columns_ || !sites.empty(); }

    /// Returns whether the line is one. NumPy writes its heading as a comment, so a comment may turn out to be.
    bool take_heading(std::string_view line) {
        if (!sites.empty()) return false;
        if (lower_case(line).starts_with("sep=")) return true;
        if (line.starts_with('#')) in_comment_ = read_heading(trimmed(line.substr(1)));
        const std::optional<SiteColumns> heading = read_heading(before_comment(line));
        if (heading) columns_ = heading;
        return heading.has_value();
    }

    Status add_row(std::string_view line) {
        const std::string_view bare = before_comment(line);
        if (trimmed(bare).empty()) return {};
        if (!is_under_way() && in_comment_ && split_cells(bare, in_comment_->separator).size() == in_comment_->count) {
            columns_ = in_comment_;
        }
        if (columns_ && !columns_->unit.empty()) {
            return invalid("sites are in metres, but the heading says ", quoted_text(columns_->unit), "; convert them");
        }
        if (!columns_ || columns_->are_plain()) return add_site(bare, numbers_, sites);
        // Among cells, a # may start a colour or an error value.
        const Result<std::string> cells = pick_cells(columns_->separator == ' ' ? bare : line, *columns_);
        SUNDER_TRY(cells);
        return add_site(*cells, numbers_, sites);
    }

private:
    std::optional<SiteColumns> columns_;
    std::optional<SiteColumns> in_comment_;
    std::vector<double> numbers_;
};

}  // namespace

Result<std::vector<DVec3>> parse_sites(std::string_view lines) {
    const Result<std::string> plain = plain_text(lines);
    SUNDER_TRY(plain);
    SitesReader reader;
    std::optional<Error> title;  // What is not a site is an error, unless a heading follows it.
    std::string_view rest = *plain;
    for (std::size_t number = 1; !rest.empty() && !(title && reader.is_under_way()); ++number) {
        const std::string_view line = take_until(rest, '\n');
        const bool is_heading = reader.take_heading(line);
        const Status added = is_heading ? Status() : reader.add_row(line);
        if (is_heading) title.reset();
        if (!added && !title) title = within(text("line ", number), added.error());
    }
    if (title) return *title;
    if (reader.sites.empty()) return fail(ErrorCode::bad_data, "there are no sites; write three numbers on each line");
    return std::move(reader.sites);
}

Result<std::vector<DVec3>> load_sites(const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    SUNDER_TRY(bytes);
    Result<std::vector<DVec3>> sites = parse_sites(as_text(*bytes));
    if (!sites) return within(path, sites.error());
    return sites;
}

}  // namespace sunder

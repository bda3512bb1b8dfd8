#include "io/site_columns.h"

#include "core/errors.h"
#include "io/text_lines.h"

namespace sunder {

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

std::optional<SiteColumns> read_heading(std::string_view line) {
    const std::size_t mark = line.find_first_of(",;\t");
    SiteColumns columns{mark == std::string_view::npos ? ' ' : line[mark]};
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

Result<std::string> pick_cells(std::string_view line, const SiteColumns& columns) {
    const std::vector<std::string> cells = split_cells(line, columns.separator);
    const auto is_blank = [](const std::string& cell) { return trimmed(cell).empty(); };
    if (std::ranges::all_of(cells, is_blank)) return std::string();
    const bool has_more =
        cells.size() > columns.count && !std::all_of(cells.begin() + columns.count, cells.end(), is_blank);
    if (has_more || cells.size() <= std::ranges::max(columns.of_axis)) {
        return fail(ErrorCode::bad_data, "it has ", cells.size(), " cells, but the heading has ", columns.count);
    }
    for (const std::string& cell : cells) {
        const std::string word = lower_case(trimmed(cell));
        if (word == "total" || word == "sum" || word == "mean" || word == "average") {
            return fail(ErrorCode::bad_data, "a row of ", quoted_text(cell), " is not a site; remove it");
        }
    }
    std::string picked;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::string& cell = cells[columns.of_axis[axis]];
        if (is_blank(cell)) return fail(ErrorCode::bad_data, "it has no ", "xyz"[axis]);
        picked += cell + ';';
    }
    return picked;
}

}  // namespace sunder

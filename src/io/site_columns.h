// Sites in a table with a heading, as spreadsheets and scripts write them.
#pragma once

#include "sunder/core/result.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// What a heading says.
struct SiteColumns {
    char separator = ' ';
    std::size_t count = 0;
    std::array<std::size_t, 3> of_axis{};
    std::string unit;  ///< Any that is not the metre.

    bool are_plain() const { return count == 3 && std::ranges::is_sorted(of_axis); }
};

/// Quotes keep a cell together. A space as the separator stands for any run of blanks.
std::vector<std::string> split_cells(std::string_view line, char separator);

/// A heading has a column for each axis: "x", or else the only one such as "pos_x". A unit may follow in brackets.
std::optional<SiteColumns> read_heading(std::string_view line);

/// The line's x, y and z, with semicolons between them.
Result<std::string> pick_cells(std::string_view line, const SiteColumns& columns);

}  // namespace sunder

#include "core/errors.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <vector>

namespace sunder {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// Levenshtein's distance, blind to case. Two letters that have changed places count as one slip.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j - 1] + (same(i, j) ? 0 : 1), above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string number_text(double value) {
    std::array<char, 32> digits{};
#ifdef __EMSCRIPTEN__
    // The tables of to_chars() would be a fifth of a page's download, and here no locale has another decimal point.
    (void)std::snprintf(digits.data(), digits.size(), "%g", value);
    return digits.data();
#else
    const auto end = std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, 6);
    return {digits.data(), end.ptr};
#endif
}

Error within(std::string_view place, Error error) {
    error.message = text(place, ": ", error.message);
    return error;
}

Status require_positive(std::string_view what, double value) {
    if (value > 0 && std::isfinite(value)) return {};
    return invalid(what, " must be a finite number above zero, not ", value);
}

Status require_not_negative(std::string_view what, double value) {
    if (value >= 0 && std::isfinite(value)) return {};
    return invalid(what, " must be a finite number, zero or above, not ", value);
}

Status require_between(std::string_view what, double value, double low, double high) {
    // The float that is nearest to a bound such as 0.001 may lie just outside it.
    const auto is_at = [&](double bound) { return std::abs(bound) < 1e6 && value == static_cast<float>(bound); };
    if ((value >= low && value <= high) || is_at(low) || is_at(high)) return {};
    return invalid(what, " must be from ", low, " to ", high, ", not ", value);
}

Error unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
    constexpr std::size_t longest_compared = 80;
    constexpr std::size_t most_suggested = 3;
    name = name.substr(0, longest_compared);

    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    ranked.reserve(known.size());
    for (std::size_t i = 0; i < known.size(); ++i) {
        ranked.emplace_back(edit_distance(name, std::string_view(known[i]).substr(0, longest_compared)), i);
    }
    std::ranges::sort(ranked);
    // A near miss needs no rivals beside it.
    std::erase_if(ranked, [best = ranked.empty() ? 0 : ranked[0].first](auto entry) { return entry.first > 2 * best; });
    ranked.resize(std::min(ranked.size(), most_suggested));

    std::string message =
        text("unknown ", kind, " \"", name, "\"; ", ranked.empty() ? "there are none" : "did you mean ");
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        const bool last = i + 1 == ranked.size();
        message += text(i == 0 ? "" : last ? " or " : ", ", '"', known[ranked[i].second], last ? "\"?" : "\"");
    }
    return {ErrorCode::not_found, message};
}

}  // namespace sunder

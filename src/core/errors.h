// Wording errors, and passing them up.
#pragma once

#include "sunder/core/result.h"

#include <span>
#include <string>
#include <string_view>
#include <type_traits>

/// Returns the error of a Status or Result, if it has one.
#define SUNDER_TRY(expression)                            \
    do {                                                  \
        if (const auto& tried_ = (expression); !tried_) { \
            return tried_.error();                        \
        }                                                 \
    } while (false)

namespace sunder {

/// Six significant digits, whatever the locale.
std::string number_text(double value);

/// Joins strings and numbers.
template <class... Parts>
std::string text(const Parts&... parts) {
    std::string joined;
    const auto append = [&]<class T>(const T& part) {
        if constexpr (std::is_floating_point_v<T>) {
            joined += number_text(part);
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, char>) {
            joined += std::to_string(part);
        } else {
            joined += part;
        }
    };
    (append(parts), ...);
    return joined;
}

template <class... Parts>
Error fail(ErrorCode code, const Parts&... parts) {
    return {code, text(parts...)};
}

template <class... Parts>
Error invalid(const Parts&... parts) {
    return fail(ErrorCode::invalid_argument, parts...);
}

/// The same error, with "`place`: " before its message.
Error within(std::string_view place, Error error);

/// Each refuses NaN and infinity too. `what` is as the user knows it: "a cable's length".
Status require_positive(std::string_view what, double value);
Status require_not_negative(std::string_view what, double value);
Status require_between(std::string_view what, double value, double low, double high);

/// `unknown bone "hed"; did you mean "head" or "neck"?`, with the known names that are nearest in spelling.
Error unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

}  // namespace sunder

#pragma once

namespace sunder {

/// Gives lists of what moves room for a small break, so that they do not grow step after step as it spreads.
template <class... Lists>
void reserve_initial_capacity(Lists&... lists) {
    (lists.reserve(256), ...);
}

}  // namespace sunder

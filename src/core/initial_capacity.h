#pragma once

namespace sunder {

/// Gives lists of what moves room for a small break, so that they do not grow step after step as it spreads.
template <class... Lists>
void reserve_initial_capacity(Lists&... lists) {
    (lists.reserve(256), ...);
}

/// For a list whose length wavers, which assign() alone would allocate anew for each greater one.
template <class List, class Values>
void assign_with_headroom(List& list, const Values& values) {
    if (values.size() > list.capacity()) list.reserve(2 * values.size() + 16);
    list.assign(values.begin(), values.end());
}

}  // namespace sunder

#pragma once

#include <cstddef>

namespace sunder {

/// Asks for memory that will soon be read. Asking for much at once lets the waits overlap.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __GNUC__
    constexpr std::size_t cache_line = 64;
    const auto* first = static_cast<const char*>(start);
    for (std::size_t at = 0; at < bytes; at += cache_line) __builtin_prefetch(first + at);
    if (bytes > 1) __builtin_prefetch(first + bytes - 1);
#endif
}

template <class... Lists>
void prefetch_lists(const Lists&... lists) {
    (prefetch(lists.data(), lists.size() * sizeof(typename Lists::value_type)), ...);
}

}  // namespace sunder

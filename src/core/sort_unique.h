#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace sunder {

template <class T, class Memory>
void sort_unique(std::vector<T, Memory>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

/// The same, but in linear time if they are many for their range.
inline void sort_unique_indices(std::vector<std::uint32_t>& indices) {
    const std::size_t words = indices.empty() ? 0 : std::ranges::max(indices) / 64 + 1;
    if (indices.size() < 256 || words > indices.size()) return sort_unique(indices);
    std::vector<std::uint64_t> bits(words);
    for (const std::uint32_t index : indices) bits[index / 64] |= std::uint64_t{1} << (index % 64);
    indices.clear();
    for (std::uint32_t word = 0; word < words; ++word) {
        for (std::uint64_t left = bits[word]; left != 0; left &= left - 1)
            indices.push_back(64 * word + static_cast<std::uint32_t>(std::countr_zero(left)));
    }
}

}  // namespace sunder

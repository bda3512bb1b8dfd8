#pragma once

#include <algorithm>
#include <vector>

namespace sunder {

template <class T, class Memory>
void sort_unique(std::vector<T, Memory>& values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace sunder

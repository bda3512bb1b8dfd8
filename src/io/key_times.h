#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace sunder {

/// `times`, with enough between each two that straight lines through them follow a curve.
inline std::vector<float> subdivided_times(std::span<const float> times) {
    constexpr float keys_a_second = 60;
    constexpr float fewest_between = 4;
    constexpr float most_in_all = 20'000;
    const float most = std::max(most_in_all / static_cast<float>(times.size() + 1), 1.0F);
    std::vector<float> finer;
    for (std::size_t i = 0; i + 1 < times.size(); ++i) {
        const float gap = times[i + 1] - times[i];
        const int count =
            gap > 0 ? static_cast<int>(std::min(std::max(std::ceil(gap * keys_a_second), fewest_between), most)) : 1;
        for (int k = 0; k < count; ++k) {
            finer.push_back(std::min(times[i] + gap * static_cast<float>(k) / static_cast<float>(count), times[i + 1]));
        }
    }
    if (!times.empty()) finer.push_back(times.back());
    return finer;
}

}  // namespace sunder

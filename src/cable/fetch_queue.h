#pragma once

#include "core/prefetch.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace sunder {

/// Memory to be fetched a little at a time, in between sums. Asking for all of it at once would stall them.
class FetchQueue {
public:
    /// What there is no room for is left out.
    template <class T>
    void add(std::span<T> items) {
        if (count_ < runs_.size()) runs_[count_++] = std::as_bytes(items);
    }

    void fetch() {
        constexpr std::size_t portion = 256;
        if (next_ == count_) return;
        std::span<const std::byte>& run = runs_[next_];
        prefetch(run.data(), std::min(run.size(), portion));
        if (run.size() > portion) {
            run = run.subspan(portion);
        } else {
            ++next_;
        }
    }

    void clear() { count_ = next_ = 0; }

private:
    std::array<std::span<const std::byte>, 64> runs_;
    std::size_t count_ = 0;
    std::size_t next_ = 0;
};

}  // namespace sunder

#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

namespace sunder::stress {

/// Work that may still be done, in units of one link in a smoothing sweep. Long loops run in chunks and stop between
/// two when it is used up. Chunks never depend on the budget, so neither do results.
class Budget {
public:
    explicit Budget(std::uint64_t allowed = std::numeric_limits<std::uint64_t>::max()) : allowed_(allowed) {}

    std::uint64_t spent() const { return spent_; }
    bool used_up() const { return spent_ >= allowed_; }
    void charge(std::uint64_t cost) { spent_ += cost + 1; }

    /// Goes on from `cursor` with `work(begin, end)`, which returns its cost. True once `count` is reached, and
    /// `cursor` is then zero, ready for the next loop.
    template <class Work>
    bool run(std::uint32_t& cursor, std::size_t count, Work work, std::uint32_t chunk = 256) {
        while (cursor < count) {
            if (used_up()) return false;
            const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(count, cursor + chunk));
            charge(work(cursor, end));
            cursor = end;
        }
        cursor = 0;
        return true;
    }

    /// The same, with `work(index)`.
    template <class Work>
    bool run_each(std::uint32_t& cursor, std::size_t count, Work work, std::uint32_t chunk = 64) {
        const auto each = [&](std::uint32_t begin, std::uint32_t end) {
            std::uint64_t cost = 0;
            for (std::uint32_t index = begin; index < end; ++index) cost += work(index);
            return cost;
        };
        return run(cursor, count, each, chunk);
    }

    /// Goes on adding `value` to a list until it has `size` entries. True once it has. New memory is slow to touch.
    template <class T>
    bool grow(std::vector<T>& list, std::size_t size, const T& value = {}) {
        constexpr std::size_t chunk = 2048;
        constexpr std::size_t bytes_per_unit = 8;
        list.reserve(size);
        while (list.size() < size) {
            if (used_up()) return false;
            const std::size_t added = std::min(chunk, size - list.size());
            list.insert(list.end(), added, value);
            charge(added * sizeof(T) / bytes_per_unit);
        }
        return true;
    }

private:
    std::uint64_t allowed_;
    std::uint64_t spent_ = 0;
};

}  // namespace sunder::stress

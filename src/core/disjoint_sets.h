#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace sunder {

/// Union-find. A set is named by its lowest member, so names do not depend on the order of joins.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }

    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    /// False if they were joined already.
    bool join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[a < b ? b : a] = a < b ? a : b;
        return a != b;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace sunder

#pragma once

#include <algorithm>
#include <array>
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

    /// Joins the three corners of a triangle, faster than two joins do.
    void join(const std::array<std::uint32_t, 3>& members) {
        // Two steps up nearly always reach the root, so the loop of find() is seldom entered, and well predicted.
        const auto root_of = [&](std::uint32_t member) { return find(parents_[parents_[member]]); };
        const std::array roots{root_of(members[0]), root_of(members[1]), root_of(members[2])};
        const std::uint32_t lowest = std::min(std::min(roots[0], roots[1]), roots[2]);
        parents_[roots[0]] = parents_[roots[1]] = parents_[roots[2]] = lowest;
    }

    bool is_one_set() const {
        for (std::uint32_t member = 1; member < parents_.size(); ++member) {
            if (parents_[member] == member) return false;
        }
        return true;
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace sunder

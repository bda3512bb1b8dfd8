#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// The ids of one list of a feed. An index is not given out again until its reader has been told that it is free.
template <class IdType>
class IdPool {
public:
    IdType take() {
        if (free_.empty()) return {count_++, 1};
        const IdType last = free_.back();
        free_.pop_back();
        return {last.index, last.generation + 1};
    }

    void give_back(IdType id) { removed_.push_back(id); }
    /// Those that were given back since begin_read().
    std::span<const IdType> removed() const { return removed_; }

    void begin_read() {
        free_.insert(free_.end(), removed_.begin(), removed_.end());
        removed_.clear();
    }

private:
    std::uint32_t count_ = 0;
    std::vector<IdType> free_;
    std::vector<IdType> removed_;
};

}  // namespace sunder

#pragma once

#include "core/block_allocator.h"

#include <cstdint>
#include <span>

namespace sunder {

/// The slots of a table that have changed, each once, with flags that say how. It never outgrows the table, however
/// long it goes unread.
class DirtySet {
public:
    /// `flags` must not be zero.
    void mark(std::uint32_t slot, std::uint8_t flags) {
        if (slot >= flags_.size()) flags_.resize(slot + 1);
        if (flags_[slot] == 0) slots_.push_back(slot);
        flags_[slot] |= flags;
    }

    /// In the order in which they were first marked.
    std::span<const std::uint32_t> slots() const { return slots_; }
    std::uint8_t flags_of(std::uint32_t slot) const { return flags_[slot]; }

    void clear() {
        for (const std::uint32_t slot : slots_) flags_[slot] = 0;
        slots_.clear();
    }

private:
    Vector<std::uint8_t> flags_;
    Vector<std::uint32_t> slots_;
};

}  // namespace sunder

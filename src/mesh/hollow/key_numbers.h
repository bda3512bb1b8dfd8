#pragma once

#include "core/random.h"
#include "sunder/core/id.h"

#include <cstdint>
#include <utility>
#include <vector>

namespace sunder {

/// Numbers keys from zero, in the order in which they are first met. It is several times as fast as a standard map.
class KeyNumbers {
public:
    std::uint32_t of(std::uint64_t key) {
        if (2 * std::size_t{count_} >= slots_.size()) {
            for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
                if (old.number != no_index) slot_for(old.key) = old;
            }
        }
        Slot& slot = slot_for(key);
        if (slot.number == no_index) slot = {key, count_++};
        return slot.number;
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t number = no_index;
    };

    Slot& slot_for(std::uint64_t key) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t at = scramble(key) & mask;
        while (slots_[at].number != no_index && slots_[at].key != key) at = (at + 1) & mask;
        return slots_[at];
    }

    std::vector<Slot> slots_ = std::vector<Slot>(1024);
    std::uint32_t count_ = 0;
};

}  // namespace sunder

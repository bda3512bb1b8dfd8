// The numbers by which a game names its objects.
#pragma once

#include "core/archive.h"

#include <map>

namespace sunder {

/// An object is a packed id: its generation is above the 32 bits of its slot. One that is gone may still be here, until
/// its slot or its key is used again.
class Keys {
public:
    struct Entry {
        std::uint64_t object = 0;
        std::uint64_t key = 0;
        std::uint64_t place = 0;  ///< A hash of where an object with no key was added.
    };

    void enter(const Entry& entry);
    /// All zero for an object that was never entered.
    Entry of(std::uint64_t object) const;
    /// Zero if no object has had the key.
    std::uint64_t find(std::uint64_t key) const;
    /// Whether this object, or a later one in its slot, has been entered.
    bool has_seen(std::uint64_t object) const;

    friend void transfer(Archive& archive, Keys& keys);

private:
    std::map<std::uint32_t, Entry> by_slot_;
    std::map<std::uint64_t, std::uint64_t> by_key_;
};

}  // namespace sunder

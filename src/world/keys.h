// The numbers by which a game names its objects.
#pragma once

#include "core/archive.h"
#include "sunder/world/ids.h"

#include <map>

namespace sunder {

void transfer(Archive& archive, ObjectId& object);
void transfer(Archive& archive, Attachment& attachment);

inline bool can_break(ObjectKind kind) {
    using enum ObjectKind;
    return kind == destructible || kind == pane || kind == cable || kind == link;
}

/// It may still hold an object that is gone, until its slot or its key is used again.
class Keys {
public:
    struct Entry {
        ObjectId object;
        std::uint64_t key = 0;
        std::uint64_t place = 0;  ///< A hash of where an object with no key was added, if it can break.
    };

    void enter(const Entry& entry);
    /// All zero for an object that was never entered.
    Entry of(ObjectId object) const;
    ObjectId find(std::uint64_t key) const;
    /// Whether this object, or a later one in its slot, has been entered.
    bool has_seen(ObjectId object) const;

    friend void transfer(Archive& archive, Keys& keys);

private:
    std::map<std::pair<ObjectKind, std::uint32_t>, Entry> by_slot_;
    std::map<std::uint64_t, ObjectId> by_key_;
};

}  // namespace sunder

// The numbers by which a game names its objects.
#pragma once

#include "core/archive.h"
#include "sunder/world/ids.h"

#include <map>

namespace sunder {

void transfer(Archive& archive, ObjectId& object);
void transfer(Archive& archive, Attachment& attachment);

/// It may still hold an object that is gone, until its slot or its key is used again.
class Keys {
public:
    struct Entry {
        ObjectId object;
        std::uint64_t key = 0;
        std::uint64_t place = 0;  ///< A hash of where an object with no key was added.
    };

    void enter(const Entry& entry);
    /// All zero for an object that was never entered.
    Entry of(ObjectId object) const;
    ObjectId find(std::uint64_t key) const;
    /// Whether this object, or a later one in its slot, has been entered.
    bool has_seen(ObjectId object) const;

    /// Calls `visit(entry)` in order of kinds, then slots.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto& [slot, entry] : by_slot_) visit(entry);
    }

    friend void transfer(Archive& archive, Keys& keys);

private:
    std::map<std::pair<ObjectKind, std::uint32_t>, Entry> by_slot_;
    std::map<std::uint64_t, ObjectId> by_key_;
};

}  // namespace sunder

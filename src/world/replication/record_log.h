// Every break that a world has decided or applied, in order.
#pragma once

#include "world/part.h"

#include <vector>

namespace sunder {

struct Record {
    std::uint64_t number = 0;
    ObjectId object;  ///< None, in a record that only fills the place of one that was forgotten.
    std::uint32_t fingerprint = 0;
    std::vector<std::byte> decision;
};

void transfer(Archive& archive, Record& record);

inline std::uint32_t short_fingerprint(std::uint64_t fingerprint) {
    return static_cast<std::uint32_t>(fingerprint ^ fingerprint >> 32);
}

struct RecordLog {
    std::uint64_t count = 0;
    std::vector<Record> kept;       ///< In order. Those of removed objects are missing.
    std::vector<Record> waiting;    ///< In order: those that came early.
    std::vector<ObjectId> removed;  ///< In order: the latest in each slot.

    /// Its number must be `count` or above.
    void append(Record record);
    /// Drops the records of an object that the game has removed, so that the log grows no more than the world.
    void forget(ObjectId object);
    bool was_removed(ObjectId object) const;
};

void transfer(Archive& archive, RecordLog& log);

}  // namespace sunder

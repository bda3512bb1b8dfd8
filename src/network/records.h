// Records, and the saves that are made of them.
#pragma once

#include "network/poses.h"

#include <memory>

namespace sunder {

using SharedBytes = std::shared_ptr<const std::vector<std::byte>>;

/// One step in the damage of one object. An authority numbers all its records in one run, and an object's version is
/// one more than the number of its latest: zero before it has had any.
struct Record {
    ObjectName name;  ///< None, in a record that only fills the place of one that is no longer needed.
    std::uint64_t version = 0;
    /// A change is a small cause, for the object as it was at this version. With none the record is a state: all of the
    /// object's damage, as outcomes, in place of whatever it had.
    std::optional<std::uint64_t> after;
    std::uint32_t fingerprint = 0;    ///< Of what it is for.
    std::vector<std::byte> contents;  ///< Only the object's kind can read them. An empty state is a whole object.

    // Of a state.
    SharedBytes asset;  ///< A copy, or null.
    DVec3 origin{0};
    std::vector<LumpPose> poses;
};

/// Writes or reads records. An asset that several have is stored once.
class RecordCoder {
public:
    explicit RecordCoder(Archive& archive) : archive_(archive) {}
    void transfer(Record& record);
    void transfer(std::vector<Record>& records);

private:
    Archive& archive_;
    std::vector<SharedBytes> assets_{nullptr};
};

Packet pack_record(Record record);
Result<Record> unpack_record(std::span<const std::byte> packet);

/// The damage of some objects.
struct DamageState {
    std::uint64_t step = 0;
    std::uint64_t count = 0;  ///< Of the records that it takes in.
    std::uint64_t seeds_drawn = 0;
    std::vector<Record> records;
};

inline constexpr Format damage_state_format{"damage state", {'S', 'D', 'M', 'G'}, 2};

Packet seal_damage(const Format& format, DamageState state);
/// From what Archive::open() gave.
Result<DamageState> read_damage(Archive& archive);

}  // namespace sunder

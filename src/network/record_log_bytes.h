// What a record log takes and gives, as bytes.
#pragma once

#include "network/record_log.h"

namespace sunder {

Status receive_record(RecordLog& record_log, std::span<const std::byte> packet);
Status receive_poses(RecordLog& record_log, std::span<const std::byte> packet);

/// Another object that comes and goes with one, and is saved with it.
struct ObjectPart {
    ObjectName name;
    std::uint64_t shape = 0;  ///< Tells it from the other parts, whatever its name.
};

/// For an object that is there.
Packet save_object_damage(RecordLog& record_log, const ObjectName& name, std::span<const ObjectPart> parts,
                          bool lasting);
/// The bytes must be those of the same key. One with no key has another name each time that it is added.
Status load_object_damage(RecordLog& record_log, const ObjectName& name, std::span<const ObjectPart> parts,
                          std::span<const std::byte> bytes);

}  // namespace sunder

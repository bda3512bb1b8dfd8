// What a record log takes and gives, as bytes.
#pragma once

#include "network/record_log.h"

namespace sunder {

Status receive_record(RecordLog& record_log, std::span<const std::byte> packet);
Status receive_poses(RecordLog& record_log, std::span<const std::byte> packet);

/// For an object that is there.
Packet save_object_damage(RecordLog& record_log, const ObjectName& name, bool lasting);
/// The bytes must be those of the same key. One with no key has another name each time that it is added.
Status load_object_damage(RecordLog& record_log, const ObjectName& name, std::span<const std::byte> bytes);

}  // namespace sunder

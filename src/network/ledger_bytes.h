// What a ledger takes and gives, as bytes.
#pragma once

#include "network/ledger.h"

namespace sunder {

Status receive_record(Ledger& ledger, std::span<const std::byte> packet);
Status receive_poses(Ledger& ledger, std::span<const std::byte> packet);

/// For an object that is there.
Packet save_object_damage(Ledger& ledger, const ObjectName& name, bool lasting);
/// The bytes must be those of the same key. One with no key has another name each time that it is added.
Status load_object_damage(Ledger& ledger, const ObjectName& name, std::span<const std::byte> bytes);

}  // namespace sunder

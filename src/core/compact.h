// Lists and vectors in few bytes.
#pragma once

#include "core/archive.h"

namespace sunder {

/// Stores the gaps between ascending numbers, which mostly fit a byte. Each must be below `end`.
void transfer_ascending(Archive& archive, std::vector<std::uint32_t>& numbers, std::uint32_t end = no_index);

/// An index that is small, or no_index.
void transfer_index(Archive& archive, std::uint32_t& index);

/// In whole units, up to `most` on each axis. Up to 63 units take a byte, and up to 8,191 two.
void transfer_rounded(Archive& archive, Vec3& vector, float unit, float most);

}  // namespace sunder

// An asset as bytes, so that a game need not import, repair or fracture anything while it loads.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/core/result.h"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// What cook() writes. load_cooked() reads this version and every earlier one.
inline constexpr std::uint32_t cooked_version = 2;

/// All of AssetData. The same asset gives the same bytes. It refuses an asset that load_cooked() would refuse.
Result<std::vector<std::byte>> cook(const Asset& asset);

/// Gives an asset with the fingerprint of the one that was cooked, which breaks and moves to the same bits. The bytes
/// need no alignment, and are not kept. An image that came from a PNG or JPEG file has that file and no pixels.
///
/// Every count, index and number is checked. The error is ErrorCode::newer_version or ErrorCode::bad_data.
Result<AssetPtr> load_cooked(std::span<const std::byte> bytes);

}  // namespace sunder

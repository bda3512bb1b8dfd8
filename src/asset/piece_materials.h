#pragma once

#include "sunder/asset/asset.h"

#include <cstdint>
#include <vector>

namespace sunder {

/// For each piece: zero for the default material, or one more than the number of the rule that decides it.
std::vector<std::uint32_t> choose_materials(const Fragments& fragments, std::span<const MaterialRule> rules);

}  // namespace sunder

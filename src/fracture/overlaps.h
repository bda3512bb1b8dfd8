#pragma once

#include "fracture/kit.h"

namespace sunder {

/// For each part, the share of its volume that no smaller part fills too. It is found from samples.
std::vector<double> own_shares(std::span<const KitPart> parts, Executor* executor);

}  // namespace sunder

// Limits on the loose lumps and shards of a world. What is done to keep them is told by `frozen` and `removed` events.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/physics/body.h"

#include <cstdint>
#include <optional>

namespace sunder {

class DebrisSystem;

/// By default only dust is removed. The least important lump is the smallest for its distance from `focus`.
struct DebrisBudget {
    /// Over this, slow lumps are frozen and, if that is not enough, fast ones fade.
    std::uint32_t max_awake = no_index;
    /// Over this, lumps fade.
    std::uint32_t max_total = no_index;
    /// With more than this awake, new shards and cosmetic lumps pass through each other, contacts free whole
    /// clusters in place of single pieces, and thrown chips become dust. It also bounds the work of a blast.
    std::uint32_t crowd = 400;
    float fade_seconds = 0.5F;  ///< A fading lump shrinks, touches nothing, and no longer counts.
    std::optional<Vec3> focus;  ///< The player or the camera.
};

struct DebrisCounts {
    std::uint32_t total = 0;
    std::uint32_t awake = 0;
    std::uint32_t frozen = 0;  ///< Asleep in a heap, and not woken by what only stirs on it. It takes time to count.
    std::uint32_t fading = 0;
};

class Debris {
public:
    explicit Debris(DebrisSystem& system) : system_(system) {}

    const DebrisBudget& budget() const;
    Status set_budget(const DebrisBudget& budget);
    DebrisCounts counts() const;
    /// The scale to draw a body at, about its centre of mass: one unless it is fading.
    float scale_of(BodyId body) const;

private:
    DebrisSystem& system_;
};

}  // namespace sunder

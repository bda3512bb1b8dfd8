// How a hit that throws very many lumps is kept cheap: they fly without contacts, and the least get no bodies.
#pragma once

#include "world/destructibles/destructible.h"

#include <optional>
#include <span>

namespace sunder {

bool is_thrown(const Mover& mover);

/// Whether the movers of one body are a burst, in which those that are thrown fly: see physics/flights.h. A body that
/// breaks as it lands is none, as its lumps are about to be driven into each other.
bool is_burst(const WorldCore& core, std::span<const Push> pushes, bool standing, std::span<const Mover> movers);

/// Picks the chips of one object that become dust because there is a crowd.
class ChipPicker {
public:
    /// `stirred` bodies are about to join the debris that is awake.
    ChipPicker(const WorldCore& core, const Destructible& object, std::size_t stirred);

    /// One that it takes counts against what the object may lose.
    bool take(const Mover& mover);

private:
    float volume_to_spare() const;

    const Destructible& object_;
    float largest_ = 0;  ///< A volume.
    bool crowded_ = false;
    std::optional<float> spare_;
};

}  // namespace sunder

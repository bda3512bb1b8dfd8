// What volumes do to the bodies in them.
#pragma once

#include "physics/overlaps.h"

namespace sunder {

class Volumes {
public:
    Volumes(const JoltSystem& system, const BodyTable& bodies) : system_(system), bodies_(bodies) {}

    /// Just before Jolt's update.
    void apply(std::span<const OverlapPair> overlaps, float seconds);

private:
    /// A volume that may act on a body in this step.
    struct VolumeClaim {
        BodyId body;
        std::int64_t rank = 0;  ///< The lowest wins.
        BodyId volume;
        auto operator<=>(const VolumeClaim&) const = default;
    };

    const JoltSystem& system_;
    const BodyTable& bodies_;
    std::vector<VolumeClaim> claims_;  ///< Scratch.
};

}  // namespace sunder

// What a run of a scene did and what it cost: see docs/files.md.
#pragma once

#include "sunder/core/result.h"
#include "sunder/scene/player.h"

#include <cstdint>
#include <string>
#include <vector>

namespace sunder {

struct StepRecord {
    double step_ms = 0;     ///< All the work of the step, with the scene's events.
    double physics_ms = 0;  ///< The part of that inside Jolt's update.
    std::uint32_t bodies = 0;
    std::uint32_t awake = 0;
};

class Report {
public:
    /// Takes one step of the player, and records it.
    Status step(Player& player);

    const std::vector<StepRecord>& steps() const { return steps_; }

    /// Covers every pose at every step.
    std::uint64_t hash() const { return hash_; }
    std::string hash_text() const;  ///< Sixteen hexadecimal digits, as in json().

    std::string json() const;

private:
    std::vector<StepRecord> steps_;
    std::uint64_t hash_ = 0;
    std::string events_;  ///< As JSON, a line each.
};

}  // namespace sunder

// Which bodies touched in a step. Sleep and ballast are worked out from this, and it says who may be in the ground.
#pragma once

#include "sunder/physics/body.h"

#include <mutex>
#include <span>
#include <vector>

namespace sunder {

/// One side of a contact, for a dynamic body of ours.
struct Touch {
    BodyId body;
    BodyId other;
    float other_mass = infinity;  ///< With its ballast. Infinite unless it was dynamic in the update.
    float depth = 0;              ///< Metres. Below zero for a gap.
    float rise = 0;               ///< One if the other lies squarely on the body, and minus one if under it.
};

class Touches {
public:
    /// From any thread.
    void add(std::span<const Touch> touches) {
        const std::scoped_lock lock(mutex_);
        for (const Touch& touch : touches) all_.push_back(touch);
    }

    /// In no fixed order, so only take the greatest or the least of anything.
    std::span<const Touch> all() const { return all_; }
    void reserve(std::size_t count) { all_.reserve(count); }
    void clear() { all_.clear(); }

private:
    std::mutex mutex_;
    std::vector<Touch> all_;
};

}  // namespace sunder

#pragma once

#include "structure/stress/budget.h"
#include "structure/stress/network.h"

namespace sunder::stress {

/// Picks the bonds that give way under a solution, a little at a time.
class OverloadSearch {
public:
    void start();

    /// `motions` has an entry for each node. True when it is done.
    bool advance(const Network& network, const Conditions& conditions, std::span<const PreciseSix> motions,
                 Budget& budget, Executor* executor);

    float peak_usage() const { return peak_; }
    /// The worst first.
    std::span<const std::uint32_t> found() const { return found_; }

private:
    bool is_worse(std::uint32_t a, std::uint32_t b) const {
        return usages_[a] != usages_[b] ? usages_[a] > usages_[b] : a < b;
    }
    bool is_relieved(const Network& network, std::uint32_t bond) const;

    std::vector<float> usages_;
    std::vector<std::uint32_t> found_;
    float peak_ = 0;
    std::uint32_t cursor_ = 0;
    bool measured_ = false;
};

}  // namespace sunder::stress

#pragma once

#include <algorithm>
#include <cstdint>

namespace sunder {

/// Bounds work that a tangled mesh could make endless. It counts steps and not time, so every run stops alike.
/// A step is about one test of two triangles.
class WorkBudget {
public:
    explicit WorkBudget(std::uint64_t steps) : left_(steps) {}

    /// False once it has run out.
    bool spend(std::uint64_t steps) {
        left_ -= std::min(left_, steps);
        return remains();
    }

    bool remains() const { return left_ > 0; }

private:
    std::uint64_t left_;
};

}  // namespace sunder

// How a span moves within one step under small further forces: the equations of batch.h, for one span at a time.
#pragma once

#include "cable/state.h"

#include <span>
#include <vector>

namespace sunder {

class SpanResponse {
public:
    /// For where the span is now.
    void begin(const Cable& cable, const CableSpan& span, const CableStep& step);
    /// Holds it against a collider.
    void support(const CableTouch& touch);
    void factor();

    /// Turns a force on each node into the move of each. `Force` is a DVec3, or a DMat3 for three at once.
    template <class Force>
    void solve(std::vector<Force>& values) const {
        values[0] = own_[0] * values[0];
        for (std::size_t i = 1; i < values.size(); ++i)
            values[i] = own_[i] * (values[i] + ties_[i - 1] * values[i - 1]);
        for (std::size_t i = values.size() - 1; i-- > 0;) values[i] += own_[i] * (ties_[i] * values[i + 1]);
    }

    /// Makes those moves, with the velocities and the pulls on its pins that they give.
    void apply(CableSpan& span, std::span<const DVec3> moves);

private:
    /// One segment, in the equations that give all their lengths back.
    struct Link {
        double length = 0;
        DVec3 along{0};
        double pivot = 0;
        double pull = 0;
    };

    bool restore_lengths(CableSpan& span);

    std::vector<Link> links_;
    std::vector<DMat3> own_;   ///< Each node's stiffness, and then the inverse of what is left of it.
    std::vector<DMat3> ties_;  ///< Each segment's.
    double seconds_ = 0;
    double inertia_ = 0;  ///< Of a node.
};

}  // namespace sunder

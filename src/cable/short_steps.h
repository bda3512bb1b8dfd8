// A crossing is corrected by a linear model, which holds only while its cables move by less than a segment. So cables
// that are near each other take a step in several short ones, side by side.
#pragma once

#include "cable/state.h"

#include <span>
#include <vector>

namespace sunder {

class ShortSteps {
public:
    /// Marks the cables that take short steps as `hurried`, and gives the number of those steps. One is for none.
    std::uint32_t begin(CableSolver::Data& data, const CableStep& step);
    std::span<const CableId> cables() const { return cables_; }

    /// Puts their pins and colliders where they are once a share of the whole step is over.
    void aim(CableSolver::Data& data, double share, double seconds);
    /// After each short step. After the last, their pulls are the means of all.
    void add_pulls(CableSolver::Data& data, bool last);

private:
    struct Pin {
        Vec3 from{0};
        Vec3 to{0};
        DVec3 pull{0};
    };

    std::uint32_t count_ = 1;
    std::vector<CableId> cables_;
    std::vector<Pin> pins_;    ///< Two for each of their spans.
    std::vector<Pose> poses_;  ///< Of their colliders, at the end of the step.
};

}  // namespace sunder

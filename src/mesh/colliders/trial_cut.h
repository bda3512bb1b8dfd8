#pragma once

#include "mesh/colliders/clipped_solid.h"
#include "mesh/colliders/hull_builder.h"

namespace sunder {

struct FittedHull {
    Hull hull;
    double volume = 0;
    HullError gap;
};

FittedHull with_volume(Hull hull);

/// A cut of a solid whose two hulls are built a little at a time. Until they are finished, its volume and cost are
/// lower bounds. Keeps its memory from one solid to the next.
class TrialCut {
public:
    /// The solid must outlive its use here. Surface within `slack` of the plane lies along the cut.
    void start(const ClippedSolid& clipped, const ClipPlane& plane, float slack, double twice_full_area);

    /// The area along the cut, as a share of the full area.
    double share_along() const { return share_along_; }

    /// False if the plane misses the solid.
    bool start_hulls(const HullErrorMeter& solid, std::uint32_t max_points);
    void refine();
    bool is_finished() const { return is_finished_; }

    double volume() const { return hulls_[0].volume + hulls_[1].volume; }
    double cost() const;

    /// Below and above the plane, once it is finished.
    std::array<FittedHull, 2>& hulls() { return hulls_; }
    std::array<ClippedSolid, 2> solids() const { return splitter_.finish(); }

private:
    Splitter splitter_;
    std::array<HullBuilder, 2> builders_;
    std::array<FittedHull, 2> hulls_;
    double share_along_ = 0;
    bool is_finished_ = false;
};

}  // namespace sunder

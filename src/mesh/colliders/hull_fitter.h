#pragma once

#include "mesh/colliders/trial_cut.h"
#include "sunder/mesh/colliders.h"

namespace sunder {

/// Covers a solid with hulls, and keeps its memory from one solid to the next.
class HullFitter {
public:
    explicit HullFitter(const ColliderDef& def);
    ~HullFitter();

    /// The mesh must be valid and have triangles. Hulls that hold no more than `enough_volume` together are
    /// taken as they are, unless the first one bridged a very deep gap. Giving it also makes the search hasty.
    std::vector<Hull> fit(const Mesh& mesh, double enough_volume = 0);

private:
    struct Candidate {
        ClippedSolid clipped;
        FittedHull fit;
    };

    FittedHull wrap(std::span<const Vec3> points);
    std::vector<ClipPlane> planes_through(const FittedHull& fit) const;
    TrialCut* best_cut(const Candidate& candidate, double excess);
    std::vector<FittedHull> split_until_fitting(Candidate whole, double excess);
    void merge(std::vector<FittedHull>& fits);

    ColliderDef def_;
    float size_ = 0;      ///< Of the mesh in hand.
    bool hasty_ = false;  ///< Takes the first good cut, and joins hulls only to meet the budget.
    HullBuilder builder_;
    std::array<TrialCut, 4> cuts_;
    HullErrorMeter meter_;
};

}  // namespace sunder

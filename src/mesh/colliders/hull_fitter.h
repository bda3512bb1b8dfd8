#pragma once

#include "mesh/colliders/clipped_solid.h"
#include "mesh/colliders/hull_builder.h"
#include "sunder/mesh/colliders.h"

namespace sunder {

/// Covers a solid with hulls, and keeps its memory from one solid to the next.
class HullFitter {
public:
    explicit HullFitter(const ColliderDef& def) : def_(def) {}

    /// The mesh must be valid and have triangles. Hulls that hold no more than `enough_volume` together are
    /// taken as they are, unless the first one bridged a very deep gap. Giving it also makes the search hasty.
    std::vector<Hull> fit(const Mesh& mesh, double enough_volume = 0);

private:
    struct Fit {
        Hull hull;
        double volume = 0;
        HullError gap;
    };

    struct Candidate {
        ClippedSolid clipped;
        Fit fit;
    };

    Fit wrap(std::span<const Vec3> points);
    std::vector<ClipPlane> planes_through(const Fit& fit) const;
    std::optional<std::array<Candidate, 2>> best_split(const Candidate& candidate, double excess);
    std::vector<Fit> split_until_fitting(Candidate whole, double excess);
    void merge(std::vector<Fit>& fits);

    ColliderDef def_;
    float size_ = 0;      ///< Of the mesh in hand.
    bool hasty_ = false;  ///< Takes the first good cut, and joins hulls only to meet the budget.
    HullBuilder builder_;
    HullErrorMeter meter_;
};

}  // namespace sunder

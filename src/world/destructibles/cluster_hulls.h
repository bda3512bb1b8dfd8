// One convex hull for each cluster of an asset, by which a great collapse collides. Each is made when it is first
// needed.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/physics/setup.h"

#include <span>
#include <vector>

namespace sunder {

class ClusterHulls {
public:
    /// The asset must outlive it. That of a great building gets its hulls now, or its fall would wait for them all.
    ClusterHulls(const Asset& asset, Executor* executor);

    /// The finest grain, as in Blow, at which the whole asset is few enough lumps to simulate. At least one.
    std::uint8_t rubble_grain() const { return rubble_grain_; }
    /// The same for a great building, and zero for any other.
    std::uint8_t prepared_grain() const;

    /// Adds the hull of each cluster that lies wholly among the pieces `bare` and is not mostly air, and gives the
    /// pieces that none holds. Each hull names a piece in its middle.
    std::vector<std::uint32_t> cover(std::vector<std::uint32_t> bare, std::vector<SetupShape>& shapes);

private:
    struct Cluster {
        std::vector<std::uint32_t> pieces;
        bool tried = false;
        SetupShape hull;        ///< Null if it would be mostly air.
        std::uint32_t met = 0;  ///< Scratch.
    };

    void make_hull(Cluster& cluster) const;

    const Asset& asset_;
    std::uint8_t rubble_grain_ = 1;
    std::vector<std::vector<Cluster>> levels_;  ///< Up to that grain. Each is empty until it is needed.
};

/// The hull round some points that are measured from `origin`. Null if it has over `most_volume`.
SetupShape hull_round(std::span<const Vec3> points, const Vec3& origin, float most_volume);

}  // namespace sunder

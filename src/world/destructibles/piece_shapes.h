// The cooked hulls of pieces, and the setups that are put together from them.
#pragma once

#include "asset/wreck_cache.h"
#include "world/destructibles/cluster_hulls.h"

#include <memory>
#include <span>
#include <vector>

namespace sunder {

/// The hulls of a run of pieces.
class PieceShapes {
public:
    /// Cooks the next piece. See cook_shared().
    Status add(const std::shared_ptr<const Piece>& piece, bool seldom_touched = false);
    void add_none() { starts_.push_back(starts_.back()); }
    std::uint32_t count() const { return static_cast<std::uint32_t>(starts_.size() - 1); }
    std::span<const CookedShape> of(std::uint32_t index) const {
        return std::span(shapes_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    }

private:
    std::vector<CookedShape> shapes_;
    std::vector<std::uint32_t> starts_{0};
};

/// What all the objects of one asset share.
class AssetShapes : public WreckCache {
public:
    AssetShapes(const AssetPtr& asset, Executor* executor) : WreckCache(asset), clusters_(*asset, executor) {}
    /// The calls below need this, which works only once. It is put off until the first wreck's stress has been solved,
    /// so that the two do not need their memory at the same time.
    Status cook(const Wreck& undamaged);

    const BodySetup& whole() const { return whole_; }
    const LumpMass& mass() const { return mass_; }
    ClusterHulls& clusters() { return clusters_; }

    /// `subpieces` holds the hulls of the pieces that come after the asset's.
    std::span<const CookedShape> hulls_of(std::uint32_t piece, const PieceShapes& subpieces) const {
        return piece < shapes_.count() ? shapes_.of(piece) : subpieces.of(piece - shapes_.count());
    }
    /// With the hulls of `pieces` in that order.
    Result<BodySetup> setup_of(const Wreck& wreck, const PieceShapes& subpieces,
                               std::span<const std::uint32_t> pieces) const;

private:
    PieceShapes shapes_;
    ClusterHulls clusters_;
    BodySetup whole_;
    LumpMass mass_;
};

}  // namespace sunder

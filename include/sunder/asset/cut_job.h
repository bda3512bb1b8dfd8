// Cutting a piece of a live object off the main thread: see Wreck::cut_later() and Destructibles::cut_later().
#pragma once

#include "sunder/asset/wreck.h"
#include "sunder/fracture/jobs.h"

#include <memory>
#include <utility>

namespace sunder {

/// The subpieces that a cut will make, with their hulls, in the piece's own space. It is no part of the object's state:
/// the object may take damage, be saved or be removed while the job runs, and a job that is dropped changes nothing.
class CutJob : public FractureJob {
public:
    const PieceCut& cut() const { return cut_; }

private:
    friend class Wreck;

    CutJob(const FractureJob& job, const PieceCut& cut, AssetPtr asset, std::shared_ptr<const Piece> piece)
        : FractureJob(job), cut_(cut), asset_(std::move(asset)), piece_(std::move(piece)) {}

    PieceCut cut_;
    AssetPtr asset_;
    std::shared_ptr<const Piece> piece_;
};

}  // namespace sunder

// What all the wrecks of one asset share, with no physics.
#pragma once

#include "sunder/asset/wreck.h"

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace sunder {

class WreckCache {
public:
    explicit WreckCache(AssetPtr asset) : asset_(std::move(asset)) {}

    const AssetPtr& asset() const { return asset_; }
    /// An undamaged wreck of the asset. Those of equal defs share one search for anchors and one solve of the stress.
    /// It is ready for shocks at `grain`.
    Result<Wreck> new_wreck(const WreckDef& def, std::uint8_t grain);
    /// The copy of the asset that saves carry. It is made when it is first asked for.
    const std::shared_ptr<const std::vector<std::byte>>& embedded();

private:
    AssetPtr asset_;
    std::shared_ptr<const std::vector<std::byte>> embedded_;
    std::vector<std::pair<WreckDef, Wreck>> undamaged_;
};

}  // namespace sunder

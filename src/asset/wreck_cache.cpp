#include "asset/wreck_cache.h"

#include "asset/saved_asset.h"
#include "core/errors.h"

namespace sunder {
namespace {

constexpr std::size_t most_undamaged = 8;

bool same_wreck(const WreckDef& a, const WreckDef& b) {
    return a.anchors == b.anchors && a.foundations == b.foundations && a.stress == b.stress &&
           a.solidity == b.solidity && a.refracture == b.refracture &&
           a.refracture_by_contact == b.refracture_by_contact && a.settings == b.settings &&
           (!a.stress || a.stress_def.gravity == b.stress_def.gravity);
}

}  // namespace

const std::shared_ptr<const std::vector<std::byte>>& WreckCache::embedded() {
    if (!embedded_) embedded_ = std::make_shared<const std::vector<std::byte>>(embed(*asset_));
    return embedded_;
}

Result<Wreck> WreckCache::new_wreck(const WreckDef& def, std::uint8_t grain) {
    for (const auto& [known, wreck] : undamaged_) {
        if (same_wreck(known, def)) return wreck;
    }
    Result<Wreck> wreck = Wreck::create(def);
    SUNDER_TRY(wreck);
    wreck->structure().prepare_shocks(grain);
    if (undamaged_.size() == most_undamaged) undamaged_.erase(undamaged_.begin());
    undamaged_.emplace_back(def, *wreck);
    return wreck;
}

}  // namespace sunder

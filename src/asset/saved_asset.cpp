#include "asset/saved_asset.h"

#include "core/errors.h"
#include "sunder/asset/cooked.h"

#include <algorithm>

namespace sunder {

bool is_same_model(const Asset& a, const Asset& b) {
    const float slack = 0.02F * glm::length(a.bounds().size());
    return glm::distance(a.bounds().min, b.bounds().min) <= slack &&
           glm::distance(a.bounds().max, b.bounds().max) <= slack &&
           std::abs(a.volume() - b.volume()) <= 0.2 * a.volume();
}

Result<SavedAsset> saved_asset(std::span<const AssetPtr> known, std::uint64_t fingerprint,
                               std::span<const std::byte> embedded) {
    const auto same = std::ranges::find(known, fingerprint, &Asset::fingerprint);
    if (same != known.end()) return SavedAsset{*same, *same};
    if (embedded.empty()) return fail(ErrorCode::bad_data, "it is for another asset, of which it holds no copy");
    const Result<AssetPtr> saved = load_cooked(embedded);
    SUNDER_TRY(saved);
    if ((*saved)->fingerprint() != fingerprint) return fail(ErrorCode::bad_data, "its copy of an asset is damaged");
    const auto kin = std::ranges::find_if(known, [&](const AssetPtr& own) { return is_same_model(*own, **saved); });
    if (kin == known.end()) return fail(ErrorCode::bad_data, "it is for another asset, of another size or volume");
    AssetData data = (*saved)->data();
    data.palette = (*kin)->data().palette;
    const Result<AssetPtr> dressed = Asset::from_data(std::move(data));
    SUNDER_TRY(dressed);
    return SavedAsset{*dressed, *kin};
}

}  // namespace sunder

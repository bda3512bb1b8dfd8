// The copy of an asset that a save carries, so that it opens after the fracture, the repair or the hulls have changed.
#pragma once

#include "sunder/asset/asset.h"

namespace sunder {

/// Cooked, but with no render materials. Empty for an asset that cannot be cooked.
std::vector<std::byte> embed(const Asset& asset);

/// Two fractures of one model fill the same box with about the same volume, however it was repaired.
bool is_same_model(const Asset& a, const Asset& b);

struct SavedAsset {
    AssetPtr saved;
    AssetPtr own;  ///< The game's asset of the same model, which is mostly the same one.
};

/// The asset that a save was made with: one of `known` that has the fingerprint, or else the embedded one with the
/// render materials of one that is of the same model. With neither, the error says that it is "for another asset".
Result<SavedAsset> saved_asset(std::span<const AssetPtr> known, std::uint64_t fingerprint,
                               std::span<const std::byte> embedded);

}  // namespace sunder

#include "core/known_assets.h"

#include <algorithm>

namespace sunder {

void KnownAssets::remember(std::uint64_t fingerprint, const std::shared_ptr<const void>& asset) {
    auto& copies = copies_[fingerprint];
    std::erase_if(copies, [&](const auto& copy) { return copy.expired() || copy.lock() == asset; });
    copies.push_back(asset);
}

std::shared_ptr<const void> KnownAssets::find(std::uint64_t fingerprint) const {
    const auto found = copies_.find(fingerprint);
    if (found == copies_.end()) return nullptr;
    const auto alive = std::ranges::find(found->second, false, &std::weak_ptr<const void>::expired);
    return alive != found->second.end() ? alive->lock() : nullptr;
}

std::shared_ptr<const void> KnownAssets::transfer(Archive& archive, std::shared_ptr<const void> asset) {
    std::uint64_t fingerprint = 0;
    for (const auto& [known, copies] : copies_) {
        const auto is_it = [&](const auto& copy) { return copy.lock() == asset; };
        if (!archive.reading() && asset != nullptr && std::ranges::any_of(copies, is_it)) fingerprint = known;
    }
    archive(fingerprint);
    if (!archive.reading()) return asset;
    asset = archive.ok() ? find(fingerprint) : nullptr;
    missed = missed || (archive.ok() && asset == nullptr);
    archive.require(asset != nullptr);
    return asset;
}

std::vector<std::shared_ptr<const void>> KnownAssets::hold() const {
    std::vector<std::shared_ptr<const void>> held;
    for (const auto& [fingerprint, copies] : copies_) {
        for (const auto& copy : copies) held.push_back(copy.lock());
    }
    return held;
}

}  // namespace sunder

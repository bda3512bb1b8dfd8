// The assets that a world's objects were made from, by which a snapshot's objects are made again.
#pragma once

#include "core/archive.h"

#include <map>
#include <memory>
#include <vector>

namespace sunder {

class KnownAssets {
public:
    /// Only a weak pointer is kept. The fingerprint must differ between types of asset too.
    void remember(std::uint64_t fingerprint, const std::shared_ptr<const void>& asset);
    /// Null if none with this fingerprint is alive.
    std::shared_ptr<const void> find(std::uint64_t fingerprint) const;
    /// Writes which one this is, or reads it. An unknown one fails the archive, sets `missed` and gives null.
    std::shared_ptr<const void> transfer(Archive& archive, std::shared_ptr<const void> asset);
    /// Keeps them all alive while the objects that hold them are replaced.
    std::vector<std::shared_ptr<const void>> hold() const;

    bool missed = false;    ///< By the snapshot that is being read.
    bool embedding = true;  ///< In the one that is being written.

private:
    std::map<std::uint64_t, std::vector<std::weak_ptr<const void>>> copies_;
};

}  // namespace sunder

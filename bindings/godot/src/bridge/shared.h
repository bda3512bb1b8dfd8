// Things that are slow to make, and that nodes share.
#pragma once

#include "sunder/core/result.h"

#include <deque>
#include <map>
#include <memory>

namespace sunder::godot {

/// Each is kept while it is in use. So are the last few, so that a game can spawn one after another.
template <class T>
class Shared {
public:
    using Pointer = std::shared_ptr<const T>;

    /// `make` gives a Result<Pointer>. A failure is not kept.
    template <class Make>
    Result<Pointer> get(std::uint64_t key, const Make& make) {
        if (Pointer found = known_[key].lock()) return found;
        std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
        Result<Pointer> made = make();
        if (!made) return made;
        known_[key] = recent_.emplace_back(*made);
        if (recent_.size() > kept) recent_.pop_front();
        return made;
    }

private:
    static constexpr std::size_t kept = 8;

    std::map<std::uint64_t, std::weak_ptr<const T>> known_;
    std::deque<Pointer> recent_;
};

}  // namespace sunder::godot

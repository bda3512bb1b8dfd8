#pragma once

#include "core/random.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

namespace sunder {

/// A 64-bit hash of a run of values, for state hashes and checksums. It guards against accidents, not attacks.
/// Stored files hold its results, so it must never change.
class Hasher {
public:
    void add_bytes(std::span<const std::byte> bytes) {
        mix(bytes.size());
        for (; bytes.size() >= 8; bytes = bytes.subspan(8)) mix(word(bytes.data(), 8));
        if (!bytes.empty()) mix(word(bytes.data(), bytes.size()));
    }

    /// The values must have no padding.
    template <class... T>
        requires(std::is_trivially_copyable_v<T> && ...)
    void add(const T&... values) {
        (add_bytes(std::as_bytes(std::span(&values, 1))), ...);
    }

    std::uint64_t value() const { return scramble(state_); }

private:
    static std::uint64_t word(const std::byte* bytes, std::size_t count) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes, count);
        return bits;
    }

    void mix(std::uint64_t bits) {
        state_ = (state_ ^ bits) * 0x9E3779B97F4A7C15;
        state_ ^= state_ >> 29;
    }

    std::uint64_t state_ = 0x53554E444552;
};

}  // namespace sunder

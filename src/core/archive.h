// The bytes of cooked assets, snapshots and damage records. One `transfer` function both writes and reads a type:
//
//     void transfer(Archive& archive, Shard& shard) { archive(shard.outline, shard.mass); }
//
// Numbers are stored little-endian, as they are in memory.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/core/result.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace sunder {

static_assert(std::endian::native == std::endian::little);

/// Types with no padding, for which every bit pattern is a value: they are copied as they lie.
template <class T>
inline constexpr bool is_plain = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T>;
template <glm::length_t N, class T>
inline constexpr bool is_plain<glm::vec<N, T>> = true;
template <glm::length_t N, class T>
inline constexpr bool is_plain<glm::mat<N, N, T>> = true;
template <class T, std::size_t N>
inline constexpr bool is_plain<std::array<T, N>> = is_plain<T>;
template <class Tag>
inline constexpr bool is_plain<Id<Tag>> = true;
template <>
inline constexpr bool is_plain<Quat> = true;
template <>
inline constexpr bool is_plain<Pose> = true;
template <>
inline constexpr bool is_plain<Transform> = true;
template <>
inline constexpr bool is_plain<Aabb> = true;

/// What a sealed buffer holds.
struct Format {
    std::string_view name;    ///< For messages: "cooked asset".
    std::array<char, 4> tag;  ///< The first four bytes.
    std::uint32_t version;    ///< The newest, which is what gets written.
};

/// Reading never runs past the end. After a failure every value reads as zero and every list as empty, so a
/// `transfer` function needs no early returns, but it must require() what it will later use as an index.
class Archive {
public:
    /// Writes.
    Archive() = default;
    /// Reads `bytes`, which must outlive it.
    explicit Archive(std::span<const std::byte> bytes, std::uint32_t version = 0)
        : input_(bytes), version_(version), reading_(true) {}

    /// Checks the tag, version, length and checksum that seal() wrote, and gives a reader of what is inside.
    static Result<Archive> open(const Format& format, std::span<const std::byte> sealed);
    std::vector<std::byte> seal(const Format& format) const;

    bool reading() const { return reading_; }
    bool ok() const { return ok_; }
    bool at_end() const { return input_.empty(); }
    /// The version of what is being read. Zero while writing.
    std::uint32_t version() const { return version_; }
    const std::vector<std::byte>& written() const { return output_; }

    /// Marks the data as damaged unless `condition` holds. Returns ok().
    bool require(bool condition) { return ok_ = ok_ && condition; }

    template <class... T>
    void operator()(T&... values) {
        (one(values), ...);
    }

    /// One byte for every seven bits in use.
    void compact(std::uint64_t& value);
    void compact(std::uint32_t& value);

    /// Writes `size`, or reads a size of which every entry takes at least `entry_bytes` of what is left.
    std::size_t count(std::size_t size, std::size_t entry_bytes = 1);

    void raw(void* data, std::size_t size);

    /// Working state that can be made again, such as a solver's: `contents(archive)` writes or reads it. A chunk of
    /// another `layout` is skipped. Says whether `contents` was called.
    template <class Contents>
    bool chunk(std::uint64_t layout, Contents contents) {
        std::uint64_t stored = layout;
        compact(stored);
        Archive inner;
        if (!reading_) contents(inner);
        const std::size_t size = count(inner.output_.size());
        if (!reading_) {
            raw(inner.output_.data(), size);
            return true;
        }
        inner = Archive(input_.first(size), version_);
        input_ = input_.subspan(size);
        if (!ok_ || stored != layout) return false;
        contents(inner);
        require(inner.ok() && inner.at_end());
        return true;
    }

private:
    template <class T>
    void one(T& value) {
        if constexpr (is_plain<T>) {
            raw(&value, sizeof value);
        } else {
            transfer(*this, value);
        }
    }

    template <class T, class Memory>
    void one(std::vector<T, Memory>& values) {
        if constexpr (is_plain<T>) {
            values.resize(count(values.size(), sizeof(T)));
            raw(values.data(), values.size() * sizeof(T));
        } else {
            // Entries are made as they are read, so a false count cannot claim much memory.
            const std::size_t size = count(values.size());
            if (reading_) values.clear();
            for (std::size_t i = 0; i < size && ok_; ++i) one(reading_ ? values.emplace_back() : values[i]);
        }
    }

    template <class T>
    void one(std::optional<T>& value) {
        bool present = value.has_value();
        one(present);
        if (reading_) value = present ? std::optional<T>(std::in_place) : std::nullopt;
        if (present) one(*value);
    }

    void one(bool& value);
    void one(std::string& value);

    std::vector<std::byte> output_;
    std::span<const std::byte> input_;
    std::uint32_t version_ = 0;
    bool reading_ = false;
    bool ok_ = true;
};

}  // namespace sunder

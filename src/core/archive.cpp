#include "core/archive.h"

#include "core/errors.h"
#include "core/hasher.h"

#include <cstring>

namespace sunder {
namespace {

struct Header {
    std::array<char, 4> tag;
    std::uint32_t version;
    std::uint64_t size;
    std::uint64_t checksum;
};

constexpr std::size_t block_bytes = std::size_t{1} << 18;

/// In lanes that do not wait for each other, which is several times as fast as a Hasher.
std::array<std::uint64_t, 4> digest_of(std::span<const std::byte, block_bytes> block) {
    std::array<std::uint64_t, 4> lanes{1, 2, 3, 4};
    for (std::size_t at = 0; at < block_bytes; at += sizeof lanes) {
        const auto mix = [&](std::size_t lane) {
            std::uint64_t word = 0;
            std::memcpy(&word, &block[at + lane * sizeof word], sizeof word);
            return std::rotl((lanes[lane] ^ word) * 0x9E3779B97F4A7C15, 31);
        };
        lanes = {mix(0), mix(1), mix(2), mix(3)};
    }
    return lanes;
}

/// Stored files hold it, so it must never change.
std::uint64_t checksum(std::uint32_t version, std::span<const std::byte> body) {
    Hasher hasher;
    hasher.add(version);
    for (; body.size() >= block_bytes; body = body.subspan(block_bytes))
        hasher.add(digest_of(body.first<block_bytes>()));
    hasher.add_bytes(body);
    return hasher.value();
}

}  // namespace

Result<Archive> Archive::open(const Format& format, std::span<const std::byte> sealed) {
    Header header{};
    if (sealed.size() < sizeof header) return fail(ErrorCode::bad_data, "the ", format.name, " is empty or cut off");
    std::memcpy(&header, sealed.data(), sizeof header);
    const std::span<const std::byte> body = sealed.subspan(sizeof header);

    if (header.tag != format.tag) return fail(ErrorCode::bad_data, "this is not a Sunder ", format.name);
    if (header.version > format.version) {
        return fail(ErrorCode::newer_version, "the ", format.name, " has version ", header.version,
                    ", newer than this Sunder's ", format.version, ": upgrade Sunder");
    }
    if (header.size > body.size()) {
        return fail(ErrorCode::bad_data, "the ", format.name, " is cut off: it has ", body.size(), " of its ",
                    header.size, " bytes");
    }
    if (header.size != body.size() || header.checksum != checksum(header.version, body)) {
        return fail(ErrorCode::bad_data, "the ", format.name, " is damaged: its checksum does not match");
    }
    return Archive(body, header.version);
}

std::vector<std::byte> Archive::seal(const Format& format) const {
    const Header header{format.tag, format.version, output_.size(), checksum(format.version, output_)};
    std::vector<std::byte> sealed(sizeof header + output_.size());
    std::memcpy(sealed.data(), &header, sizeof header);
    if (!output_.empty()) std::memcpy(sealed.data() + sizeof header, output_.data(), output_.size());
    return sealed;
}

void Archive::raw(void* data, std::size_t size) {
    if (size == 0) return;
    if (!reading_) {
        const auto* bytes = static_cast<const std::byte*>(data);
        output_.insert(output_.end(), bytes, bytes + size);
    } else if (require(size <= input_.size())) {
        std::memcpy(data, input_.data(), size);
        input_ = input_.subspan(size);
    } else {
        std::memset(data, 0, size);
    }
}

void Archive::compact(std::uint64_t& value) {
    constexpr std::uint8_t more = 0x80;
    if (!reading_) {
        std::uint64_t rest = value;
        for (; rest >= more; rest >>= 7) output_.push_back(static_cast<std::byte>(rest | more));
        output_.push_back(static_cast<std::byte>(rest));
        return;
    }
    value = 0;
    std::uint8_t byte = more;
    for (int shift = 0; byte >= more && require(shift < 64); shift += 7) {
        raw(&byte, 1);
        value |= std::uint64_t{byte & 0x7FU} << shift;
    }
    if (!ok_) value = 0;
}

void Archive::compact(std::uint32_t& value) {
    std::uint64_t wide = value;
    compact(wide);
    if (reading_) value = require(wide <= 0xFFFFFFFF) ? static_cast<std::uint32_t>(wide) : 0;
}

std::size_t Archive::count(std::size_t size, std::size_t entry_bytes) {
    std::uint64_t wide = size;
    compact(wide);
    if (!reading_) return size;
    return require(wide <= input_.size() / entry_bytes) ? static_cast<std::size_t>(wide) : 0;
}

void Archive::one(bool& value) {
    std::uint8_t byte = !reading_ && value ? 1 : 0;
    raw(&byte, 1);
    if (reading_) value = require(byte <= 1) && byte == 1;
}

void Archive::one(std::string& value) {
    value.resize(count(value.size()));
    raw(value.data(), value.size());
}

}  // namespace sunder

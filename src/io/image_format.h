#pragma once

#include "io/text_lines.h"

#include <cstddef>
#include <cstdint>
#include <span>

namespace sunder {

enum class ImageFormat : std::uint8_t { png, jpeg, webp, ktx2, unknown };

/// By its first bytes, as names and MIME types are often wrong.
inline ImageFormat format_of(std::span<const std::byte> file) {
    const std::string_view start = as_text(file);
    if (start.starts_with("\x89PNG")) return ImageFormat::png;
    if (start.starts_with("\xFF\xD8\xFF")) return ImageFormat::jpeg;
    if (start.starts_with("RIFF") && start.size() >= 12 && start.substr(8, 4) == "WEBP") return ImageFormat::webp;
    return start.starts_with("\xABKTX 20\xBB") ? ImageFormat::ktx2 : ImageFormat::unknown;
}

}  // namespace sunder

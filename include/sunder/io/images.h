// PNG, JPEG, WebP and KTX2.
#pragma once

#include "sunder/core/result.h"
#include "sunder/mesh/render_material.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sunder {

/// Takes the bytes of an image file and reads its size, but not its pixels.
Result<Image> open_image(std::vector<std::byte> encoded);

/// Fills in the pixels from the encoded bytes, unless they are there already. It refuses KTX2.
Status decode(Image& image);

/// A PNG file of the image's pixels.
Result<std::vector<std::byte>> encode_png(const Image& image);

}  // namespace sunder

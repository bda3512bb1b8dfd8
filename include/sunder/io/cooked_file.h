// Cooked assets in files. A game with a file system of its own needs only sunder/asset/cooked.h.
#pragma once

#include "sunder/asset/asset.h"
#include "sunder/core/result.h"

#include <string>

namespace sunder {

/// Whether the name ends in ".sunder".
bool is_cooked_path(const std::string& path);

/// An error names the file. With `decode_textures`, every image has its pixels.
Result<AssetPtr> load_cooked_file(const std::string& path, bool decode_textures = true);

}  // namespace sunder

// A cracked pane, as `sunder glass` draws it.
#pragma once

#include "picture.h"
#include "sunder/glass/glass.h"

#include <span>
#include <string>

namespace sunder {

/// In millimetres, seen from the front: a path named piece_<n> for each of `shards`, then the dust and the cracks.
Result<std::string> glass_svg(const Glass& glass, std::span<const std::uint32_t> shards);

/// The pane in its frame, against the dark, just after the last hit: what has been knocked out is gone.
Status add_glass_picture(const GlassDef& def, const Palette& palette, std::span<const GlassHit> hits,
                         const PictureOptions& picture, FileBatch& outputs);

}  // namespace sunder

// The parts of a GlassSheet that differ when it follows a surface.
#pragma once

#include "glass/curved/surface.h"
#include "glass/sheet.h"

namespace sunder {

/// With a cell for each face. If there are several islands, each is a shard that has been broken from number 0.
Result<GlassSheet> curved_sheet(const GlassDef& def);

/// The point of a shard's front that is nearest to `point`.
GlassSurface::Place nearest_in_shard(const GlassSheet& sheet, std::uint32_t shard, const DVec3& point);

std::vector<Crack> list_curved_dice(const GlassSheet& sheet, const GlassDef& def, std::uint64_t seed);

}  // namespace sunder

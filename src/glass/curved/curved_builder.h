// Turns the cells of curved glass into solids.
#pragma once

#include "glass/curved/surface.h"
#include "glass/sheet.h"

#include <span>

namespace sunder {

/// The closed wall behind the shards whose first cells these are, moved by minus `origin`. Its front has the
/// attributes of the model.
Mesh curved_mesh(const GlassSheet& sheet, std::span<const std::uint32_t> first_cells, const DVec3& origin);

/// Adds hulls that follow a shard's bends and notches. Those of a loose shard are round its centre, and coarser.
void add_curved_hulls(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard, bool loose,
                      std::vector<Hull>& hulls);

Piece curved_piece(const GlassSheet& sheet, const GlassDef& def, std::uint32_t shard);

}  // namespace sunder

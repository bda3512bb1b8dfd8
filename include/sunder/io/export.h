// Pieces as a GLB file, for Blender or an engine. docs/files.md describes what is in it.
#pragma once

#include "sunder/core/math.h"
#include "sunder/core/result.h"
#include "sunder/io/model.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/render_material.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sunder {

enum class ColliderFormat : std::uint8_t {
    none,
    omi,  ///< OMI_physics_body and OMI_physics_shape, which Godot imports as rigid bodies.
    ucx,  ///< Meshes named UCX_piece_<n>_<k>, which Unreal imports as convex collision.
};

struct ExportDef {
    DVec3 origin{0};                                  ///< Added to each piece's centre: see Model::origin.
    ColliderFormat colliders = ColliderFormat::none;  ///< Any other needs the hulls of add_colliders().
};

/// A node named piece_<n> for each piece. The same input gives the same bytes.
Result<std::vector<std::byte>> export_glb(const Fragments& fragments, const Palette& palette,
                                          const ExportDef& def = {});

/// A whole model, with a node for each of its own.
Result<std::vector<std::byte>> export_glb(const Model& model);

}  // namespace sunder

// Writes and reads the mesh module's types. Reading checks every index, and that coordinates are finite.
#pragma once

#include "core/archive.h"
#include "sunder/mesh/material.h"
#include "sunder/mesh/mesh.h"
#include "sunder/mesh/piece.h"
#include "sunder/mesh/render_material.h"
#include "sunder/mesh/shape.h"

namespace sunder {

void transfer(Archive& archive, Mesh& mesh);
void transfer(Archive& archive, HullFace& face);
void transfer(Archive& archive, Hull& hull);
void transfer(Archive& archive, Shape& shape);
void transfer(Archive& archive, Piece& piece);
void transfer(Archive& archive, Material& material);

/// The caller checks `b` against the number of pieces, as the transfer of Fragments does.
void transfer(Archive& archive, Bond& bond);
void transfer(Archive& archive, Fragments& fragments);

/// An image that several textures share is stored once, and is shared again when read. An image that has its
/// encoded file is stored without its pixels.
void transfer(Archive& archive, RenderMaterial& material);
void transfer_palette(Archive& archive, Palette& palette);

}  // namespace sunder

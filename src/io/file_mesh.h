// What the readers of all formats do to a mesh.
#pragma once

#include "sunder/mesh/mesh.h"

#include <cstdint>
#include <span>

namespace sunder {

/// Splits a polygon into triangles: a fan from the first corner, as most programs make, unless that would fold over.
void add_polygon(std::span<const std::uint32_t> ring, Mesh& mesh);

/// Makes what was copied from a file finite, directions of unit length, and colours from 0 to 1.
void tidy_attributes(Mesh& mesh);

/// For formats whose vertex colours are sRGB.
void linearize_colors(Mesh& mesh);

/// Joins vertices that are alike in every attribute, and drops those that no triangle uses.
void share_vertices(Mesh& mesh);

}  // namespace sunder

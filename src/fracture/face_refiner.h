#pragma once

#include "sunder/mesh/mesh.h"

#include <vector>

namespace sunder {

/// Adds points inside a flat, triangulated face until its inner edges are about `spacing` long, and keeps its
/// triangles well shaped. Its outline is not touched. The triangles are counter-clockwise about `normal`.
void refine_face(std::vector<DVec3>& points, std::vector<Triangle>& triangles, const DVec3& normal, double spacing);

}  // namespace sunder

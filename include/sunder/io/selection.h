// A part of a model, by what it is drawn with.
#pragma once

#include "sunder/io/model.h"

#include <span>
#include <string>

namespace sunder {

/// As merge_nodes(), with only the triangles of these render materials, or with all if none is named. A `*` in a name
/// stands for any text. A name that fits no material is an error.
Result<Mesh> select_by_material(const Model& model, std::span<const std::string> render_materials);

}  // namespace sunder

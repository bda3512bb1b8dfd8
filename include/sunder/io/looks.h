// Ready-made surfaces for the built-in materials. Their textures are generated, and repeat.
#pragma once

#include "sunder/mesh/render_material.h"

#include <string_view>

namespace sunder {

/// For a shape that has no look of its own. A name that is not built in looks like concrete.
RenderMaterial outer_look(std::string_view material);

/// For cut faces: the material, freshly broken. It is named "inner".
RenderMaterial inner_look(std::string_view material);

/// The same for a model that wears `outer`. If that is all glass, stone, the default, and glass take its look.
RenderMaterial inner_look(std::string_view material, const Palette& outer);

}  // namespace sunder

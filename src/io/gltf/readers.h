// The readers of a glTF file's parts. A fault is left with the JSON's reader.
#pragma once

#include "io/gltf/accessors.h"
#include "io/model_file.h"

#include <cstdint>
#include <span>

namespace sunder::gltf {

/// One primitive of a node's mesh, in the shape of its default morph weights. `joints` are those of the node's skin,
/// with no weights yet. Its material is `no_index` if it names none.
Submesh read_primitive(Document& document, const JsonField& root, const JsonField& primitive,
                       std::span<const float> morph_weights, std::vector<FileJoint> joints);

/// `numbers` has the FileNode for each of the file's nodes, or `no_index`.
AnimationClip read_animation(Document& document, const JsonField& root, const JsonField& animation,
                             std::span<const std::uint32_t> numbers);

/// Here a fault is a warning.
RenderMaterial read_material(Document& document, std::uint32_t index);

}  // namespace sunder::gltf

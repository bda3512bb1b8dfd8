// Skinned models in and out, and physics assets as JSON. docs/characters.md describes the JSON.
#pragma once

#include "sunder/core/result.h"
#include "sunder/rig/physics_asset.h"
#include "sunder/rig/skin.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// The skeleton, skin and animations of a glTF, GLB or FBX file. The skeleton holds the joints and every node above
/// them, so a model pose is in the file's space, in metres with Y up. All skinned meshes become one, and meshes that
/// hang from a joint join it in `carried_group`. A model with no skin is an error. Pixels are needed
/// to draw a rig, but not to export it.
Result<Rig> load_rig(const std::string& path, bool decode_textures = true);

/// A GLB file of a rig, with one of its animations or none.
Result<std::vector<std::byte>> export_glb(const Rig& rig, const AnimationClip* animation = nullptr);

/// Indented, for people to edit. Angles are in degrees.
std::string to_json(const PhysicsAsset& asset);
Result<PhysicsAsset> parse_physics_asset(std::string_view json);
Result<PhysicsAsset> load_physics_asset(const std::string& path);

}  // namespace sunder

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

struct RiggedModelDef {
    /// More files to take animations from, as Mixamo gives them. Their bones are matched by name. The only clip of a
    /// file is named after the file.
    std::vector<std::string> animations;
    std::string root;             ///< As ModelDef::root.
    bool decode_textures = true;  ///< Pixels are needed to draw a rig, but not to export it.
};

struct RiggedModel {
    Rig rig;
    std::vector<std::string> warnings;  ///< As Model::warnings.
};

/// The skeleton, skin and animations of a glTF, GLB or FBX file. The skeleton holds the joints and every node above
/// them, so a model pose is in the file's space, in metres with Y up. All skinned meshes become one, and meshes that
/// hang from a joint join it in `carried_group`. With no skin, the joints are the nodes that are animated; a model
/// with neither is an error.
Result<RiggedModel> load_rigged_model(const std::string& path, const RiggedModelDef& def = {});

/// Only the rig, of one file.
Result<Rig> load_rig(const std::string& path, bool decode_textures = true);

/// A GLB file of a rig, with one of its animations or none.
Result<std::vector<std::byte>> export_glb(const Rig& rig, const AnimationClip* animation = nullptr);

/// Indented, for people to edit. Angles are in degrees.
std::string to_json(const PhysicsAsset& asset);
Result<PhysicsAsset> parse_physics_asset(std::string_view json);
Result<PhysicsAsset> load_physics_asset(const std::string& path);

}  // namespace sunder

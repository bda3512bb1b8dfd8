#pragma once

#include "io/import.h"
#include "sunder/mesh/render_material.h"

#include <optional>
#include <string>

namespace sunder {

/// A material as OBJ and FBX have it: Phong, with the later additions of roughness and metalness.
struct ClassicMaterial {
    std::string name;
    Vec3 diffuse{0.8F};
    Vec3 emissive{0};
    float opacity = 1;
    float shininess = 0;
    std::optional<float> roughness;
    float metallic = 0;
    float bump_strength = 1;
    bool double_sided = false;

    Texture diffuse_map;
    Texture emissive_map;
    Texture bump_map;  ///< Heights if it is grey. Otherwise normals, which Blender and others put in this place.
    Texture opacity_map;
    Texture roughness_map;
    Texture metallic_map;
    Texture occlusion_map;
};

/// As Blender reads it: a texture takes the place of its colour. Maps that glTF keeps in one image are packed.
RenderMaterial to_render_material(const ClassicMaterial& source, Import& import);

}  // namespace sunder

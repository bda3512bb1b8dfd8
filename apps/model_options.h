// The groups of options that say which model to read and how to cut it.
#pragma once

#include "options.h"
#include "sunder/fracture/fracture.h"
#include "sunder/io/model.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/material.h"

#include <optional>
#include <string>

namespace sunder {

/// MODEL, --scale, --nodes, --root, --thickness, --hollow, --floors and --strict.
struct ModelOptions {
    std::string path;
    ModelDef model;
    RepairDef repair;

    void declare(Options& options);
    Result<Model> load(bool decode_textures) const;

    /// An error names the file, and the option that would cure it.
    Result<Solid> prepare(const Model& loaded) const;
    Error explain(Error error) const;
};

/// --pieces, --pattern, --impact, --sites and what shapes each pattern.
struct PatternOptions {
    PatternDef pattern;
    std::optional<Pattern> kind;
    std::string sites_path;

    void declare(Options& options);

    /// Reads the sites file, if there is one. Call it once, before def_for().
    Status load_sites();

    /// With its points moved from the file's space to the model's.
    PatternDef def_for(const Model& model, std::uint64_t seed) const;
};

/// --material, --density, --roughness, --uv-scale, and the budget of colliders.
struct CutOptions {
    Material material;
    std::optional<float> density;
    float roughness = 0;
    std::optional<float> uv_scale;
    ColliderDef colliders;

    void declare(Options& options);

    /// Cut faces take the material that palette_for() adds to the model's.
    CutDef def_for(const Model& model, const Solid& solid, std::uint64_t seed) const;
    Palette palette_for(const Model& model) const;
};

}  // namespace sunder

// The groups of options that say which model to read and how to cut it.
#pragma once

#include "options.h"
#include "sunder/asset/asset.h"
#include "sunder/io/model.h"

#include <optional>
#include <string>

namespace sunder {

/// --scale, --nodes and --root.
void declare_model_def(Options& options, ModelDef& model);

/// MODEL, --scale, --nodes, --root, --thickness, --hollow, --floors and --strict.
struct ModelOptions {
    std::string path;
    ModelDef model;
    RepairDef repair;
    std::optional<float> hollow;  ///< Zero overrides a preset, as it does for `floors`.
    std::optional<float> floors;

    void declare(Options& options);
    Result<Model> load(bool decode_textures) const;
    RepairDef repair_for(const Model& loaded) const;

    /// An error names the file, and the option that would cure it.
    Error explain(Error error) const;
};

/// --pieces, --pattern, --impact, --sites and what shapes each pattern.
struct PatternOptions {
    PatternDef pattern;
    std::optional<Pattern> kind;
    std::optional<double> stretch;
    bool has_pieces = false;
    std::string sites_path;

    void declare(Options& options);

    /// Reads the sites file, if there is one. Call it once, before def_for().
    Status load_sites();

    /// With its points moved from the file's space to the model's. `usual` has the kind, the count and the stretch if
    /// they were not given, and the seed.
    PatternDef def_for(const Model& model, const PatternDef& usual) const;
};

/// --material, --density, --roughness, --jagged, --uv-scale, and the budget of colliders.
struct CutOptions {
    std::optional<Material> material;
    std::optional<float> density;
    std::optional<float> roughness;
    std::optional<float> jagged;
    std::optional<float> uv_scale;
    std::optional<std::uint32_t> max_hulls;
    ColliderDef colliders;

    void declare(Options& options);

    /// Writes what was given over a def.
    void apply(const Aabb& bounds, AssetDef& def) const;
};

}  // namespace sunder

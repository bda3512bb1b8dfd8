// The options of `sunder glass` that take the pane from a model.
#pragma once

#include "options.h"
#include "sunder/glass/appearance.h"
#include "sunder/io/model.h"

#include <span>
#include <string>
#include <vector>

namespace sunder {

class GlassModel {
public:
    void declare(Options& options);

    /// Gives the def its surface, if a model was named.
    Status load(bool decode_textures, GlassDef& def);

    /// Aims a hit at two or three coordinates of the file's space.
    Status aim(const GlassDef& def, std::span<const double> point, GlassHit& hit) const;

    Palette palette = glass_palette();
    DVec3 origin{0};  ///< As Model::origin.

private:
    std::string path_;
    ModelDef model_;
    std::vector<std::string> render_materials_;
};

}  // namespace sunder

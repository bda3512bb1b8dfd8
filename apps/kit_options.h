#pragma once

#include "options.h"
#include "scene/kinds/destructible/rules.h"

#include <optional>
#include <vector>

namespace sunder {

/// --preset, --split, --rule and --gap: how a model that was put together from parts comes apart.
struct KitOptions {
    std::optional<Preset> preset;
    std::optional<Split> split;
    std::vector<NamedRule> rules;
    float gap = 0;

    void declare(Options& options);
};

}  // namespace sunder

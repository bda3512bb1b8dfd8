// What the viewer can open: scenes, models and the examples that it carries.
#pragma once

#include "sunder/scene/player.h"

#include <cstdint>
#include <span>
#include <string>

namespace sunder::viewer {

struct Example {
    const char* name;
    const char* json;
};

std::span<const Example> examples();

struct Source {
    std::string name;  ///< A path, or the name of an example.
    const Example* example = nullptr;

    /// A file of that name goes before an example.
    static Source named(const std::string& name);

    /// With no folder or extension.
    std::string stem() const;
    /// Changes whenever the file does. Zero if there is none.
    std::uint64_t stamp() const;
    /// A model is stood on a floor, to be broken or, if it has a skin, knocked over.
    Result<Player> load(const PlayerDef& def) const;
};

}  // namespace sunder::viewer

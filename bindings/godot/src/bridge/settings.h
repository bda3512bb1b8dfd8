// What the add-on keeps under "Sunder" in Godot's project settings.
#pragma once

#include <cstdint>

namespace sunder::godot {

struct Settings {
    std::uint32_t collision_layers = 0xFFFFFFFF;  ///< Godot's colliders on these become proxies.
    std::uint32_t threads = 0;                    ///< Zero is one for each core, up to four.
    float solidity = 1;
    float character_mass = 80;      ///< kg.
    std::uint32_t most_awake = 0;   ///< Lumps and shards. Zero is no limit.
    std::uint32_t most_debris = 0;  ///< Likewise.
    bool effects = true;
};

void declare_settings();
Settings read_settings();

}  // namespace sunder::godot

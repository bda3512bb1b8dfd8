// Godot's collision layers and masks, as Sunder's channels.
#pragma once

#include "sunder/physics/physics.h"

#include <vector>

namespace sunder::godot {

/// Each kind of body with a layer and a mask of its own gets a channel. Two meet as they would in Godot: if one that
/// can be moved has the other's layer in its mask.
class Layers {
public:
    enum class Role : std::uint8_t { scenery, rigid_body, character, breakable };

    CollisionProfile profile(Physics& physics, Role role, std::uint32_t layer, std::uint32_t mask);

private:
    struct Entry {
        Role role = Role::scenery;
        std::uint32_t layer = 0;
        std::uint32_t mask = 0;
        CollisionProfile profile;
    };

    std::vector<Entry> entries_;
};

}  // namespace sunder::godot

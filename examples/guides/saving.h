#pragma once

#include <sunder/io/files.h>
#include <sunder/world/replication.h>
#include <sunder/world/world.h>

namespace game {
using namespace sunder;

inline Status save_game(const World& world, const std::string& path) {
    return write_file(path, world.replication().damage_state());
}

/// Build the level first, as for a new game.
inline Status load_game(World& world, const std::string& path) {
    const Result<std::vector<std::byte>> bytes = read_file(path);
    if (!bytes) return bytes.error();
    return world.replication().catch_up(*bytes);
}

}  // namespace game

#pragma once

#include <cstdint>

namespace sunder {

/// Who says where a character is, in a networked game.
enum class CharacterRole : std::uint8_t {
    owner,     ///< This world: the player's own client, or a game with no network. A tongue here places it.
    server,    ///< What receive() is given, also while it is held: a tongue here follows it.
    observer,  ///< What receive() is given, but while it is held the tongue here places it.
};

}  // namespace sunder

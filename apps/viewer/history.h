#pragma once

#include "sunder/scene/player.h"

#include <vector>

namespace sunder::viewer {

/// The states that a scene has been edited through, and which of them is on the disk.
class History {
public:
    explicit History(const Player& player);

    /// Makes one state of all that has been done since the last call. What had been undone is then lost.
    void note(const Player& player);
    void note_saved(const Player& player);
    bool has_unsaved_work() const { return states_[now_] != saved_; }

    bool can_undo() const { return now_ > 0; }
    bool can_redo() const { return now_ + 1 < states_.size(); }
    /// Each restarts the player, and must be possible.
    Status undo(Player& player) { return go_to(now_ - 1, player); }
    Status redo(Player& player) { return go_to(now_ + 1, player); }

private:
    Status go_to(std::size_t state, Player& player);

    std::vector<SceneDraft> states_;
    std::size_t now_ = 0;
    SceneDraft saved_;
    std::uint64_t revision_;  ///< The player's, at the present state.
};

}  // namespace sunder::viewer

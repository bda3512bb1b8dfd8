#include "history.h"

#include <utility>

namespace sunder::viewer {

History::History(const Player& player) : states_{player.draft()}, saved_(states_[0]), revision_(player.revision()) {}

void History::note(const Player& player) {
    if (revision_ == player.revision()) return;
    revision_ = player.revision();
    SceneDraft draft = player.draft();
    if (draft == states_[now_]) return;
    states_.resize(++now_);
    states_.push_back(std::move(draft));
}

void History::note_saved(const Player& player) {
    note(player);
    saved_ = states_[now_] = player.draft();
}

Status History::go_to(std::size_t state, Player& player) {
    if (Status restored = player.restore(states_[state]); !restored) return restored;
    now_ = state;
    revision_ = player.revision();
    return {};
}

}  // namespace sunder::viewer

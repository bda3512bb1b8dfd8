#pragma once

#include "dust.h"
#include "history.h"
#include "sunder/scene/baker.h"
#include "sunder/scene/player.h"
#include "sunder/scene/report.h"
#include "sunder/scene/settings.h"

#include <algorithm>

namespace sunder::viewer {

/// A scene in time. All that is done to it goes through its player, so that it can be saved and played again.
class Playback {
public:
    explicit Playback(Player player) : player_(std::move(player)), history_(player_) {}

    Player& player() { return player_; }
    World& world() { return player_.world(); }
    const Report& report() const { return report_; }
    const Dust& dust() const { return dust_; }
    /// Counts restarts, each of which makes a new world.
    std::uint32_t run() const { return run_; }

    /// Takes the steps that a frame of this length is worth, as far as there is time for them.
    Status advance(double seconds);
    Status step();
    Status step_and_pause();
    Status play_to(std::uint64_t steps);
    /// How far to draw things between the last two steps: one, but in slow motion.
    float blend() const;
    /// After an edit it hurries back to where it was, over as many frames as that takes.
    bool catching_up() const { return player_.world().step_count() < goal_; }

    Status replay();
    Status reset();  ///< Without what the user did.
    Status edit(const Setting& setting);
    Status set_keys(std::string_view object, std::string_view json);

    /// Pauses, and hurries to a step. An earlier one is reached from the start.
    Status seek(std::uint64_t step);
    /// Where it is, or is hurrying to.
    std::uint64_t now() const { return std::max(player_.world().step_count(), goal_); }
    /// The end of the scene, or the latest step that has been played.
    std::uint64_t end() const { return std::max<std::uint64_t>(player_.total_steps(), latest_); }

    const History& history() const { return history_; }
    /// Call it between gestures, so that one undo takes back a whole drag.
    void end_gesture() { history_.note(player_); }
    Status undo();
    Status redo();

    /// Each covers the scene's duration, or up to now if that is longer.
    Status save_scene(const std::string& path);
    Status save_bake(const std::string& path);
    Status save_report(const std::string& path);

    bool playing = true;
    float speed = 1;
    BakeDef bake{.skip_idle = true};

private:
    Status begin_run(Status restarted, std::uint64_t goal);
    /// A window may stand open for an hour; nothing new happens after the scene's end.
    std::uint64_t goal_after_edit() const { return std::min<std::uint64_t>(now(), player_.total_steps()); }

    Player player_;
    History history_;
    Report report_;
    Dust dust_;
    std::uint32_t run_ = 0;
    std::uint64_t goal_ = 0;
    std::uint64_t latest_ = 0;
    double owed_ = 0;  ///< Steps.
};

}  // namespace sunder::viewer

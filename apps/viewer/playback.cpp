#include "playback.h"

#include "sunder/io/files.h"

#include <algorithm>
#include <chrono>

namespace sunder::viewer {

Status Playback::advance(double seconds) {
    using Clock = std::chrono::steady_clock;
    // Where drawing is slow, stepping may take as long.
    const auto deadline = Clock::now() + std::chrono::duration<double>(std::clamp(seconds / 2, 0.02, 0.25));
    if (playing && !catching_up()) owed_ += std::min(seconds, 0.25) * speed * world().def().rate;
    while (catching_up() || owed_ >= 1) {
        if (!catching_up()) owed_ -= 1;
        if (Status stepped = step(); !stepped) return stepped;
        if (Clock::now() > deadline) break;
    }
    owed_ -= std::floor(owed_);
    return {};
}

Status Playback::step() {
    Status stepped = report_.step(player_);
    if (stepped) {
        dust_.follow(world());
        latest_ = std::max(latest_, world().step_count());
    } else {
        playing = false;
        goal_ = 0;
    }
    return stepped;
}

Status Playback::step_and_pause() {
    playing = false;
    return step();
}

Status Playback::play_to(std::uint64_t steps) {
    Status stepped;
    while (stepped && world().step_count() < steps) stepped = step();
    return stepped;
}

float Playback::blend() const {
    return speed < 1 && playing && !catching_up() ? static_cast<float>(owed_) : 1;
}

Status Playback::begin_run(Status restarted, std::uint64_t goal) {
    if (!restarted) return restarted;
    report_ = {};
    dust_ = {};
    goal_ = goal;
    ++run_;
    return {};
}

Status Playback::replay() {
    return begin_run(player_.restart(), 0);
}

Status Playback::reset() {
    latest_ = 0;
    return begin_run(player_.forget_added_events(), 0);
}

Status Playback::edit(const Setting& setting) {
    const std::uint64_t goal = goal_after_edit();
    return begin_run(apply(player_, setting), goal);
}

Status Playback::set_keys(std::string_view object, std::string_view json) {
    const std::uint64_t goal = goal_after_edit();
    return begin_run(player_.set_keys(object, json), goal);
}

Status Playback::seek(std::uint64_t step) {
    playing = false;
    if (step < world().step_count()) return begin_run(player_.restart(), step);
    goal_ = step;
    return {};
}

Status Playback::undo() {
    end_gesture();
    const std::uint64_t goal = goal_after_edit();
    return history_.can_undo() ? begin_run(history_.undo(player_), goal) : Status();
}

Status Playback::redo() {
    end_gesture();
    const std::uint64_t goal = goal_after_edit();
    return history_.can_redo() ? begin_run(history_.redo(player_), goal) : Status();
}

Status Playback::save_scene(const std::string& path) {
    player_.lengthen_to(now());
    Status saved = player_.save(path);
    if (saved) history_.note_saved(player_);
    return saved;
}

Status Playback::save_bake(const std::string& path) {
    if (Status writable = check_output_path(path); !writable) return writable;
    const std::uint64_t goal = now();
    player_.lengthen_to(goal);
    Baker baker(bake);
    Status baked = player_.restart();
    if (baked) baked = baker.record(player_);
    while (baked && !player_.finished()) {
        baked = player_.step();
        if (baked) baked = baker.record(player_);
    }
    if (Status restarted = begin_run(player_.restart(), goal); !restarted) return restarted;
    if (!baked) return baked;
    const Result<std::vector<std::byte>> bytes = baker.finish();
    return bytes ? write_file(path, *bytes) : bytes.error();
}

Status Playback::save_report(const std::string& path) {
    const Status played = play_to(std::max<std::uint64_t>(now(), player_.total_steps()));
    return played ? write_file(path, report_.json()) : played;
}

}  // namespace sunder::viewer

// The picture of a scene: frames from its run, side by side.
#pragma once

#include "picture.h"
#include "sunder/scene/player.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace sunder {

class Strip {
public:
    void declare(Options& options);
    bool wanted() const { return picture_.wanted(); }

    /// Call it after each step of a whole run. The frames go where most happens, unless --times places them.
    void watch(const Player& player);

    /// Plays the scene again, as far as the last frame, and adds the picture.
    Status add_picture(Player& player, FileBatch& outputs) const;

    /// Plays it likewise, for the view that holds what happens, at the size of a single picture.
    Result<ViewDef> view_of_run(Player& player) const;
    const std::optional<Overlay>& overlay() const { return picture_.show; }

private:
    /// The scene's own camera goes before that of the view, unless --view-from is given.
    ViewDef with_camera_of(const Player& player, ViewDef view) const;
    Result<std::vector<std::uint64_t>> choose_steps(const Player& player) const;

    PictureOptions picture_;
    std::uint32_t frames_ = 6;
    std::vector<double> times_;
    std::optional<std::uint64_t> first_break_;
    std::uint64_t last_motion_ = 0;
};

}  // namespace sunder

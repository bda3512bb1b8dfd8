#pragma once

#include "playback.h"
#include "scene_drawer.h"

namespace sunder::viewer {

/// The panel of the selected object's settings.
class Inspector {
public:
    /// Draws it, and applies what the user has changed.
    Status show(Playback& playback, DisplayOptions& display);

private:
    void refresh(Playback& playback, const std::string& selected);
    /// Gives the setting that is to be applied now, if there is one.
    const Setting* show_settings();

    std::vector<Setting> settings_;
    std::optional<std::pair<std::string, std::uint32_t>> listed_;  ///< The object and run that they are of.
    bool edits_are_quick_ = true;  ///< If so, a value is applied while it is dragged, and not only at the end.
};

}  // namespace sunder::viewer

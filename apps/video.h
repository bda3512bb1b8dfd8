// --video: a clip of a scene, which ffmpeg encodes.
#pragma once

#include "console.h"
#include "strip.h"

#include <optional>
#include <string>

namespace sunder {

class Video {
public:
    void declare(Options& options);
    bool wanted() const { return !path_.empty(); }

    /// Refuses what cannot work, as when ffmpeg is not installed. Call it before long work.
    Status check() const;

    /// Plays the scene again, seen as `strip` would see it, and adds the clip.
    Status add_clip(Player& player, const Strip& strip, Progress& progress, FileBatch& outputs) const;

private:
    std::vector<std::string> ffmpeg_arguments(const ViewDef& view, const std::string& file) const;

    std::string path_;
    std::optional<double> frame_rate_;
    std::optional<double> speed_;
};

}  // namespace sunder

// A destructible's anchors and point of impact, placed by mouse.
#pragma once

#include "playback.h"
#include "sunder/render/renderer.h"

namespace sunder::viewer {

/// Each `hit` is on a destructible.

/// Anchors the object that was hit with a cube of this side there, or takes away the anchor that is there already.
Status toggle_anchor(Playback& playback, const Hit& hit, float side);
Status clear_anchors(Playback& playback, const std::string& object);

/// Has a destructible break finest where it was hit.
Status place_impact(Playback& playback, const Hit& hit);

/// Shows them for one object.
class Marks {
public:
    void add_lines(Playback& playback, const PlayedObject& object, std::vector<Line>& lines);

private:
    std::optional<std::pair<std::string, std::uint32_t>> listed_;  ///< The object and run that these are of.
    std::vector<Aabb> anchors_;
    std::optional<Vec3> impact_;
};

}  // namespace sunder::viewer

#pragma once

#include "marks.h"
#include "overlays.h"
#include "playback.h"
#include "sunder/scene/feed_drawer.h"

namespace sunder::viewer {

/// How the user wants to see the scene.
struct DisplayOptions {
    Overlays overlays;
    std::string selected;  ///< An object's name, or empty for the scene itself.
    float explode = 0;     ///< How far the selected object's pieces are pushed apart.
    bool outline = false;  ///< Of the selected object.
    bool marks = false;    ///< Its anchors and point of impact.
    bool seams = false;    ///< Between its pieces, even while it is whole.
    bool dust = true;
    bool shadows = true;
    bool antialiasing = true;
};

/// Turns one playback into what the renderer draws.
class SceneDrawer {
public:
    const RenderList& compose(Playback& playback, const DisplayOptions& display);

private:
    bool add_pieces(World& world, DestructibleId id, bool by_stress);

    RenderList list_;
    Marks marks_;
    FeedDrawer piece_painter_{WreckStyle::always_pieces};
    std::uint32_t run_ = 0;  ///< That of the world which it follows.
    float stress_scale_ = 1;
};

struct Surroundings {
    Aabb subject;                 ///< All but the floor.
    std::optional<float> ground;  ///< The underside of the floor, from which the ground goes on to the horizon.
    Lighting lighting;
};

Surroundings survey(Player& player);

}  // namespace sunder::viewer

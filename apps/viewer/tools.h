#pragma once

#include "keys.h"
#include "orbit.h"
#include "playback.h"

namespace sunder::viewer {

enum class Tool : std::uint8_t { shoot, ball, blast, knife, hand, select, anchor, impact };

/// What the mouse does in the scene. Every deed is an event that is added to the scene, or a key of an object.
class Tools {
public:
    /// The buttons, and the chosen tool's values.
    Status show(Playback& playback, const std::string& selected);
    Tool chosen() const { return tool_; }
    /// Reads the mouse and keys. Sets `selected` if an object is picked.
    Status use(Playback& playback, Orbit& orbit, std::string& selected);

private:
    struct Drag {
        float depth = 0;  ///< Along the camera's axis.
        Vec3 goal{0};
        std::uint64_t step = 0;  ///< Of the last pull.
    };

    Status click(Playback& playback, const Ray& ray, std::string& selected) const;
    Status take_hold(Player& player, const Orbit& orbit, const Ray& ray);
    Status drag(Player& player, const Orbit& orbit, const Ray& ray);

    Tool tool_ = Tool::shoot;
    ShotDef shot_;
    float ball_speed_ = 15;
    float ball_mass_ = 20;
    float ball_radius_ = 0.15F;
    BlastDef blast_{.radius = 1.5F, .speed = 8};
    float knife_push_ = 0.5F;
    float anchor_side_ = 0.2F;

    bool in_scene_ = false;  ///< Whether the button that is down was pressed outside the panels.
    std::optional<Drag> grip_;
};

/// Slices the destructibles and cuts the cables that lie behind a line on the screen, between two rays from the eye.
Status cut_between(Player& player, const Ray& from, const Ray& to, float push);

}  // namespace sunder::viewer

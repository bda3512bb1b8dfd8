#pragma once

#include "overlays.h"
#include "playback.h"

#include <map>

namespace sunder::viewer {

/// How the user wants to see the scene.
struct Sight {
    Overlays overlays;
    std::string selected;  ///< An object's name, or empty for the scene itself.
    float explode = 0;     ///< How far the selected object's pieces are pushed apart.
    bool outline = false;  ///< Of the selected object.
    bool dust = true;
    bool shadows = true;
    bool antialiasing = true;
};

/// Turns one playback into what the renderer draws.
class Scenery {
public:
    const RenderList& compose(Playback& playback, const Sight& sight);

private:
    using Layout = std::vector<std::vector<Drawable>>;  ///< For each object.

    void follow(Playback& playback);
    bool add_pieces(const World& world, DestructibleId id, bool by_stress);
    std::shared_ptr<const Mesh> mesh_of(DestructibleId id, const Wreck& wreck, std::uint32_t piece, Mesh Piece::* part);

    RenderList list_;
    Layout before_;
    Layout now_;
    std::optional<std::pair<std::uint32_t, std::uint64_t>> moment_;  ///< The run and step of `now_`.
    std::map<std::pair<DestructibleId, const Mesh*>, std::shared_ptr<const Mesh>> cut_meshes_;
    float stress_scale_ = 1;
};

struct Surroundings {
    Aabb subject;                 ///< All but the floor.
    std::optional<float> ground;  ///< The underside of the floor, from which the ground goes on to the horizon.
    Lighting lighting;
};

Surroundings survey(Player& player);

}  // namespace sunder::viewer

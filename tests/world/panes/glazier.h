// A world with a floor, for panes to break over.
#pragma once

#include "sunder/world/panes.h"
#include "support/logged_world.h"

#include <cmath>
#include <vector>

namespace sunder::test {

inline const PaneDef window{.glass = {.kind = GlassKind::annealed, .size = {1.2F, 1}}, .pose = {{0, 1.2F, 0}}};
inline constexpr ShotDef pistol{.from = {0.1F, 1.3F, 5}};

struct Glazier : LoggedWorld {
    explicit Glazier(const WorldDef& def = {}) : LoggedWorld(def) {
        must(world.add(
            BodyDef{.setup = must(make_setup(Box{{40, 1, 40}})), .pose = {{0, -0.5F, 0}}, .motion = Motion::fixed}));
    }

    void run(float seconds) { take_steps(std::lround(std::ceil(seconds * 60))); }

    double held_share(PaneId id) const {
        return world.panes().glass(id)->held_area() / world.panes().glass(id)->area();
    }

    std::vector<PanePiece> shards(PaneId id) const {
        std::vector<PanePiece> pieces;
        EXPECT_TRUE(world.panes().list_pieces(id, pieces));
        std::erase_if(pieces, [](const PanePiece& piece) { return piece.shard == no_index; });
        return pieces;
    }

    BodyId throw_ball(const Vec3& from, const Vec3& velocity, float mass, float radius = 0.1F) {
        return must(world.add(BodyDef{.setup = must(make_setup(Sphere{radius})),
                                      .pose = {from},
                                      .velocity = velocity,
                                      .mass = {mass},
                                      .properties = {.linear_damping = 0, .gravity_scale = 0}}));
    }
};

}  // namespace sunder::test

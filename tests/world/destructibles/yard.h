// A world with a floor, that keeps its events.
#pragma once

#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"
#include "support/blocks.h"
#include "support/logged_world.h"

#include <algorithm>
#include <vector>

namespace sunder::test {

struct Yard : LoggedWorld {
    explicit Yard(const WorldDef& def = {}) : LoggedWorld(def) {
        must(world.add(BodyDef{.setup = must(make_setup(Box{{200, 2, 200}})),
                               .pose = {{0, -1, 0}},
                               .motion = Motion::fixed,
                               .collision = profiles::block_all}));
    }

    Destructibles& all() { return world.destructibles(); }
    DestructibleId add(const DestructibleDef& def) { return must(world.add(def)); }
    const Structure& structure(DestructibleId id) { return all().wreck(id)->structure(); }
    std::vector<LumpInfo> lumps(DestructibleId id) { return must(all().lumps(id)); }
    float integrity(DestructibleId id) { return must(all().integrity(id)); }

    BodyId add_box(float size, float mass, const Vec3& center, const Vec3& velocity = Vec3(0)) {
        return must(world.add(BodyDef{
            .setup = must(make_setup(Box{Vec3(size)})), .pose = {center}, .velocity = velocity, .mass = {mass}}));
    }

    void run(int steps) { take_steps(steps); }

    const Event& first(EventType type) const { return *std::ranges::find(events, type, &Event::type); }

    /// Where the centre of a piece is now.
    Vec3 place_of(DestructibleId id, std::uint32_t piece) {
        return state(all().body_of(id, piece)).pose.apply(structure(id).graph().piece(piece).center);
    }

    float highest(DestructibleId id) {
        float top = -infinity;
        for (const LumpInfo& lump : lumps(id)) {
            for (const std::uint32_t piece : lump.pieces) top = std::max(top, place_of(id, piece).y);
        }
        return top;
    }
};

/// 3 m wide, 2 m high and 20 cm thick.
inline DestructibleDef brick_wall(std::uint32_t pieces = 120) {
    return {.asset = slab({3, 2, 0.2F}, {.pieces = pieces}, "brick"), .anchors = {footing}};
}

/// Ten cubes of half a metre, numbered from the ground up.
inline DestructibleDef column() {
    return {.asset = slab({0.5F, 5, 0.5F}, grid(1, 10, 1)), .anchors = {footing}};
}

}  // namespace sunder::test

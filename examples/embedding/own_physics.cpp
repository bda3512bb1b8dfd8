// A pane and a wall in a game that has its own physics. Sunder says what broke loose, and the game moves it.
#include "must.h"

#include <sunder/asset/wreck.h>
#include <sunder/glass/glass.h>
#include <sunder/mesh/primitives.h>

#include <algorithm>

using namespace sunder;

/// The game's own rigid body. A real one would also take the hulls and the inertia of its pieces.
struct Body {
    Vec3 center;
    Vec3 velocity;
    double mass = 0;
};

constexpr float tick = 1.0F / 60;
constexpr float ground = -1;

void integrate(Body& body) {
    body.velocity.y -= 9.81F * tick;
    body.center += body.velocity * tick;
    if (body.center.y <= ground) body = {{body.center.x, ground, body.center.z}, Vec3(0), body.mass};
}

void shoot(Glass& glass, std::vector<Body>& bodies) {
    const GlassBreak broken = must(glass.hit({.point = {0.1F, 0.2F}, .speed = 300}));
    for (const ReleasedShard& shard : broken.released) {
        bodies.push_back({shard.piece.center, shard.velocity, shard.piece.mass});
    }
    // broken.remainder is now the mesh and the collider of what stays in the frame.
}

void strike(Wreck& wall, std::vector<Body>& bodies) {
    const Vec3 point(0.3F, 0.4F, 0.1F);
    must(wall.strike({.piece = wall.piece_at(point), .point = point, .energy = 2000}));

    Structure& structure = wall.structure();
    for (const std::uint32_t island : structure.update().islands) {
        if (structure.is_held(island)) continue;  // Still standing: draw it with wall.merged().
        const LumpMass lump = wall.mass_of(structure.pieces_of(island));
        bodies.push_back({lump.center, {0, 0, -2}, lump.mass});
    }
}

int main() {
    Glass glass = must(Glass::create({.size = {1, 1.5F}}));
    const AssetDef brick{.material = must(built_in_material("brick"))};
    const AssetPtr asset = must(Asset::shatter(box_mesh({3, 2, 0.2F}), {.pieces = 150}, brick));
    const Aabb footing{{-2, ground - 1, -1}, {2, ground + 0.01F, 1}};
    Wreck wall = must(Wreck::create({.asset = asset, .anchors = {footing}}));

    std::vector<Body> bodies;
    shoot(glass, bodies);
    const std::size_t shards = bodies.size();
    strike(wall, bodies);
    for (int step = 0; step < 180; ++step) std::ranges::for_each(bodies, integrate);

    std::printf("%zu shards and %zu lumps fell; %.0f%% of the wall stands\n", shards, bodies.size() - shards,
                wall.structure().integrity());
    const bool landed = std::ranges::all_of(bodies, [](const Body& body) { return body.center.y == ground; });
    return shards > 0 && bodies.size() > shards && landed ? 0 : 1;
}

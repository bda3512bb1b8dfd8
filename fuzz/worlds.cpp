#include "worlds.h"

namespace sunder::fuzz {

World small_world(NetworkRole role) {
    World world = *World::create({.physics = {.max_bodies = 256, .max_contacts = 512}, .role = role});
    (void)world.add(BodyDef{.setup = *make_setup(Box{{20, 1, 20}}), .pose = {{0, -0.5F, 0}}, .motion = Motion::fixed});
    return world;
}

Verdict runs_on(World& world) {
    for (int i = 0; i < 2; ++i) (void)world.step();
    std::vector<BodyId> bodies;
    world.physics().list_bodies(bodies);
    for (const BodyId body : bodies) {
        if (!is_finite(*world.physics().pose(body))) return {true, "a body's pose is not finite"};
    }
    return {true};
}

Bytes sealed(const Format& format, Input contents) {
    Bytes copy(contents.begin(), contents.end());
    Archive archive;
    archive.raw(copy.data(), copy.size());
    return archive.seal(format);
}

Bytes unsealed(Input buffer) {
    const Input contents = buffer.subspan(Archive().seal({}).size());
    return {contents.begin(), contents.end()};
}

}  // namespace sunder::fuzz

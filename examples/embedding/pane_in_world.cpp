// Shoots a window, and lets the shards fall. Sunder runs the physics.
#include "must.h"

#include <sunder/world/feed.h>
#include <sunder/world/panes.h>
#include <sunder/world/world.h>

#include <set>

using namespace sunder;

int main() {
    World world = must(World::create());
    const BodySetup floor = must(make_setup(Box{{40, 1, 40}}));
    must(world.add(BodyDef{.setup = floor, .pose = {{0, -0.5F, 0}}, .motion = Motion::fixed}));
    must(world.add(PaneDef{.glass = {.size = {1.2F, 1.5F}}, .pose = {{0, 1.5F, 0}}}));

    must(world.shoot({.from = {0.2F, 1.6F, 5}, .direction = {0, 0, -1}}));

    std::set<InstanceId> fallen;
    for (int frame = 0; frame < 200; ++frame) {
        must(world.advance(1.0 / 90));  // However long the frame took.
        for (const Event& event : world.events()) {
            if (event.type == EventType::broke) std::printf("Crash! %.2f kg of glass\n", event.mass);
        }
        for (const InstanceMove& move : world.changes().moves) {  // A game would move its own nodes.
            if (move.transform.position.y < 0.5F) fallen.insert(move.id);
        }
    }

    std::printf("%zu shards have fallen\n", fallen.size());
    return fallen.empty() ? 1 : 0;
}

#include "world/hits/release.h"

#include "world/debris/debris_system.h"

#include <algorithm>

namespace sunder {

std::vector<BodyId> release_debris(WorldCore& core, NewDebris& loosened) {
    if (loosened.bodies.empty()) return {};
    for (BodyDef& def : loosened.bodies) {
        def.collision = DebrisSystem::of(core).within_budget(def.collision, loosened.bodies.size());
    }
    Result<std::vector<BodyId>> bodies = core.physics().add(loosened.bodies);
    core.check(bodies, loosened.events.front().object);
    for (std::size_t i = 0; i < loosened.bodies.size(); ++i) {
        const BodyDef& def = loosened.bodies[i];
        Event event = loosened.events[i];
        event.type = bodies ? EventType::created : EventType::dust;
        event.body = bodies ? (*bodies)[i] : BodyId();
        if (bodies && def.motion == Motion::dynamic) {
            DebrisSystem::of(core).track(event.body, loosened.sizes[i], def.properties.cosmetic);
        }
        core.emit(std::move(event));
    }
    return bodies ? *std::move(bodies) : std::vector<BodyId>();
}

void merge_event(Event& sum, const Event& one) {
    const float share = one.mass > 0 ? one.mass / (sum.mass + one.mass) : 0;
    sum.point = glm::mix(sum.point, one.point, share);
    sum.velocity = glm::mix(sum.velocity, one.velocity, share);
    sum.mass += one.mass;
    sum.count += one.count;
    sum.depth = std::max(sum.depth, one.depth);
    sum.bounds.include(one.bounds);
    if (one.size <= sum.size) return;
    sum.size = one.size;
    sum.part = one.part;
    sum.material = one.material;
}

}  // namespace sunder

#include "world/hits/release.h"

#include "world/debris/debris_part.h"

#include <algorithm>

namespace sunder {

std::vector<BodyId> release_debris(WorldCore& core, Loosened& loosened) {
    if (loosened.bodies.empty()) return {};
    for (BodyDef& def : loosened.bodies) {
        def.collision = DebrisPart::of(core).within_budget(def.collision, loosened.bodies.size());
    }
    Result<std::vector<BodyId>> bodies = core.physics().add(loosened.bodies);
    core.check(bodies, loosened.events.front().object);
    for (std::size_t i = 0; i < loosened.bodies.size(); ++i) {
        const BodyDef& def = loosened.bodies[i];
        Event event = loosened.events[i];
        event.type = bodies ? EventType::created : EventType::dust;
        event.body = bodies ? (*bodies)[i] : BodyId();
        if (bodies && def.motion == Motion::dynamic) {
            DebrisPart::of(core).track(event.body, loosened.sizes[i], def.properties.cosmetic);
        }
        core.emit(std::move(event));
    }
    return bodies ? *std::move(bodies) : std::vector<BodyId>();
}

void add_up(Event& sum, const Event& part) {
    const float share = part.mass > 0 ? part.mass / (sum.mass + part.mass) : 0;
    sum.point = glm::mix(sum.point, part.point, share);
    sum.velocity = glm::mix(sum.velocity, part.velocity, share);
    sum.mass += part.mass;
    sum.count += part.count;
    sum.depth = std::max(sum.depth, part.depth);
    sum.bounds.include(part.bounds);
    if (part.size <= sum.size) return;
    sum.size = part.size;
    sum.part = part.part;
    sum.material = part.material;
}

}  // namespace sunder

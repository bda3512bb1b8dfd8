#include "world/destructibles/lump_events.h"

#include <algorithm>

namespace sunder {

Event describe(ObjectId id, const Destructible& object, EventType type, BodyId body,
               std::span<const std::uint32_t> pieces, const LumpMass& mass, const BodyState& state) {
    Event event{.type = type, .object = id, .body = body};
    if (const std::optional<Cause>& cause = object.pending.cause) {
        event.other = cause->other;
        event.normal = cause->normal;
        event.speed = cause->speed;
        event.impulse = cause->impulse;
    }
    if (pieces.empty()) return event;
    Aabb bounds;
    for (const std::uint32_t piece : pieces) {
        bounds.include(object.wreck->bounds_of(piece));
        event.depth = std::max(event.depth, object.wreck->depth_of(piece));
    }
    event.part = pieces.front();
    event.point = state.pose.apply(mass.center);
    event.velocity = state.velocity_at(event.point);
    event.size = size_of_volume(mass.volume);
    event.mass = mass.mass;
    event.count = static_cast<std::uint32_t>(pieces.size());
    event.bounds = transformed(bounds, state.pose);
    event.material = &object.structure().graph().material_of(pieces.front());
    return event;
}

void add_up(Event& sum, const Event& lump) {
    const float share = lump.mass / (sum.mass + lump.mass);
    sum.point = glm::mix(sum.point, lump.point, share);
    sum.velocity = glm::mix(sum.velocity, lump.velocity, share);
    sum.mass += lump.mass;
    sum.count += lump.count;
    sum.depth = std::max(sum.depth, lump.depth);
    sum.bounds.include(lump.bounds);
    if (lump.size <= sum.size) return;
    sum.size = lump.size;
    sum.part = lump.part;
    sum.material = lump.material;
}

}  // namespace sunder

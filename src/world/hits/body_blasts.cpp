// A body is taken as its box, and each eighth of that is looked at by itself.
#include "world/hits/body_blasts.h"

#include <algorithm>

namespace sunder {
namespace {

struct Outline {
    Pose pose;
    Aabb box;
    float fullness = 1;  ///< Its area over that of the box, as they are seen from afar.
};

Outline outline_for_blast(const Physics& physics, BodyId body) {
    const Result<BodyDef> def = physics.def(body);
    if (!def) return {{}, *physics.bounds(body)};
    Outline outline{def->pose};
    outline.box.include(def->setup.bounds().min * def->scale);
    outline.box.include(def->setup.bounds().max * def->scale);
    const Vec3 size = def->setup.bounds().size();
    outline.fullness = std::clamp(def->setup.volume() / (size.x * size.y * size.z), 0.3F, 1.0F);
    return outline;
}

/// The velocity that a charge would give to the whole body, if all of it were struck as the line through `point` is.
Vec3 thrown_by_charge(const BlastDef& blast, const Outline& outline, float mass, const Vec3& point) {
    const Vec3 from = outline.pose.unapply(blast.center);
    const Vec3 way = normalize_or(point - from, Vec3(0, 1, 0));
    float distance = 1e-3F;
    for (int axis = 0; axis < 3; ++axis) {
        if (way[axis] == 0) continue;
        distance =
            std::max(distance, ((way[axis] > 0 ? outline.box.min : outline.box.max)[axis] - from[axis]) / way[axis]);
    }
    const Vec3 size = outline.box.size();
    const float area =
        outline.fullness * glm::dot(glm::abs(way), Vec3(size.y * size.z, size.z * size.x, size.x * size.y));
    return blast_velocity(blast, outline.pose.apply(from + way * distance), mass / area);
}

}  // namespace

void throw_bodies(WorldCore& core, const BlastDef& blast, const BlastCover& cover, ObjectKind kind) {
    Physics& physics = core.physics();
    std::vector<BodyId> bodies;
    physics.bodies_in(Aabb{blast.center, blast.center}.grown(blast_reach(blast)), bodies);
    for (const BodyId body : bodies) {
        const BodyState state = *physics.state(body);
        if (state.motion != Motion::dynamic || owner_of(body, *physics.tag(body)).kind != kind) continue;
        const Outline outline = outline_for_blast(physics, body);
        const float mass = physics.mass(body)->mass;
        Vec3 velocity(0);
        float seen = 0;
        for (int eighth = 0; eighth < 8; ++eighth) {
            const Vec3 corner(eighth & 1, eighth >> 1 & 1, eighth >> 2);
            const Vec3 point = outline.box.center() + (corner - 0.5F) * outline.box.size() / 2.0F;
            if (!cover.exposes(outline.pose.apply(point), body)) continue;
            seen += 0.125F;
            if (blast.charge > 0) velocity += thrown_by_charge(blast, outline, mass, point) / 8.0F;
        }
        if (blast.charge == 0) velocity = seen * blast_velocity(blast, state.center);
        if (seen > 0) core.check(physics.add_impulse(body, mass * velocity));
    }
}

}  // namespace sunder

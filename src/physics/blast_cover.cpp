#include "physics/blast_cover.h"

#include "physics/query_matcher.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace sunder {
namespace {

/// Metres. A blast that is set off on a surface, or no deeper than the second under it, is taken to be the first above.
constexpr float eye_height = 0.02F;
constexpr float deepest_on_surface = 0.1F;

const QueryFilter what_stops_shots{.channel = Channel::projectile};

}  // namespace

BlastCover::BlastCover(const Physics& physics, const Vec3& center, float reach, float least_mass)
    : physics_(physics), eye_(center) {
    const std::optional<Hit> surface = physics.closest_point(center, eye_height, what_stops_shots);
    if (surface && surface->distance > -deepest_on_surface && physics.state(surface->body)->motion == Motion::fixed) {
        // Where two solids meet, the way out of one may lead into the other.
        const Vec3 outside = surface->point + eye_height * surface->normal;
        const std::optional<Hit> other = physics.closest_point(outside, eye_height / 2, what_stops_shots);
        if (!other || other->distance > 0 || physics.state(other->body)->motion != Motion::fixed) eye_ = outside;
    }
    const Physics::Data& data = physics.data();
    data.system.for_bodies_in(Aabb{center, center}.grown(reach), [&](const JPH::Body& body) {
        const BodyRecord* record = data.bodies.record_of(body);
        const BodyId id = data.bodies.id_of(body);
        if (record != nullptr && record->tag.owner != 0) return;
        if (!body.IsDynamic() || physics.mass(id)->mass >= least_mass) add(id);
    });
}

void BlastCover::add(BodyId body) {
    add(body, {});
}

void BlastCover::add(BodyId id, const BodySetup& shapes) {
    const Physics::Data& data = physics_.data();
    const JPH::Body* body = data.bodies.jolt_body(id);
    if (body == nullptr || QueryMatcher(data, what_stops_shots).response_of(*body) != Response::block) return;
    const Pose pose{plain(body->GetPosition()), plain(body->GetRotation())};
    const Aabb bounds = shapes ? transformed(shapes.bounds(), pose) : plain(body->GetWorldSpaceBounds());
    const Shield shield{id, shapes, inverse(pose), bounds};
    if (!blocks(shield, Vec3(0, 1e-4F, 0))) shields_.push_back(shield);
}

bool BlastCover::blocks(const Shield& shield, const Vec3& way) const {
    if (!shield.bounds.overlaps({glm::min(eye_, eye_ + way), glm::max(eye_, eye_ + way)})) return false;
    const JPH::Shape& shape =
        shield.shapes ? *shield.shapes.data().simple.root : *physics_.data().bodies.jolt_body(shield.body)->GetShape();
    const JPH::RayCast ray{jolt(shield.to_shapes.apply(eye_)) - shape.GetCenterOfMass(),
                           jolt(shield.to_shapes.rotation * way)};
    JPH::AnyHitCollisionCollector<JPH::CastRayCollector> found;
    shape.CastRay(ray, {}, {}, found);
    return found.HadHit();
}

bool BlastCover::exposes(const Vec3& point, BodyId ignored) const {
    // It stops a little short, as the point may lie on the ground.
    const Vec3 way = point - eye_ - eye_height * normalize_or(point - eye_, Vec3(0));
    return std::ranges::none_of(shields_,
                                [&](const Shield& shield) { return shield.body != ignored && blocks(shield, way); });
}

}  // namespace sunder

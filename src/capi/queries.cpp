#include "capi/world.h"

namespace sunder::capi {

/// A QueryFilter that owns its list.
struct Filter : QueryFilter {
    ObjectId ignored_owner;
    std::vector<BodyId> ignored;
    bool use_complex = false;

    QueryFilter view() const {
        return {channel, at_least, on_channels, use_complex, simulated, ignored, ignored_owner.packed()};
    }
};

SUNDER_MIRROR(QueryFilter, channel, on_channels, ignored_owner, ignored, at_least, use_complex, simulated, cables);
SUNDER_MIRROR(Ray, from, direction, distance);
SUNDER_MIRROR(Sweep, shape, displacement);

namespace {

template <class Probe, std::optional<Hit> (Physics::*Query)(const Probe&, const QueryFilter&) const>
std::optional<Hit> nearest(const Physics& physics, const Probe& probe, const Filter& filter) {
    return (physics.*Query)(probe, filter.view());
}

template <class Probe, Status (Physics::*Query)(const Probe&, const QueryFilter&, std::vector<Hit>&) const>
Result<std::vector<Hit>> every(const Physics& physics, const Probe& probe, const Filter& filter) {
    std::vector<Hit> hits;
    SUNDER_TRY((physics.*Query)(probe, filter.view(), hits));
    return hits;
}

Result<std::vector<BodyId>> overlapping(const Physics& physics, BodyId body) {
    std::vector<BodyId> bodies;
    SUNDER_TRY(physics.overlapping(body, bodies));
    return bodies;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SunderStatus sunder_query_filter_init(SunderQueryFilter* def, uint32_t struct_size) {
    return init(__func__, def, struct_size, given<SunderQueryFilter>(Filter{}));
}

SunderStatus sunder_physics_cast_ray(SunderWorld world, const SunderRay* ray, const SunderQueryFilter* filter,
                                     SunderHit* hit) {
    return SUNDER_CALL(world, &nearest<Ray, &Physics::cast_ray>, Into(hit), ray, filter);
}

SunderStatus sunder_physics_sweep(SunderWorld world, const SunderSweep* sweep, const SunderQueryFilter* filter,
                                  SunderHit* hit) {
    return SUNDER_CALL(world, &nearest<Sweep, &Physics::sweep>, Into(hit), sweep, filter);
}

SunderStatus sunder_physics_closest_point(SunderWorld world, SunderVec3 point, float reach,
                                          const SunderQueryFilter* filter, SunderHit* hit) {
    const auto work = [](const Physics& physics, const Vec3& from, float within, const Filter& only) {
        return physics.closest_point(from, within, only.view());
    };
    return SUNDER_CALL(world, work, Into(hit), point, reach, filter);
}

SunderStatus sunder_physics_cast_ray_all(SunderWorld world, const SunderRay* ray, const SunderQueryFilter* filter,
                                         SunderHit* hits, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &every<Ray, &Physics::cast_ray>, List(hits, capacity, count), ray, filter);
}

SunderStatus sunder_physics_sweep_all(SunderWorld world, const SunderSweep* sweep, const SunderQueryFilter* filter,
                                      SunderHit* hits, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &every<Sweep, &Physics::sweep>, List(hits, capacity, count), sweep, filter);
}

SunderStatus sunder_physics_overlap(SunderWorld world, const SunderShape* shape, const SunderQueryFilter* filter,
                                    SunderHit* hits, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &every<Shape, &Physics::overlap>, List(hits, capacity, count), shape, filter);
}

SunderStatus sunder_physics_overlapping(SunderWorld world, SunderBodyId body, SunderBodyId* bodies, uint32_t capacity,
                                        uint32_t* count) {
    return SUNDER_CALL(world, &overlapping, List(bodies, capacity, count), body);
}

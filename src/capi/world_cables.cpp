#include "sunder/capi/world_cables.h"

#include "capi/cable.h"
#include "capi/structure.h"
#include "capi/world.h"

namespace sunder::capi {

SUNDER_MIRROR(CableTie, to, point);
SUNDER_MIRROR(CableDef, segments, start, end, properties, route, ties, collision, start_free, end_free, length, pulls,
              key);
SUNDER_MIRROR(CableStrand, cable, index);

namespace {

Result<std::span<const Vec3>> interpolated_points(HostedWorld& world, CableStrand strand) {
    return filled(world.cables().interpolated_points(strand, world.cable_points), world.cable_points);
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(cable_def, CableDef)

SunderStatus sunder_world_add_cable(SunderWorld world, const SunderCableDef* def, SunderCableId* cable) {
    return SUNDER_CALL(world, with<const CableDef&>(&World::add), Maybe(cable), def);
}

SunderStatus sunder_cables_attach(SunderWorld world, SunderCableStrand strand, uint32_t point,
                                  const SunderAttachment* to) {
    return SUNDER_CALL(world, &Cables::attach, none, strand, point, to);
}

SunderStatus sunder_cables_release(SunderWorld world, SunderCableStrand strand, uint32_t point) {
    return SUNDER_CALL(world, &Cables::release, none, strand, point);
}

SunderStatus sunder_cables_reel(SunderWorld world, SunderCableStrand strand, float length, float speed) {
    return SUNDER_CALL(world, &Cables::reel, none, strand, length, speed);
}

SunderStatus sunder_cables_cut(SunderWorld world, SunderCableStrand strand, float fraction, SunderCableStrand* rest) {
    return SUNDER_CALL(world, &Cables::cut, Maybe(rest), strand, fraction);
}

SunderStatus sunder_cables_slice(SunderWorld world, SunderCableId cable, const SunderBlade* blade, float speed,
                                 uint32_t* cuts) {
    return SUNDER_CALL(world, &Cables::slice, Maybe(cuts), cable, blade, speed);
}

SunderStatus sunder_cables_set_properties(SunderWorld world, SunderCableStrand strand,
                                          const SunderCableProperties* properties) {
    return SUNDER_CALL(world, &Cables::set_properties, none, strand, properties);
}

SunderStatus sunder_cables_set_paused(SunderWorld world, SunderCableId cable, SunderFlag paused) {
    return SUNDER_CALL(world, &Cables::set_paused, none, cable, paused);
}

SunderStatus sunder_cables_strand_count(SunderWorld world, SunderCableId cable, uint32_t* strands) {
    return SUNDER_CALL(world, &Cables::strand_count, Into(strands), cable);
}

SunderStatus sunder_cables_points(SunderWorld world, SunderCableStrand strand, SunderVec3* points, uint32_t capacity,
                                  uint32_t* count) {
    return SUNDER_CALL(world, &Cables::points, List(points, capacity, count), strand);
}

SunderStatus sunder_cables_interpolated_points(SunderWorld world, SunderCableStrand strand, SunderVec3* points,
                                               uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &interpolated_points, List(points, capacity, count), strand);
}

SunderStatus sunder_cables_distances(SunderWorld world, SunderCableStrand strand, float* distances, uint32_t capacity,
                                     uint32_t* count) {
    return SUNDER_CALL(world, &Cables::distances, List(distances, capacity, count), strand);
}

SunderStatus sunder_cables_fraction_near(SunderWorld world, SunderCableStrand strand, SunderVec3 place,
                                         float* fraction) {
    return SUNDER_CALL(world, &Cables::fraction_near, Into(fraction), strand, place);
}

SunderStatus sunder_cables_tension(SunderWorld world, SunderCableStrand strand, const float* fraction, float* tension) {
    return SUNDER_CALL(world, &Cables::tension, Into(tension), strand, fraction);
}

SunderStatus sunder_cables_length(SunderWorld world, SunderCableStrand strand, float* length) {
    return SUNDER_CALL(world, &Cables::length, Into(length), strand);
}

SunderStatus sunder_cables_awake(SunderWorld world, SunderCableStrand strand, SunderFlag* awake) {
    return SUNDER_CALL(world, &Cables::awake, Into(awake), strand);
}

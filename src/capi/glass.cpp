#include "capi/glass.h"

namespace sunder::capi {

static_assert(static_cast<int>(ShardState::broken) == SUNDER_SHARD_BROKEN);

SUNDER_MIRROR(GlassHit, point, direction, speed, mass, radius, seed, z);
SUNDER_MIRROR(CrackDepth, from_z, to_z, through);
SUNDER_MIRROR(GlassPlace, point, normal, bounds, cracked);
SUNDER_MIRROR(Shard, state, parent, area, center);
SUNDER_MIRROR(ReleasedShard, id, release_time, velocity, spin, burst);
SUNDER_MIRROR(GlassDust, id, center, velocity, area, mass, release_time);
SUNDER_MIRROR(GlassOutcome, touched, point, radial_cracks, impulse);

namespace {

Fragments released_fragments(const GlassBreak& result) {
    Fragments fragments;
    for (const ReleasedShard& shard : result.released) fragments.pieces.push_back(shard.piece);
    return fragments;
}

Fragments as_fragments(GlassRemainder remainder) {
    Fragments fragments;
    if (remainder.hulls.empty()) return fragments;
    fragments.pieces.push_back({.mesh = std::move(remainder.mesh), .hulls = std::move(remainder.hulls)});
    return fragments;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(glass_def, GlassDef)
SUNDER_INIT(glass_hit, GlassHit)
SUNDER_DESTROY(glass, Glass)
SUNDER_DESTROY(glass_break, GlassBreak)

SunderStatus sunder_glass_break_outcome(SunderGlassBreak result, SunderGlassOutcome* outcome) {
    const auto work = [](const GlassBreak& of) { return given<SunderGlassOutcome>(of); };
    return SUNDER_CALL(result, work, Into(outcome));
}

SunderStatus sunder_glass_break_released(SunderGlassBreak result, SunderReleasedShard* shards, uint32_t capacity,
                                         uint32_t* count) {
    const auto work = [](const GlassBreak& of) { return std::span(of.released); };
    return SUNDER_CALL(result, work, List(shards, capacity, count));
}

SunderStatus sunder_glass_break_dust(SunderGlassBreak result, SunderGlassDust* dust, uint32_t capacity,
                                     uint32_t* count) {
    const auto work = [](const GlassBreak& of) { return std::span(of.dust); };
    return SUNDER_CALL(result, work, List(dust, capacity, count));
}

SunderStatus sunder_glass_break_fragments(SunderGlassBreak result, SunderFragments* fragments) {
    return SUNDER_CALL(result, &released_fragments, Made(fragments));
}

SunderStatus sunder_glass_break_remainder(SunderGlassBreak result, SunderFragments* fragments) {
    const auto work = [](const GlassBreak& of) { return as_fragments(of.remainder); };
    return SUNDER_CALL(result, work, Made(fragments));
}

SunderStatus sunder_glass_create(SunderContext context, const SunderGlassDef* def, SunderGlass* glass) {
    return SUNDER_CALL(context, &Glass::create, Made(glass), def);
}

SunderStatus sunder_glass_hit(SunderGlass glass, const SunderGlassHit* hit, SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &Glass::hit, Made(result), hit);
}

SunderStatus sunder_glass_shatter(SunderGlass glass, const SunderGlassHit* hit, SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &Glass::shatter, Made(result), hit);
}

SunderStatus sunder_glass_crack(SunderGlass glass, const SunderGlassHit* hit, SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &Glass::crack, Made(result), hit);
}

SunderStatus sunder_glass_break_shard(SunderGlass glass, uint32_t id, const SunderGlassHit* hit,
                                      SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &Glass::break_shard, Made(result), id, hit);
}

SunderStatus sunder_glass_let_go(SunderGlass glass, SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &Glass::let_go, Made(result));
}

SunderStatus sunder_glass_take_out(SunderGlass glass, const uint32_t* ids, uint32_t ids_count,
                                   SunderGlassBreak* result) {
    return SUNDER_CALL(glass, &Glass::take_out, Made(result), Items(ids, ids_count));
}

SunderStatus sunder_glass_area(SunderGlass glass, double* area) {
    return SUNDER_CALL(glass, &Glass::area, Into(area));
}

SunderStatus sunder_glass_held_area(SunderGlass glass, double* area) {
    return SUNDER_CALL(glass, &Glass::held_area, Into(area));
}

SunderStatus sunder_glass_shards(SunderGlass glass, SunderShard* shards, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(glass, &Glass::shards, List(shards, capacity, count));
}

SunderStatus sunder_glass_shard_at(SunderGlass glass, SunderVec2 point, uint32_t* id) {
    const auto work = [](const Glass& of, const Vec2& at) { return of.shard_at(at); };
    return SUNDER_CALL(glass, work, Into(id), point);
}

SunderStatus sunder_glass_shard_near(SunderGlass glass, SunderVec3 point, uint32_t* id) {
    const auto work = [](const Glass& of, const Vec3& at) { return of.shard_at(Vec2(at), at.z); };
    return SUNDER_CALL(glass, work, Into(id), point);
}

SunderStatus sunder_glass_nearest(SunderGlass glass, SunderVec3 point, SunderGlassPlace* place) {
    return SUNDER_CALL(glass, &Glass::nearest, Into(place), point);
}

SunderStatus sunder_glass_crack_depths(SunderGlass glass, SunderFlag dice, SunderCrackDepth* depths, uint32_t capacity,
                                       uint32_t* count) {
    const auto work = [](const Glass& of, bool of_dice) { return of_dice ? of.dice_cracks() : of.cracks(); };
    return SUNDER_CALL(glass, work, List(depths, capacity, count), dice);
}

SunderStatus sunder_glass_cracks(SunderGlass glass, SunderCrack* cracks, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(glass, &Glass::cracks, List(cracks, capacity, count));
}

SunderStatus sunder_glass_dice_cracks(SunderGlass glass, SunderCrack* cracks, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(glass, &Glass::dice_cracks, List(cracks, capacity, count));
}

SunderStatus sunder_glass_remainder(SunderGlass glass, SunderFragments* fragments) {
    const auto work = [](const Glass& of) { return as_fragments(of.remainder()); };
    return SUNDER_CALL(glass, work, Made(fragments));
}

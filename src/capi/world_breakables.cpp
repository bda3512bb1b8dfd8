#include "sunder/capi/world_breakables.h"

#include "capi/glass.h"
#include "capi/structure.h"
#include "capi/world.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"

namespace sunder::capi {

SUNDER_MIRROR(Activation, by_contact, by_damage, by_lost_connection, by_call, floating, speed, offset);
SUNDER_MIRROR(DestructibleDef, pose, asset, collision, debris_collision, collapse, anchors, velocity, angular_velocity,
              stress, solidity, activation, refracture, collapse_at_start, collapse_below, least_size, cosmetic_size,
              key, foundations, shot_damage, refracture_by_contact);
SUNDER_MIRROR(DamageDef, piece, point, amount, radius, impulse);
SUNDER_MIRROR(HitboxDef, amount, shape, source, impulse);
SUNDER_MIRROR(ShardDef, lifetime, collision, linear_damping, angular_damping, gravity_scale, mass, rebreak_area,
              rebreak_depth, cosmetic_area);
SUNDER_MIRROR(PaneDef, pose, glass, shards, material, collision, mount, mount_part, scale, key);
SUNDER_MIRROR(PaneHit, point, direction, speed, mass, radius, seed);
SUNDER_MIRROR(PanePiece, body, shard, transform);
SUNDER_MIRROR(DebrisBudget, max_awake, max_total, crowd, fade_seconds, focus);
SUNDER_MIRROR(DebrisCounts, total, awake, frozen, fading);

namespace {

template <class Part, class TypedId>
std::vector<TypedId> listed(const Part& part) {
    std::vector<TypedId> ids;
    part.list(ids);
    return ids;
}

Result<std::span<const Transform>> piece_transforms(HostedWorld& world, DestructibleId id) {
    return filled(world.destructibles().piece_transforms(id, world.transforms), world.transforms);
}

Status activate(Destructibles& destructibles, DestructibleId id, std::uint32_t piece) {
    return piece == no_index ? destructibles.activate(id) : destructibles.activate(id, piece);
}

Result<std::span<const PanePiece>> list_pieces(HostedWorld& world, PaneId id) {
    return filled(world.panes().list_pieces(id, world.pane_pieces), world.pane_pieces);
}

Result<Fragments> meshes_of(HostedWorld& world, PaneId id) {
    SUNDER_TRY(list_pieces(world, id));
    Fragments fragments;
    for (const PanePiece& piece : world.pane_pieces)
        fragments.pieces.push_back({.mesh = piece.mesh ? *piece.mesh : Mesh{}});
    return fragments;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(destructible_def, DestructibleDef)
SUNDER_INIT(damage_def, DamageDef)
SUNDER_INIT(hitbox_def, HitboxDef)
SUNDER_INIT(shard_def, ShardDef)
SUNDER_INIT(pane_def, PaneDef)
SUNDER_INIT(pane_hit, PaneHit)
SUNDER_INIT(debris_budget, DebrisBudget)

SunderStatus sunder_world_add_destructible(SunderWorld world, const SunderDestructibleDef* def,
                                           SunderDestructibleId* id) {
    return SUNDER_CALL(world, with<const DestructibleDef&>(&World::add), Maybe(id), def);
}

SunderStatus sunder_destructibles_list(SunderWorld world, SunderDestructibleId* ids, uint32_t capacity,
                                       uint32_t* count) {
    return SUNDER_CALL(world, &listed<Destructibles, DestructibleId>, List(ids, capacity, count));
}

SunderStatus sunder_destructibles_wreck(SunderWorld world, SunderDestructibleId id, SunderWreck* wreck) {
    const auto work = [](const Destructibles& all, DestructibleId one) { return *all.wreck(one); };
    return SUNDER_CALL(world, work, Made(wreck), id);
}

SunderStatus sunder_destructibles_fragments(SunderWorld world, SunderDestructibleId id, uint32_t first,
                                            SunderFragments* fragments) {
    const auto work = [](const Destructibles& all, DestructibleId one, std::uint32_t from) {
        return fragments_of(*all.wreck(one), from);
    };
    return SUNDER_CALL(world, work, Made(fragments), id, first);
}

SunderStatus sunder_destructibles_whole_body(SunderWorld world, SunderDestructibleId id, SunderBodyId* body) {
    return SUNDER_CALL(world, &Destructibles::whole_body, Into(body), id);
}

SunderStatus sunder_destructibles_body_of(SunderWorld world, SunderDestructibleId id, uint32_t piece,
                                          SunderBodyId* body) {
    return SUNDER_CALL(world, &Destructibles::body_of, Into(body), id, piece);
}

SunderStatus sunder_destructibles_piece_transforms(SunderWorld world, SunderDestructibleId id,
                                                   SunderTransform* transforms, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &piece_transforms, List(transforms, capacity, count), id);
}

SunderStatus sunder_destructibles_integrity(SunderWorld world, SunderDestructibleId id, float* percent) {
    return SUNDER_CALL(world, &Destructibles::integrity, Into(percent), id);
}

SunderStatus sunder_destructibles_damage(SunderWorld world, SunderDestructibleId id, const SunderDamageDef* damage) {
    return SUNDER_CALL(world, &Destructibles::damage, none, id, damage);
}

SunderStatus sunder_destructibles_strike(SunderWorld world, const SunderHitboxDef* hitbox, uint32_t* objects_struck) {
    return SUNDER_CALL(world, &Destructibles::strike, Maybe(objects_struck), hitbox);
}

SunderStatus sunder_destructibles_slice(SunderWorld world, SunderDestructibleId id, const SunderBlade* blade,
                                        float speed) {
    return SUNDER_CALL(world, &Destructibles::slice, none, id, blade, speed);
}

SunderStatus sunder_destructibles_collapse(SunderWorld world, SunderDestructibleId id, const SunderCollapseDef* def) {
    return SUNDER_CALL(world, &Destructibles::collapse, none, id, def);
}

SunderStatus sunder_destructibles_activate(SunderWorld world, SunderDestructibleId id, uint32_t piece) {
    return SUNDER_CALL(world, &activate, none, id, piece);
}

SunderStatus sunder_destructibles_remove_piece(SunderWorld world, SunderDestructibleId id, uint32_t piece) {
    return SUNDER_CALL(world, &Destructibles::remove_piece, none, id, piece);
}

SunderStatus sunder_destructibles_break_bond(SunderWorld world, SunderDestructibleId id, uint32_t bond) {
    return SUNDER_CALL(world, &Destructibles::break_bond, none, id, bond);
}

SunderStatus sunder_world_add_pane(SunderWorld world, const SunderPaneDef* def, SunderPaneId* id) {
    return SUNDER_CALL(world, with<const PaneDef&>(&World::add), Maybe(id), def);
}

SunderStatus sunder_panes_list(SunderWorld world, SunderPaneId* ids, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &listed<Panes, PaneId>, List(ids, capacity, count));
}

SunderStatus sunder_panes_fitted_in(SunderWorld world, SunderDestructibleId id, SunderPaneId* ids, uint32_t capacity,
                                    uint32_t* count) {
    const auto work = [](const Panes& all, DestructibleId owner) { return all.fitted_in(owner); };
    return SUNDER_CALL(world, work, List(ids, capacity, count), id);
}

SunderStatus sunder_panes_pose(SunderWorld world, SunderPaneId id, SunderPose* pose) {
    return SUNDER_CALL(world, &Panes::pose, Into(pose), id);
}

SunderStatus sunder_panes_held_body(SunderWorld world, SunderPaneId id, SunderBodyId* body) {
    return SUNDER_CALL(world, &Panes::held_body, Into(body), id);
}

SunderStatus sunder_panes_body_of(SunderWorld world, SunderPaneId id, uint32_t shard, SunderBodyId* body) {
    return SUNDER_CALL(world, &Panes::body_of, Into(body), id, shard);
}

SunderStatus sunder_panes_list_pieces(SunderWorld world, SunderPaneId id, SunderPanePiece* pieces, uint32_t capacity,
                                      uint32_t* count) {
    return SUNDER_CALL(world, &list_pieces, List(pieces, capacity, count), id);
}

SunderStatus sunder_panes_meshes(SunderWorld world, SunderPaneId id, SunderFragments* meshes) {
    return SUNDER_CALL(world, &meshes_of, Made(meshes), id);
}

SunderStatus sunder_panes_cracks(SunderWorld world, SunderPaneId id, SunderCrack* cracks, uint32_t capacity,
                                 uint32_t* count) {
    const auto work = [](const Panes& all, PaneId one) { return all.glass(one)->cracks(); };
    return SUNDER_CALL(world, work, List(cracks, capacity, count), id);
}

SunderStatus sunder_panes_move(SunderWorld world, SunderPaneId id, const SunderPose* pose) {
    return SUNDER_CALL(world, &Panes::move, none, id, pose);
}

SunderStatus sunder_panes_hit(SunderWorld world, SunderPaneId id, const SunderPaneHit* hit, SunderFlag* touched) {
    return SUNDER_CALL(world, with<PaneId, const PaneHit&>(&Panes::hit), Maybe(touched), id, hit);
}

SunderStatus sunder_panes_shatter(SunderWorld world, SunderPaneId id) {
    return SUNDER_CALL(world, &Panes::shatter, none, id);
}

SunderStatus sunder_panes_let_go(SunderWorld world, SunderPaneId id) {
    return SUNDER_CALL(world, &Panes::let_go, none, id);
}

SunderStatus sunder_panes_reset(SunderWorld world, SunderPaneId id) {
    return SUNDER_CALL(world, &Panes::reset, none, id);
}

SunderStatus sunder_panes_resize(SunderWorld world, SunderPaneId id, SunderVec2 size) {
    return SUNDER_CALL(world, &Panes::resize, none, id, size);
}

SunderStatus sunder_debris_set_budget(SunderWorld world, const SunderDebrisBudget* budget) {
    return SUNDER_CALL(world, &Debris::set_budget, none, budget);
}

SunderStatus sunder_debris_counts(SunderWorld world, SunderDebrisCounts* counts) {
    return SUNDER_CALL(world, &Debris::counts, Into(counts));
}

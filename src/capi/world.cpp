// The world itself.
#include "capi/world.h"

#include "capi/glass.h"
#include "capi/structure.h"
#include "physics/jolt_start.h"

namespace sunder::capi {

SUNDER_ENUM(NetworkRole::replica, SUNDER_ROLE_REPLICA);
SUNDER_ENUM(Overlay::stress, SUNDER_OVERLAY_STRESS);
static_assert(static_cast<int>(EventType::warning) == SUNDER_EVENT_WARNING);
static_assert(static_cast<int>(ObjectKind::link) == SUNDER_OBJECT_LINK);

SUNDER_MIRROR(PhysicsDef, gravity, max_bodies, max_contacts, iterations);
SUNDER_MIRROR(WorldSettings, fewest_pieces_to_bear_weight, steps_between_strains, steps_between_weighings,
              least_load_share, same_load_share, ease_seconds, farthest_eased, calm_distance, calm_steps, wrecks, glass,
              joining_lumps, least_cover_mass);
SUNDER_MIRROR(WorldDef, rate, seed, physics, max_steps, solidity, server, role, settings);
SUNDER_MIRROR(Event, type, part, object, other, body, material, message, time, other_part, point, normal, velocity,
              speed, impulse, size, mass, count, depth, bounds);
SUNDER_MIRROR(ShotDef, from, direction, speed, mass, range, shooter, channel, damage);
SUNDER_MIRROR(Line, from, to, color);

void give(Giver, const Hit& hit, SunderHit& c) {
    c = {given<SunderBodyId>(hit.body),
         given<SunderObjectId>(owner_of(hit.body, hit.tag)),
         given<const char*>(hit.material),
         hit.tag.part,
         hit.shape,
         given<SunderVec3>(hit.point),
         given<SunderVec3>(hit.normal),
         hit.distance,
         hit.depth,
         given<SunderResponse>(hit.response)};
}

void give(Giver, const ShotHit& hit, SunderShotHit& c) {
    c = {given<SunderHit, Hit>(hit), hit.speed, hit.exit_speed};
}

namespace {

Result<World> create_world(WorldDef def, Context* context) {
    def.physics.executor = context;
    Result<World> world = World::create(def);
    if (world && context->allocator().allocate != nullptr && !jolt_follows_scopes()) {
        context->log(SUNDER_LOG_WARNING,
                     "Jolt started before this context, so its memory passes the allocation hook by");
    }
    return world;
}

void log_warnings(const World& world, const Context& context) {
    for (const Event& event : world.events()) {
        if (event.type == EventType::warning) context.log(SUNDER_LOG_WARNING, event.message.c_str());
    }
}

Status step_world(World& world, Context* context) {
    SUNDER_TRY(world.step());
    log_warnings(world, *context);
    return {};
}

Result<std::uint32_t> advance_by(World& world, double seconds, Context* context) {
    Result<std::uint32_t> steps = world.advance(seconds);
    if (steps) log_warnings(world, *context);
    return steps;
}

Result<Pose> locate(const World& world, const Attachment& attachment) {
    const Result<Attachment> pinned = world.pinned(attachment);
    SUNDER_TRY(pinned);
    if (const auto place = world.locate(*pinned)) return place->world;
    return fail(ErrorCode::stale_id, "what it was attached to is gone");
}

auto interpolated_poses(const World& world, BodyIds bodies) {
    return per_body(world.physics(), bodies, [&world](BodyId body) { return world.interpolated_pose(body); });
}

std::vector<Line> overlay_lines(const World& world, Overlay overlay) {
    std::vector<Line> lines;
    world.overlay_lines(overlay, lines);
    return lines;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(physics_def, PhysicsDef)
SUNDER_INIT(world_settings, WorldSettings)
SUNDER_INIT(world_def, WorldDef)
SUNDER_INIT(shot_def, ShotDef)
SUNDER_INIT(blast_def, BlastDef)
SUNDER_DESTROY(world, World)

SunderStatus sunder_world_create(SunderContext context, const SunderWorldDef* def, SunderWorld* world) {
    return SUNDER_CALL(context, &create_world, Made(world), def, own_context);
}

SunderStatus sunder_world_contains(SunderWorld world, SunderObjectId object, SunderFlag* contained) {
    return SUNDER_CALL(world, &World::contains, Into(contained), object);
}

SunderStatus sunder_world_find(SunderWorld world, uint64_t key, SunderObjectId* object) {
    return SUNDER_CALL(world, &World::find, Into(object), key);
}

SunderStatus sunder_world_key_of(SunderWorld world, SunderObjectId object, uint64_t* key) {
    return SUNDER_CALL(world, &World::key_of, Into(key), object);
}

SunderStatus sunder_world_remove(SunderWorld world, SunderObjectId object) {
    return SUNDER_CALL(world, &World::remove, none, object);
}

SunderStatus sunder_world_locate(SunderWorld world, const SunderAttachment* attachment, SunderPose* pose) {
    return SUNDER_CALL(world, &locate, Into(pose), attachment);
}

SunderStatus sunder_world_step(SunderWorld world) {
    return SUNDER_CALL(world, &step_world, none, own_context);
}

SunderStatus sunder_world_advance(SunderWorld world, double frame_seconds, uint32_t* steps) {
    return SUNDER_CALL(world, &advance_by, Maybe(steps), frame_seconds, own_context);
}

SunderStatus sunder_world_blend(SunderWorld world, float* blend) {
    return SUNDER_CALL(world, &World::blend, Into(blend));
}

SunderStatus sunder_world_set_blend(SunderWorld world, float blend) {
    return SUNDER_CALL(world, &World::set_blend, none, blend);
}

SunderStatus sunder_world_step_count(SunderWorld world, uint64_t* steps) {
    return SUNDER_CALL(world, &World::step_count, Into(steps));
}

SunderStatus sunder_world_time(SunderWorld world, double* seconds) {
    return SUNDER_CALL(world, &World::time, Into(seconds));
}

SunderStatus sunder_world_interpolated_poses(SunderWorld world, const SunderBodyId* bodies, uint32_t bodies_count,
                                             SunderPose* poses, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &interpolated_poses, List(poses, capacity, count), Items(bodies, bodies_count));
}

SunderStatus sunder_world_events(SunderWorld world, SunderEvent* events, uint32_t capacity, uint32_t* count) {
    return SUNDER_CALL(world, &World::events, List(events, capacity, count));
}

SunderStatus sunder_world_shoot(SunderWorld world, const SunderShotDef* shot, SunderShotHit* hits, uint32_t capacity,
                                uint32_t* count) {
    return SUNDER_CALL(world, &World::shoot, List(hits, capacity, count), shot);
}

SunderStatus sunder_world_explode(SunderWorld world, const SunderBlastDef* blast) {
    return SUNDER_CALL(world, &World::explode, none, blast);
}

SunderStatus sunder_world_remove_pieces(SunderWorld world, const SunderAabb* box) {
    return SUNDER_CALL(world, &World::remove_pieces, none, box);
}

SunderStatus sunder_world_hash(SunderWorld world, uint64_t* hash) {
    return SUNDER_CALL(world, &World::hash, Into(hash));
}

SunderStatus sunder_world_snapshot(SunderWorld world, uint8_t* bytes, uint32_t capacity, uint32_t* count) {
    const auto work = [](const World& of) { return of.snapshot(); };
    return SUNDER_CALL(world, work, List(bytes, capacity, count));
}

SunderStatus sunder_world_restore(SunderWorld world, const uint8_t* bytes, uint32_t bytes_count) {
    return SUNDER_CALL(world, &World::restore, none, Items(bytes, bytes_count));
}

SunderStatus sunder_world_overlay_lines(SunderWorld world, SunderOverlay overlay, SunderLine* lines, uint32_t capacity,
                                        uint32_t* count) {
    return SUNDER_CALL(world, &overlay_lines, List(lines, capacity, count), overlay);
}

SunderStatus sunder_world_shift_origin(SunderWorld world, SunderVec3 offset) {
    return SUNDER_CALL(world, &World::shift_origin, none, offset);
}

SunderStatus sunder_world_origin(SunderWorld world, SunderDVec3* origin) {
    return SUNDER_CALL(world, &World::origin, Into(origin));
}

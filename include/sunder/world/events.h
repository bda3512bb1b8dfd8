// What happened in a world. Events are polled after the step.
#pragma once

#include "sunder/core/id.h"
#include "sunder/core/math.h"
#include "sunder/mesh/material.h"
#include "sunder/physics/body.h"
#include "sunder/physics/joint.h"
#include "sunder/world/ids.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace sunder {

enum class EventType : std::uint8_t {
    hit,            ///< `object` and `other` struck each other. For a shot there is no `other`.
    overlap_begin,  ///< Of `object` and `other`.
    overlap_end,
    broke,        ///< `object` cracked, tore or lost pieces. `other` is the cause, if it was a thing.
    created,      ///< A lump or shard became a body of its own.
    changed,      ///< What stands within `bounds` has another shape now.
    removed,      ///< Pieces were deleted, or faded out.
    dust,         ///< Pieces too small for bodies came loose or, with no `count`, a shot left a chip: show particles.
    frozen,       ///< Debris was made to rest early, to keep within the budget.
    joint_broke,  ///< `joint` held `object` to `other`.
    detached,     ///< `object` let go of `other`, or lost it.
    caught,       ///< The chain `object` took hold of `other`.
    obstructed,   ///< `other` stopped what `object` was pulling.
    warning,      ///< See `message`: contacts were dropped, the world is full, a structure cannot stand.
};

/// The name in reports: "hit", "overlap_begin", "break".
std::string_view name_of(EventType type);

/// Fields that do not apply keep their defaults. Everything is in world space.
struct Event {
    EventType type = EventType::hit;
    ObjectId object;
    std::uint32_t part = no_index;  ///< The piece, shard or bone of `object`.
    ObjectId other;
    std::uint32_t other_part = no_index;
    BodyId body;  ///< The body of `object` that it concerns.
    JointId joint;

    Vec3 point{0};
    Vec3 normal{0};           ///< Out of `object`.
    Vec3 velocity{0};         ///< Of what came loose.
    float speed = 0;          ///< Of the impact, m/s.
    float impulse = 0;        ///< N s.
    float size = 0;           ///< Of what came loose, in metres across.
    float mass = 0;           ///< Of all that came loose, kg.
    std::uint32_t count = 0;  ///< Pieces or shards.
    std::uint32_t depth = 0;  ///< How many times they had been broken before.
    Aabb bounds;
    const Material* material = nullptr;  ///< Lives as long as the world.
    std::string message;

    double time = 0;  ///< Seconds since the world began.
};

}  // namespace sunder

// The rules of a hit on a wreck or on glass, for any physics engine; and both as bytes. See sunder/asset/hits.h and
// sunder/glass/blows.h.
#ifndef SUNDER_CAPI_HITS_H
#define SUNDER_CAPI_HITS_H

#include "sunder/capi/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Wrecks. Everything is in the asset's space unless it says otherwise.

/// What causes have done to one body, besides the damage to its wreck. Each call that takes it adds to it.
SUNDER_HANDLE(SunderHarm);
SUNDER_API SunderStatus sunder_harm_destroy(SunderHarm handle);
SUNDER_API SunderStatus sunder_harm_create(SunderContext context, SunderHarm* harm);
SUNDER_API SunderStatus sunder_harm_clear(SunderHarm harm);
/// The pieces that took damage themselves, and did not just lose their support.
SUNDER_API SunderStatus sunder_harm_struck(SunderHarm harm, uint32_t* pieces, uint32_t capacity, uint32_t* count);

typedef struct SunderWreckShot {
    uint32_t struct_size;
    uint32_t piece;
    SunderVec3 point;
    SunderVec3 direction;  ///< Of unit length.
    SunderVec3 normal;     ///< Of the surface: the way that chips fly if the shot stops.
    float speed, mass;
    SunderFlag breaks;  ///< If not, it only pushes.
    float damage;       ///< Multiplies what it can break out.
} SunderWreckShot;
SUNDER_API SunderStatus sunder_wreck_shot_init(SunderWreckShot* def, uint32_t struct_size);

/// A body that carries pieces of a wreck, after a step in which it had contacts. In world space.
typedef struct SunderStruckBody {
    uint32_t struct_size;
    SunderPose pose;      ///< Takes the asset's space to the world's.
    SunderFlag moves;     ///< It is dynamic. If not, the next four do not matter.
    uint32_t island;      ///< That it carries.
    SunderLumpMass mass;  ///< As the physics has it, in the asset's space.
    SunderVec3 velocity_change, spin_change;
    float step_seconds;
    uint32_t grain;
    SunderFlag whole;  ///< It has lost nothing yet.
} SunderStruckBody;
SUNDER_API SunderStatus sunder_struck_body_init(SunderStruckBody* def, uint32_t struct_size);

/// Something that has run into it, and that the physics has stopped. In world space.
typedef struct SunderWreckContact {
    uint64_t striker;  ///< Any number that tells it from the other bodies.
    uint32_t piece;
    SunderVec3 point;
    SunderVec3 normal;  ///< Out of the wreck.
    float speed;        ///< At which the two closed.
    float impulse;      ///< As if the two touched nothing else.
    float mass;         ///< Of the striker. Infinite unless it is dynamic.
    SunderAabb bounds;  ///< Of the striker.
    SunderFlag rubble;  ///< It can break too, so the two share the energy.
} SunderWreckContact;

/// A contact in which something gave way. Both bodies keep a share of the motion that the physics took from them.
typedef struct SunderRebound {
    uint32_t contact;
    float kept;
    SunderFlag snapped;  ///< The struck body broke through, which limits the force of all its contacts together.
} SunderRebound;

/// An island that moves. Its velocities are what the harm adds to those of the body that it was in.
typedef struct SunderMover {
    uint32_t island;
    SunderLumpMass mass;
    SunderVec3 velocity, angular_velocity;
    SunderFlag crushed;      ///< It is squeezed out from under the rest.
    SunderFlag knocked_out;  ///< It is being driven out of a hole.
} SunderMover;

/// How a loose lump gave way.
typedef struct SunderSnap {
    float usage;  ///< The stress in the section over its strength. Zero if the lump held.
    SunderFlag crushed;
    SunderVec3 normal;
} SunderSnap;

SUNDER_API SunderStatus sunder_wreck_take_shot(SunderWreck wreck, const SunderWreckShot* shot, SunderHarm harm,
                                               float* exit_speed);
/// `impulse` is shared by what comes loose.
SUNDER_API SunderStatus sunder_wreck_take_blow(SunderWreck wreck, const SunderBlow* blow, SunderVec3 impulse,
                                               SunderHarm harm);
/// Breaks `islands`, which are those of one body, and pushes that.
SUNDER_API SunderStatus sunder_wreck_take_blast(SunderWreck wreck, const uint32_t* islands, uint32_t islands_count,
                                                const SunderBlastDef* blast, SunderHarm harm);
SUNDER_API SunderStatus sunder_wreck_take_slice(SunderWreck wreck, const uint32_t* islands, uint32_t islands_count,
                                                const SunderBlade* blade, float speed, SunderHarm harm);
/// All the contacts of one body in one step, with those of one striker together and the hardest of them first. Every
/// call does the harm, so give room for two rebounds a contact.
SUNDER_API SunderStatus sunder_wreck_take_contacts(SunderWreck wreck, const SunderStruckBody* body,
                                                   const SunderWreckContact* contacts, uint32_t contacts_count,
                                                   SunderHarm harm, SunderRebound* rebounds, uint32_t capacity,
                                                   uint32_t* count);
/// After sunder_structure_update(): shares the harm to one body among `islands`, which are all that moves of it.
SUNDER_API SunderStatus sunder_wreck_share_pushes(SunderWreck wreck, SunderHarm harm, SunderFlag standing,
                                                  const uint32_t* islands, uint32_t islands_count, SunderMover* movers,
                                                  uint32_t capacity, uint32_t* count);
/// Breaks a loose island along its weakest section, if it cannot pass `loads` on to its own mass.
SUNDER_API SunderStatus sunder_structure_shock(SunderStructure structure, uint32_t island, const SunderPointLoad* loads,
                                               uint32_t loads_count, uint32_t grain, SunderSnap* snap);

/// Its damage as versioned, checksummed bytes, with the parts of its cuts and a copy of its asset.
SUNDER_API SunderStatus sunder_wreck_save(SunderWreck wreck, uint8_t* bytes, uint32_t capacity, uint32_t* count);
/// If the def's asset is another fracture of the same model, the wreck has the saved one in its place.
SUNDER_API SunderStatus sunder_wreck_load(SunderContext context, const SunderWreckDef* def, const uint8_t* bytes,
                                          uint32_t bytes_count, SunderWreck* wreck);

// Glass. Everything is in the pane's space. Null settings are the defaults.

/// A body that runs into the glass that is held.
typedef struct SunderGlassContact {
    uint32_t struct_size;
    SunderVec3 point;
    SunderVec3 normal;    ///< Out of the glass, towards the body.
    float speed;          ///< At which the two close.
    SunderVec3 velocity;  ///< Of the body.
    float mass;
    SunderVec3 center;  ///< Of the body,
    float radius;       ///< and the radius of the hole that it needs to pass head on.
    uint32_t seed;
} SunderGlassContact;
SUNDER_API SunderStatus sunder_glass_contact_init(SunderGlassContact* def, uint32_t struct_size);

/// The break's impulse is all that the body loses, if the glass was touched.
SUNDER_API SunderStatus sunder_glass_take_contact(SunderGlass glass, const SunderGlassContact* contact,
                                                  const SunderGlassSettings* settings, SunderGlassBreak* result);
SUNDER_API SunderStatus sunder_glass_take_blast(SunderGlass glass, const SunderBlastDef* blast, uint32_t seed,
                                                const SunderGlassSettings* settings, SunderGlassBreak* result);

/// Its cracks and shards as versioned, checksummed bytes.
SUNDER_API SunderStatus sunder_glass_save(SunderGlass glass, uint8_t* bytes, uint32_t capacity, uint32_t* count);
/// The def must have the outline of the saved glass.
SUNDER_API SunderStatus sunder_glass_load(SunderContext context, const SunderGlassDef* def, const uint8_t* bytes,
                                          uint32_t bytes_count, SunderGlass* glass);

#ifdef __cplusplus
}
#endif
#endif

// Sunder's C API. It is C99, and the library `Sunder::c` exports nothing else. These rules hold for every call.
//
// Names    follow the C++ ones, whose headers say more: Panes::hit() is sunder_panes_hit().
// Space    is metres, kilograms, seconds and radians; right-handed, Y up, counter-clockwise. See capi/conventions.h.
// Status   is SUNDER_OK or the kind of fault, and sunder_last_error() has the message.
// Handles  are made in a context and live until they or it are destroyed. Zero is null. A null or stale handle or id
//          gives SUNDER_STALE_ID. Destroying a handle never harms what was made from it.
// Defs     are the structs that begin with `struct_size`. Fill one with its ..._init(&def, sizeof def), then change
//          what you need. A null def is the defaults. Later versions only add fields at the end: those that a
//          smaller def lacks take their defaults, and the unknown end of a larger one must be zero.
//          Other structs never change.
// Fields   named `x_count` give the length of the array `x`, and `x` counts only if its `has_x` is set.
// Input    is copied before the call returns. Strings are UTF-8.
// Reads    that end in `capacity, count` fill your array, and set `*count` to how many there are. With a null array
//          and no capacity they only count. If the array is too short they fill it and give SUNDER_INCOMPLETE.
// Results  of a call that changes something may be null, unless they are handles.
// Threads  may call at once with different handles, and may share those that are called immutable.
#ifndef SUNDER_H
#define SUNDER_H

#include "sunder/capi/base.h"
#include "sunder/capi/cable.h"
#include "sunder/capi/conventions.h"
#include "sunder/capi/feed.h"
#include "sunder/capi/fracture.h"
#include "sunder/capi/glass.h"
#include "sunder/capi/hits.h"
#include "sunder/capi/jobs.h"
#include "sunder/capi/mesh.h"
#include "sunder/capi/physics.h"
#include "sunder/capi/proxies.h"
#include "sunder/capi/rig.h"
#include "sunder/capi/structure.h"
#include "sunder/capi/world.h"
#include "sunder/capi/world_breakables.h"
#include "sunder/capi/world_cables.h"
#include "sunder/capi/world_rigs.h"

#endif

// Fracture off the main thread: ask now, run the job on any thread, and apply it at the step that you choose.
#ifndef SUNDER_CAPI_JOBS_H
#define SUNDER_CAPI_JOBS_H

#include "sunder/capi/world_breakables.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It owns all that it reads, and its result never depends on who ran it, or when. Any threads may share it.
SUNDER_HANDLE(SunderJob);
SUNDER_API SunderStatus sunder_job_destroy(SunderJob handle);
/// Does the work on this thread, unless some thread has begun it. Call it from a task of your own.
SUNDER_API SunderStatus sunder_job_run(SunderJob job);
/// Whether its result is there. A game that must replay to the same bits does not choose a step by it.
SUNDER_API SunderStatus sunder_job_done(SunderJob job, SunderFlag* done);
/// Waits for the job, or does it if no thread has begun it. Gives its pieces, with their hulls, or its error.
SUNDER_API SunderStatus sunder_job_result(SunderJob job, SunderFragments* fragments);

SUNDER_API SunderStatus sunder_shatter_later(SunderSolid solid, const SunderPatternDef* pattern,
                                             const SunderCutDef* cut, const SunderColliderDef* colliders,
                                             SunderJob* job);
SUNDER_API SunderStatus sunder_slice_later(SunderSolid solid, SunderDVec3 point, SunderDVec3 normal,
                                           const SunderCutDef* cut, const SunderColliderDef* colliders, SunderJob* job);

/// Changes nothing until it is applied.
SUNDER_API SunderStatus sunder_wreck_cut_later(SunderWreck wreck, const SunderPieceCut* cut, SunderJob* job);
/// Waits for the job, and then does as sunder_wreck_cut() would now.
SUNDER_API SunderStatus sunder_wreck_apply(SunderWreck wreck, SunderJob job, uint32_t* parts);

/// In world space, as the object stands when it is asked.
typedef struct SunderCutRequest {
    uint32_t struct_size;
    uint32_t piece;  ///< With SUNDER_NO_INDEX, the nearest to `point`.
    SunderVec3 point;
    SunderVec3 normal;  ///< Of a plane to slice along. With zero, the piece is shattered round `point`.
    uint32_t parts;
    uint32_t seed;
} SunderCutRequest;
SUNDER_API SunderStatus sunder_cut_request_init(SunderCutRequest* def, uint32_t struct_size);

SUNDER_API SunderStatus sunder_destructibles_cut_later(SunderWorld world, SunderDestructibleId id,
                                                       const SunderCutRequest* request, SunderJob* job);
/// Waits for the job, and puts the parts in the piece's place. Those that come loose fly apart at up to `speed`.
SUNDER_API SunderStatus sunder_destructibles_apply(SunderWorld world, SunderDestructibleId id, SunderJob job,
                                                   float speed, uint32_t* parts);

#ifdef __cplusplus
}
#endif
#endif

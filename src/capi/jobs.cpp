#include "sunder/capi/jobs.h"

#include "capi/structure.h"
#include "capi/world.h"
#include "sunder/asset/cut_job.h"
#include "sunder/world/destructibles.h"

namespace sunder::capi {

struct HostedJob : FractureJob {
    explicit HostedJob(const FractureJob& job) : FractureJob(job) {}
    explicit HostedJob(const CutJob& job) : FractureJob(job), cut(job) {}

    std::optional<CutJob> cut;
};

SUNDER_HELD(Job, HostedJob);

SUNDER_MIRROR(CutRequest, piece, point, normal, parts, seed);

namespace {

using JobPtr = std::shared_ptr<const HostedJob>;

Status check_cut(const HostedJob& job) {
    if (job.cut) return {};
    return invalid("only a job from a cut_later call can be applied: read this one with sunder_job_result()");
}

Result<std::uint32_t> apply_to_wreck(Wreck& wreck, const JobPtr& job, Executor* executor) {
    SUNDER_TRY(check_cut(*job));
    return wreck.apply(*job->cut, executor);
}

Result<std::uint32_t> apply_in_world(Destructibles& destructibles, DestructibleId id, const JobPtr& job, float speed) {
    SUNDER_TRY(check_cut(*job));
    return destructibles.apply(id, *job->cut, speed);
}

Status run_here(const AnyJob& job) {
    job.run();
    return {};
}

FractureJob shatter_job(const Solid& solid, const PatternDef& pattern, const CutDef& cut,
                        const ColliderDef& colliders) {
    return shatter_later(solid, pattern, cut, colliders);
}

FractureJob slice_job(const Solid& solid, const DVec3& point, const DVec3& normal, const CutDef& cut,
                      const ColliderDef& colliders) {
    return slice_later(solid, point, normal, cut, colliders);
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(cut_request, CutRequest)
SUNDER_DESTROY(job, Job)

SunderStatus sunder_job_run(SunderJob job) {
    return SUNDER_CALL(job, &run_here, none);
}

SunderStatus sunder_job_done(SunderJob job, SunderFlag* done) {
    return SUNDER_CALL(job, &AnyJob::done, Into(done));
}

SunderStatus sunder_job_result(SunderJob job, SunderFragments* fragments) {
    return SUNDER_CALL(job, &FractureJob::result, Made(fragments), own_context);
}

SunderStatus sunder_shatter_later(SunderSolid solid, const SunderPatternDef* pattern, const SunderCutDef* cut,
                                  const SunderColliderDef* colliders, SunderJob* job) {
    return SUNDER_CALL(solid, &shatter_job, Made(job), pattern, cut, colliders);
}

SunderStatus sunder_slice_later(SunderSolid solid, SunderDVec3 point, SunderDVec3 normal, const SunderCutDef* cut,
                                const SunderColliderDef* colliders, SunderJob* job) {
    return SUNDER_CALL(solid, &slice_job, Made(job), point, normal, cut, colliders);
}

SunderStatus sunder_wreck_cut_later(SunderWreck wreck, const SunderPieceCut* cut, SunderJob* job) {
    return SUNDER_CALL(wreck, &Wreck::cut_later, Made(job), cut);
}

SunderStatus sunder_wreck_apply(SunderWreck wreck, SunderJob job, uint32_t* parts) {
    return SUNDER_CALL(wreck, &apply_to_wreck, Maybe(parts), job, own_context);
}

SunderStatus sunder_destructibles_cut_later(SunderWorld world, SunderDestructibleId id, const SunderCutRequest* request,
                                            SunderJob* job) {
    return SUNDER_CALL(world, &Destructibles::cut_later, Made(job), id, request);
}

SunderStatus sunder_destructibles_apply(SunderWorld world, SunderDestructibleId id, SunderJob job, float speed,
                                        uint32_t* parts) {
    return SUNDER_CALL(world, &apply_in_world, Maybe(parts), id, job, speed);
}

// Rays, sweeps and overlaps. Jolt finds hits in no fixed order, so every tie is broken by body and shape.
#include "core/errors.h"
#include "physics/body_states.h"
#include "physics/checks.h"
#include "physics/query_matcher.h"
#include "physics/soft_search.h"

#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace sunder {
namespace {

constexpr float longest_ray = 1e6F;

/// Skins and cables may have no body.
auto shape_of(const Hit& hit) {
    return std::tuple(hit.body, hit.shape, hit.tag.owner, hit.tag.part);
}

bool nearer(const Hit& a, const Hit& b) {
    return std::tuple(a.distance, b.depth, shape_of(a)) < std::tuple(b.distance, a.depth, shape_of(b));
}

/// Keeps every hit in a list, or without one only the nearest.
class HitCollector {
public:
    explicit HitCollector(std::vector<Hit>* all = nullptr) : all_(all) {
        if (all_ != nullptr) all_->clear();
    }

    /// `fraction` is how far along the cast the hit is.
    void add(const Hit& hit, float fraction = 1) {
        if (all_ != nullptr) return all_->push_back(hit);
        if (!nearest_ || nearer(hit, *nearest_)) nearest_ = hit;
        // A little beyond, so that ties are still found.
        cutoff_ = std::min(cutoff_, fraction * 1.0001F + 1e-7F);
    }

    template <class Collector>
    void narrow(Collector& found) const {
        if (cutoff_ < found.GetEarlyOutFraction()) found.UpdateEarlyOutFraction(cutoff_);
    }

    float cutoff() const { return cutoff_; }
    const std::optional<Hit>& nearest() const { return nearest_; }

    /// Leaves the nearest hit on each shape, in order of bodies and shapes.
    void keep_one_a_shape() {
        const auto order = [](const Hit& h) {
            return std::tuple(shape_of(h), h.distance, -h.depth, h.point.x, h.point.y, h.point.z, h.normal.x,
                              h.normal.y);
        };
        std::ranges::sort(*all_, {}, order);
        all_->erase(std::ranges::unique(*all_, {}, shape_of).begin(), all_->end());
    }

    void sort_by_distance() {
        keep_one_a_shape();
        std::ranges::sort(*all_, nearer);
    }

private:
    std::vector<Hit>* all_;
    std::optional<Hit> nearest_;
    float cutoff_ = FLT_MAX;
};

/// Calls `use(shape)` with Jolt's form of a convex geometry. Only a hull is made on the heap.
template <class Use>
Status with_jolt_shape(const Shape& shape, Use use) {
    SUNDER_TRY(check_pose("a query's shape", shape.pose));
    SUNDER_TRY(check(shape.geometry));
    const auto on_stack = [&](const JPH::Shape& made) {
        made.SetEmbedded();
        use(made);
        return Status{};
    };
    if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) return on_stack(JPH::SphereShape(sphere->radius));
    if (const auto* box = std::get_if<Box>(&shape.geometry)) return on_stack(JPH::BoxShape(jolt(0.5F * box->size), 0));
    if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
        return on_stack(JPH::CapsuleShape(std::max(0.5F * capsule->length, 1e-6F), capsule->radius));
    }
    if (!std::holds_alternative<Hull>(shape.geometry))
        return invalid("a query's shape must be a sphere, box, capsule or hull");
    const Result<CookedShape> cooked = cook_shape(shape.geometry);
    SUNDER_TRY(cooked);
    use(*cooked->data().shape);
    return {};
}

JPH::RMat44 center_transform(const JPH::Shape& shape, const Pose& pose) {
    return JPH::RMat44::sRotationTranslation(jolt(normalized(pose).rotation), jolt_point(pose.position))
        .PreTranslated(shape.GetCenterOfMass());
}

Hit hit_of(const BodyShape& owner, const JPH::CollideShapeResult& result, JPH::RVec3Arg origin, Response response) {
    return {owner,
            plain(origin + result.mContactPointOn2),
            plain(-result.mPenetrationAxis.NormalizedOr(-JPH::Vec3::sAxisY())),
            0,
            result.mPenetrationDepth,
            response};
}

/// A body as a search sees it: see soft_search.h for the like.
struct BodyTarget {
    static constexpr bool two_sided = false;

    BodyTarget(const QueryMatcher& of, const JPH::Body& found, Response answer)
        : search(of), body(found), shape(of.shape_of(found)), response(answer) {}
    std::optional<BodyShape> describe(const JPH::SubShapeID& part) const { return search.describe(body, part); }

    const QueryMatcher& search;
    const JPH::Body& body;
    JPH::TransformedShape shape;
    Response response;
};

/// Calls `visit(target)` for all that the search lets through along the path of a box.
template <class Visit>
void for_targets_along(const QueryMatcher& search, JPH::AABox box, JPH::Vec3Arg path, const HitCollector& findings,
                       Visit visit) {
    auto found = collector<JPH::CastShapeBodyCollector>([&](const JPH::BroadPhaseCastResult& result, auto& self) {
        const JPH::Body* body = search.data().system.find(result.mBodyID);
        const Response response = body != nullptr ? search.response_of(*body) : Response::ignore;
        if (response != Response::ignore) visit(BodyTarget(search, *body, response));
        findings.narrow(self);
    });
    const QueryReach reach{plain(box).grown(1e-3F), plain(path)};
    box.ExpandBy(JPH::Vec3::sReplicate(search.margin() + 1e-3F));
    search.data().system->GetBroadPhaseQuery().CastAABox({box, path}, found);
    for_soft_targets(search, {reach.box, reach.path * std::min(findings.cutoff(), 1.0F)}, visit);
}

Status find_ray_hits(const QueryMatcher& search, const Ray& ray, HitCollector& findings) {
    SUNDER_TRY(check_vector("a ray's start", ray.from));
    const Vec3 direction = normalize_or(ray.direction, Vec3(0));
    if (direction == Vec3(0)) return invalid("a ray's direction must be finite and not zero");
    if (!(ray.distance > 0)) return invalid("a ray's distance must be above zero");
    const float length = std::min(ray.distance, longest_ray);
    const JPH::RRayCast cast(jolt_point(ray.from), jolt(length * direction));

    const auto cast_at = [&](const auto& target) {
        const JPH::TransformedShape& shape = target.shape;
        auto found = collector<JPH::CastRayCollector>([&](const JPH::RayCastResult& result, auto& self) {
            const std::optional<BodyShape> owner = target.describe(result.mSubShapeID2);
            if (!owner) return;
            const JPH::RVec3 point = cast.GetPointOnRay(result.mFraction);
            Vec3 normal =
                result.mFraction > 0 ? plain(shape.GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point)) : -direction;
            if (target.two_sided && glm::dot(normal, direction) > 0) normal = -normal;
            findings.add({*owner, plain(point), normal, result.mFraction * length, 0, target.response},
                         result.mFraction);
            findings.narrow(self);
        });
        findings.narrow(found);
        JPH::RayCastSettings settings;
        if (target.two_sided) settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
        shape.CastRay(cast, settings, found);
    };
    for_targets_along(search, jolt(Aabb{ray.from, ray.from}), cast.mDirection, findings, cast_at);
    return {};
}

/// With `only_ahead`, what the shape touches but is not moving into is passed over.
void find_sweep_hits(const QueryMatcher& search, const JPH::RShapeCast& cast, bool only_ahead, HitCollector& findings) {
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    if (!only_ahead) settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    const JPH::RVec3 origin = cast.mCenterOfMassStart.GetTranslation();
    const float length = cast.mDirection.Length();

    const auto cast_at = [&](const auto& target) {
        auto found = collector<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& result, auto& self) {
            const std::optional<BodyShape> owner = target.describe(result.mSubShapeID2);
            if (!owner) return;
            Hit hit = hit_of(*owner, result, origin, target.response);
            if (only_ahead && glm::dot(hit.normal, plain(cast.mDirection)) > -0.01F * length) return;
            hit.distance = result.mFraction * length;
            hit.depth = result.mFraction > 0 ? 0 : std::max(hit.depth, 0.0F);
            findings.add(hit, result.mFraction);
            findings.narrow(self);
        });
        settings.mBackFaceModeTriangles =
            target.two_sided ? JPH::EBackFaceMode::CollideWithBackFaces : JPH::EBackFaceMode::IgnoreBackFaces;
        target.shape.CastShape(cast, settings, origin, found);
    };
    for_targets_along(search, cast.mShapeWorldBounds, cast.mDirection, findings, cast_at);
}

Status find_sweep_hits(const QueryMatcher& search, const Sweep& sweep, HitCollector& findings) {
    SUNDER_TRY(check_vector("a sweep's displacement", sweep.displacement));
    return with_jolt_shape(sweep.shape, [&](const JPH::Shape& shape) {
        const JPH::RShapeCast cast(&shape, JPH::Vec3::sOne(), center_transform(shape, sweep.shape.pose),
                                   jolt(sweep.displacement));
        find_sweep_hits(search, cast, false, findings);
    });
}

/// Calls `visit(hit)` for what is within `reach` of a shape. The depth of what does not touch it is below zero.
template <class Visit>
Status for_overlaps(const QueryMatcher& search, const Shape& query, float reach, Visit visit) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = reach;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    return with_jolt_shape(query, [&](const JPH::Shape& shape) {
        const JPH::RMat44 transform = center_transform(shape, query.pose);
        const JPH::RVec3 origin = transform.GetTranslation();
        const Aabb box = plain(shape.GetWorldSpaceBounds(transform, JPH::Vec3::sOne())).grown(reach + search.margin());
        const auto collide_with = [&](const auto& target) {
            auto found =
                collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& result, auto& /*self*/) {
                    if (const auto owner = target.describe(result.mSubShapeID2))
                        visit(hit_of(*owner, result, origin, target.response));
                });
            target.shape.CollideShape(&shape, JPH::Vec3::sOne(), transform, settings, origin, found);
        };
        search.data().system.for_bodies_in(box, [&](const JPH::Body& body) {
            const Response response = search.response_of(body);
            if (response != Response::ignore) collide_with(BodyTarget(search, body, response));
        });
        for_soft_targets(search, {box}, collide_with);
    });
}

}  // namespace

std::optional<Hit> Physics::cast_ray(const Ray& ray, const QueryFilter& filter) const {
    HitCollector findings;
    return find_ray_hits({*data_, filter}, ray, findings) ? findings.nearest() : std::nullopt;
}

Status Physics::cast_ray(const Ray& ray, const QueryFilter& filter, std::vector<Hit>& hits) const {
    HitCollector findings(&hits);
    SUNDER_TRY(find_ray_hits({*data_, filter}, ray, findings));
    findings.sort_by_distance();
    return {};
}

std::optional<Hit> Physics::sweep(const Sweep& sweep, const QueryFilter& filter) const {
    HitCollector findings;
    return find_sweep_hits({*data_, filter}, sweep, findings) ? findings.nearest() : std::nullopt;
}

Status Physics::sweep(const Sweep& sweep, const QueryFilter& filter, std::vector<Hit>& hits) const {
    HitCollector findings(&hits);
    SUNDER_TRY(find_sweep_hits({*data_, filter}, sweep, findings));
    findings.sort_by_distance();
    return {};
}

Status Physics::overlap(const Shape& shape, const QueryFilter& filter, std::vector<Hit>& hits) const {
    HitCollector findings(&hits);
    SUNDER_TRY(for_overlaps({*data_, filter}, shape, 0, [&](const Hit& hit) { findings.add(hit); }));
    findings.keep_one_a_shape();
    return {};
}

std::optional<Hit> Physics::closest_point(const Vec3& point, float reach, const QueryFilter& filter) const {
    constexpr float probe = 1e-3F;
    if (!(reach >= 0)) return {};
    HitCollector findings;
    const auto measure = [&](Hit hit) {
        hit.distance = probe - hit.depth;
        hit.depth = std::max(-hit.distance, 0.0F);
        if (hit.distance <= reach) findings.add(hit);
    };
    const Status found =
        for_overlaps({*data_, filter}, {Sphere{probe}, {point}}, std::min(reach, longest_ray), measure);
    return found ? findings.nearest() : std::nullopt;
}

void report_crossings(Physics::Data& data, BodyId id, const BodyRecord& record) {
    std::vector<Hit>& crossed = data.crossed;
    StepReport& report = data.report;
    const std::span<const OverlapPair> overlaps = data.overlaps.pairs();
    const Vec3 path = record.pose.position - record.previous_pose.position;
    const JPH::Shape& shape = *record.form.shape;
    if (glm::length(path) <= shape.GetInnerRadius() || record.form.setup.data().has_triangles) return;
    HitCollector findings(&crossed);
    const JPH::RShapeCast cast(&shape, JPH::Vec3::sOne(), center_transform(shape, record.previous_pose), jolt(path));
    const QueryFilter filter{.at_least = Response::overlap};
    find_sweep_hits({data, filter, id}, cast, true, findings);
    findings.sort_by_distance();
    for (const Hit& hit : crossed) {
        const BodyRecord* other = data.bodies.find(hit.body);
        if (hit.response != Response::overlap || other == nullptr || other->properties.cosmetic) continue;
        OverlapChange change{id, hit.body, record.tag, other->tag, true};
        if (change.b < change.a) change = {hit.body, id, other->tag, record.tag, true};
        const auto same_pair = [&](const OverlapChange& told) { return told.a == change.a && told.b == change.b; };
        if (std::binary_search(overlaps.begin(), overlaps.end(), OverlapPair{change.a, change.b}) ||
            std::ranges::any_of(report.overlaps, same_pair)) {
            continue;
        }
        report.overlaps.push_back(change);
        change.began = false;
        report.overlaps.push_back(change);
    }
}

Result<std::optional<Hit>> Physics::sweep_by(BodyId body, const Vec3& displacement) {
    BodyRecord* record = data_->bodies.find(body);
    if (record == nullptr) return stale_body();
    follow_host(*data_, body, *record);
    SUNDER_TRY(check_vector("a body's displacement", displacement));
    if (record->form.setup.data().has_triangles) return invalid("a triangle mesh or height field cannot be swept");
    const float length = glm::length(displacement);
    HitCollector findings;
    if (length > 0 && record->collision.mode != CollisionMode::off) {
        const JPH::Shape& shape = *record->form.shape;
        const JPH::RShapeCast cast(&shape, JPH::Vec3::sOne(), center_transform(shape, record->pose),
                                   jolt(displacement));
        const QueryFilter filter{.simulated = !answers_queries(record->collision.mode)};
        find_sweep_hits({*data_, filter, body}, cast, true, findings);
    }
    const std::optional<Hit>& hit = findings.nearest();
    const float share = hit ? std::max(hit->distance - tuning.sweep_skin, 0.0F) / length : 1;
    SUNDER_TRY(teleport(body, {record->pose.position + share * displacement, record->pose.rotation}));
    return hit;
}

}  // namespace sunder

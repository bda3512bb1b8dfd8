#include "physics/intrusions.h"

#include "core/saturate.h"
#include "physics/query_matcher.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>

namespace sunder {
namespace {

const QueryFilter simulated_shapes{.channel = Channel::world_dynamic, .simulated = true};

/// Calls `visit(intrusion, depth)` for each pair of shapes that would be within `gap` with `mover` at `pose`.
template <class Visit>
void probe(const Physics::Data& data, const JPH::Body& mover, const Pose& pose, const JPH::Body& target, float gap,
           Visit visit) {
    const QueryMatcher search(data, simulated_shapes);
    const JPH::RVec3 origin = jolt_point(pose.apply(plain(mover.GetShape()->GetCenterOfMass())));
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = gap;
    auto found = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& /*self*/) {
        const std::optional<BodyShape> into = search.describe(target, hit.mSubShapeID2);
        if (!into || !search.describe(mover, hit.mSubShapeID1)) return;
        visit(Intrusion{data.bodies.id_of(mover), *into, plain(origin + hit.mContactPointOn2),
                        plain(-hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero())),
                        plain(mover.GetPointVelocityCOM(hit.mContactPointOn2))},
              hit.mPenetrationDepth);
    });
    JPH::CollisionDispatch::sCollideShapeVsShape(mover.GetShape(), target.GetShape(), JPH::Vec3::sOne(),
                                                 JPH::Vec3::sOne(), JPH::Mat44::sRotation(jolt(pose.rotation)),
                                                 target.GetCenterOfMassTransform().PostTranslated(-origin).ToMat44(),
                                                 {}, {}, settings, found);
}

float travel_of(const BodyRecord& record) {
    return travel_between(record.previous_pose, record.pose, record.form.mass.center, radius_of(*record.body));
}

Aabb swept_bounds(const BodyRecord& record) {
    return plain(record.body->GetWorldSpaceBounds()).grown(travel_of(record) + tuning.grazing_depth);
}

/// The body is tried at several places along its way, each a little further on than it was. So what it has only just
/// reached head on counts, and what it is sunk into sideways by less than that does not.
void follow_into(const Physics::Data& data, const BodyRecord& record, const JPH::Body& target,
                 std::vector<Intrusion>& intrusions) {
    const Vec3 size = record.form.scaled.bounds().size();
    const float stride = std::max(std::min({size.x, size.y, size.z}) / 4, tuning.slop);
    const float grazing = std::min(tuning.grazing_depth, stride);
    const Vec3 ahead = grazing * normalize_or(plain(record.body->GetLinearVelocity()), Vec3(0));
    const int count = saturate_to_int<int>(travel_of(record) / stride + 1, 1, tuning.most_probes);
    const Pose& from = record.previous_pose;
    const Quat turned =
        glm::dot(from.rotation, record.pose.rotation) < 0 ? -record.pose.rotation : record.pose.rotation;
    for (int i = 1; i <= count; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(count);
        const Pose pose{glm::mix(from.position, record.pose.position, share) + ahead,
                        glm::normalize(from.rotation * (1 - share) + turned * share)};
        probe(data, *record.body, pose, target, 0, [&](const Intrusion& found, float depth) {
            const bool closes = -glm::dot(found.velocity, found.normal) > 0.1F * glm::length(found.velocity);
            if (closes && depth > grazing + tuning.slop) intrusions.push_back(found);
        });
    }
}

/// One search serves all the bones of a character.
void find_for_run(const Physics::Data& data, std::span<const BodyId> run, std::vector<Intrusion>& intrusions) {
    const auto is_driven = [&](const BodyRecord* record) {
        return record != nullptr && record->motion == Motion::kinematic && record->body != nullptr &&
               record->previous_pose != record->pose && simulates(record->collision.mode) &&
               !record->properties.cosmetic;
    };
    Aabb all;
    for (const BodyId id : run) {
        if (is_driven(data.bodies.find(id))) all.include(swept_bounds(*data.bodies.find(id)));
    }
    if (all.empty()) return;
    data.system.for_bodies_in(all, [&](const JPH::Body& target) {
        if (!target.IsStatic() || !data.bodies.owns(target) || data.bodies.record_of(target)->tag.owner == 0) return;
        for (const BodyId id : run) {
            const BodyRecord* record = data.bodies.find(id);
            if (!is_driven(record) || !swept_bounds(*record).overlaps(plain(target.GetWorldSpaceBounds()))) continue;
            if (QueryMatcher(data, simulated_shapes, id).response_of(target) != Response::block) continue;
            follow_into(data, *record, target, intrusions);
        }
    });
}

}  // namespace

void find_intrusions(const Physics& physics, std::vector<Intrusion>& intrusions) {
    const Physics::Data& data = physics.data();
    intrusions.clear();
    const auto owner_of = [&](BodyId id) {
        return data.bodies.find(id) != nullptr ? data.bodies.find(id)->tag.owner : 0;
    };
    for (std::span<const BodyId> rest = data.report.moved; !rest.empty();) {
        const std::uint64_t owner = owner_of(rest.front());
        std::size_t count = 1;
        while (owner != 0 && count < rest.size() && owner_of(rest[count]) == owner) ++count;
        find_for_run(data, rest.first(count), intrusions);
        rest = rest.subspan(count);
    }
    // Of those on one shape, the first along the way is kept.
    const auto pair_of = [](const Intrusion& one) { return std::tuple(one.by, one.into.body, one.into.shape); };
    if (intrusions.size() > 1) std::ranges::stable_sort(intrusions, {}, pair_of);
    intrusions.erase(std::ranges::unique(intrusions, {}, pair_of).begin(), intrusions.end());
}

void find_intrusions(const Physics& physics, const Contact& contact, std::vector<Intrusion>& intrusions) {
    const Physics::Data& data = physics.data();
    const JPH::Body* target = data.bodies.jolt_body(contact.a.body);
    const JPH::Body* mover = data.bodies.jolt_body(contact.b.body);
    if (target == nullptr || mover == nullptr) return;
    const Pose pose{plain(mover->GetPosition()), plain(mover->GetRotation())};
    probe(data, *mover, pose, *target, tuning.wake_reach, [&](Intrusion found, float /*depth*/) {
        if (glm::dot(found.normal, contact.normal) < 0.2F) return;
        found.normal = contact.normal;
        found.velocity = -contact.speed * contact.normal;
        intrusions.push_back(found);
    });
}

std::span<const Contact> nudges(const Physics& physics) {
    return physics.data().load_recorder.nudges();
}

}  // namespace sunder

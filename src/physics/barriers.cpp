// Conservative advancement: Mirtich, "Impulse-based Dynamic Simulation of Rigid Body Systems", 1996.
#include "physics/barriers.h"

#include "core/stack_vector.h"
#include "physics/hooks.h"
#include "physics/query_matcher.h"
#include "physics/sibling_contacts.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

namespace sunder {
namespace {

/// Of the centre of mass, which is measured from where it ended the step.
struct Path {
    JPH::Vec3 from;
    JPH::Vec3 to;
    JPH::Quat turned_from;
    JPH::Quat turned_to;

    JPH::Vec3 center(float share) const { return from + share * (to - from); }
    JPH::Quat rotation(float share) const { return turned_from.LERP(turned_to, share).Normalized(); }
    float length(float radius) const {
        return (to - from).Length() + radius * 2.1F * (turned_to - turned_from).Length();
    }
};

/// A plane that one convex part of the body must not pass.
struct Barrier {
    JPH::TransformedShape part;  ///< In the body's space.
    JPH::Vec3 inward;
    float friction = 0;
    float offset = 0;
    bool touching = false;
    float recovery = 0;  ///< How much further out than the plane it should be put, as it began too deep.

    /// The point of the part that is furthest in, from the centre of mass of a body that is turned so.
    JPH::Vec3 foremost(JPH::QuatArg rotation) const {
        const JPH::Vec3 in_part = (rotation * part.mShapeRotation).Conjugated() * inward;
        JPH::ConvexShape::SupportBuffer buffer;
        const auto* support =
            static_cast<const JPH::ConvexShape&>(*part.mShape)
                .GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, part.GetShapeScale());
        return rotation * (JPH::Vec3(part.mShapePositionCOM) + part.mShapeRotation * support->GetSupport(in_part));
    }

    float depth_at(const Path& path, float share) const {
        return (path.center(share) + foremost(path.rotation(share))).Dot(inward) - offset;
    }

    /// The last share of the path, from `start` on, at which the part is still short of the plane. One that it does not
    /// touch yet is only approached.
    float share_before(const Path& path, float start) const {
        if (depth_at(path, 1) <= 0) return 1;
        const float limit = touching ? 0 : -2 * tuning.deepest_entry;
        float end = 1;
        for (int halving = 0; halving < 12; ++halving) {
            const float middle = (start + end) / 2;
            (depth_at(path, middle) > limit ? end : start) = middle;
        }
        return start;
    }
};

/// A triangle is met only from the side that a shape's centre is on.
float allowed_depth(const JPH::Shape& shape) {
    return std::min(tuning.entry_share * shape.GetInnerRadius(), tuning.deepest_entry);
}

class Advance {
public:
    Advance(const Physics::Data& data, BodyId id, const BodyRecord& record)
        : data_(data),
          record_(record),
          body_(*record.body),
          search_(data, filter_, id),
          radius_(radius_of(body_)),
          path_{jolt(record.pose.apply(plain(body_.GetShape()->GetCenterOfMass()))) -
                    JPH::Vec3(body_.GetCenterOfMassPosition()),
                JPH::Vec3::sZero(), jolt(record.pose.rotation), body_.GetRotation()} {
        if (path_.turned_from.Dot(path_.turned_to) < 0) path_.turned_from = -path_.turned_from;
    }

    const Path& path() const { return path_; }
    float travel() const { return path_.length(radius_); }
    /// A barrier that the body touched from the start, and that has held it back: the solver should have.
    const std::optional<Barrier>& missed() const { return missed_; }

    /// How far the other body moved near this one.
    JPH::Vec3 drift_of(const JPH::Body& other) const {
        return other.GetPointVelocity(body_.GetCenterOfMassPosition()) * data_.step_seconds;
    }

    bool is_barred_by(const JPH::Body& other) const {
        const BodyRecord* theirs = data_.bodies.record_of(other);
        // The parts of a wreck lie close along whole faces. For two large ones that is much work, and neither can be
        // lost.
        if (is_kin(other) && (!other.IsStatic() || is_large())) return false;
        // A wrapping holds more air than a slow step can take it into its own wreck.
        if (is_kin(other) && is_wrapped(record_) && travel() < tuning.least_swept_travel) return false;
        if (other.IsSoftBody() || (theirs == nullptr && other.IsSensor())) return false;
        if (other.IsDynamic() || (other.IsKinematic() && theirs != nullptr && theirs->tag.owner != 0)) {
            const bool lighter =
                other.IsDynamic() && other.GetMotionProperties()->GetInverseMass() * record_.form.mass.mass > 1;
            if (lighter && !outruns(other)) return false;
            const float closing = (path_.from + drift_of(other)).Length();
            if (closing < body_.GetShape()->GetInnerRadius() + other.GetShape()->GetInnerRadius()) return false;
        }
        return search_.response_of(other) == Response::block;
    }

    /// Ends the path where it meets the other body. False if it does not.
    bool stop_at(const JPH::Body& other) {
        Path path = path_;
        path.from += drift_of(other);
        // Jolt loses its precision if it looks far ahead from inside something, so what touches is found by itself.
        barriers_.clear();
        find_barriers(other, path, 0, tuning.hull_rounding);
        bool lifted = slide(path, other.IsStatic());
        float reached = 0;
        for (int round = 0; round < 4; ++round) {
            std::erase_if(barriers_, [](const Barrier& barrier) { return !barrier.touching; });
            const float ahead = (1 - reached) * path.length(radius_);
            if (ahead > tuning.hull_rounding) find_barriers(other, path, reached, ahead + tuning.hull_rounding);
            if (round == 0 && !lifted) lifted = slide(path, other.IsStatic());
            const Barrier* first = nullptr;
            const float start = std::exchange(reached, 1);
            for (const Barrier& barrier : barriers_) {
                const float share = barrier.share_before(path, start);
                if (share < reached) first = &barrier;
                reached = std::min(reached, share);
            }
            if (first != nullptr && first->touching && round == 0 && other.IsStatic()) missed_ = *first;
            if (first == nullptr || first->touching || reached == start) break;
        }
        if (reached == 1 && !lifted) return false;
        path_.to = path.center(reached);
        path_.turned_to = path.rotation(reached);
        return true;
    }

private:
    /// Jolt's sweep can miss a continuous body that moves too. The faster of two answers for both.
    bool outruns(const JPH::Body& other) const {
        return is_continuous(body_) && is_continuous(other) && other.IsActive() &&
               body_.GetLinearVelocity().LengthSq() >= other.GetLinearVelocity().LengthSq();
    }

    bool is_large() const { return record_.form.simple().shapes.size() > tuning.most_hulls_of_a_small_lump; }

    bool is_kin(const JPH::Body& other) const {
        const BodyRecord* theirs = data_.bodies.record_of(other);
        return theirs != nullptr && theirs->tag.owner != 0 && theirs->tag.owner == record_.tag.owner;
    }

    /// Adds the planes within `reach` that the rest of the path ends behind. A part that is too deep already may stay
    /// so.
    void find_barriers(const JPH::Body& other, const Path& path, float start, float reach) {
        const JPH::RVec3 origin = body_.GetCenterOfMassPosition();
        JPH::CollideShapeSettings settings;
        settings.mMaxSeparationDistance = reach;
        settings.mPenetrationTolerance = tuning.barrier_tolerance;
        auto found = collector<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto& /*self*/) {
            Barrier barrier{leaf_of(*body_.GetShape(), hit.mSubShapeID1),
                            hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()),
                            std::sqrt(body_.GetFriction() * other.GetFriction())};
            if (barrier.part.mShape->GetType() != JPH::EShapeType::Convex) return;
            // Against a large triangle, Jolt can find a thin shape's way out on the wrong side.
            const bool has_triangles = leaf_of(*other.GetShape(), hit.mSubShapeID2).mShape->MustBeStatic();
            const JPH::Vec3 front =
                has_triangles ? other.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, origin + hit.mContactPointOn2)
                              : JPH::Vec3::sZero();
            const bool reversed = front.Dot(barrier.inward) > 0.5F;
            if (reversed) barrier.inward = -front;
            barrier.offset = hit.mContactPointOn2.Dot(barrier.inward) + allowed_depth(*barrier.part.mShape);
            if (barrier.depth_at(path, 1) <= 0) return;
            const float excess = barrier.depth_at(path, start);
            // It can also report a gap under a limb that is in the floor.
            const float depth =
                has_triangles ? hit.mPenetrationDepth : std::max(hit.mPenetrationDepth, std::min(excess, 0.0F));
            barrier.touching = (reversed ? excess : depth) > -tuning.hull_rounding;
            if (excess > 0 && !barrier.touching) return;  // The plane of a triangle, far beyond its edge.
            barrier.offset += std::max(excess + 1e-5F, 0.0F);
            barrier.recovery = is_kin(other) ? 0 : std::clamp(excess, 0.0F, tuning.slop);
            if (search_.describe(body_, hit.mSubShapeID1) && search_.describe(other, hit.mSubShapeID2) &&
                data_.hooks->host_accepts(body_, other, origin, hit)) {
                barriers_.push_back(barrier);
            }
        });
        JPH::CollisionDispatch::sCollideShapeVsShape(
            body_.GetShape(), other.GetShape(), JPH::Vec3::sOne(), JPH::Vec3::sOne(),
            JPH::Mat44::sRotationTranslation(path.rotation(start), path.center(start)),
            other.GetCenterOfMassTransform().PostTranslated(-origin).ToMat44(), {}, {}, settings, found);
    }

    /// Takes out of the path what leads into a surface that the body lay on, so that it keeps its way along that.
    bool slide(Path& path, bool is_ground) {
        if (record_.properties.locked.translation != glm::bvec3(false)) return false;
        const auto depth = [&](const Barrier& barrier) {
            return barrier.touching ? barrier.depth_at(path, 1) + barrier.recovery : 0;
        };
        const auto deepest = std::ranges::max_element(barriers_, {}, depth);
        if (deepest == barriers_.end() || depth(*deepest) <= 0) return false;
        const float sunk = std::max((path.to - path.from).Dot(deepest->inward), 0.0F);
        const float most = is_large() ? sunk + tuning.greatest_lift : infinity;
        if (is_ground) missed_ = *deepest;
        path.to -= deepest->inward * std::min(depth(*deepest) + 2e-5F, most);
        return true;
    }

    const Physics::Data& data_;
    const BodyRecord& record_;
    const JPH::Body& body_;
    const QueryFilter filter_{.simulated = true};
    QueryMatcher search_;
    float radius_;
    Path path_;
    std::optional<Barrier> missed_;
    StackVector<Barrier, 64> barriers_;
};

/// Without this a body that is held back would gather speed and go nowhere. A lump that a heavy one drives into the
/// ground has that one's speed all over.
void meet(JPH::Body& body, const Barrier& barrier, bool laden) {
    const JPH::Vec3 arm = laden ? JPH::Vec3::sZero() : barrier.foremost(body.GetRotation());
    const auto halt = [&](JPH::Vec3Arg direction, float most) {
        const JPH::Vec3 lever = arm.Cross(direction);
        const float give =
            body.GetMotionProperties()->GetInverseMass() + lever.Dot(body.GetInverseInertia().Multiply3x3(lever));
        const float impulse =
            give > 0 ? std::clamp(body.GetPointVelocityCOM(arm).Dot(direction) / give, 0.0F, most) : 0;
        body.AddImpulse(-impulse * direction, body.GetCenterOfMassPosition() + arm);
        return impulse;
    };
    // What the barrier bears the solver does not, so the friction of that load is due here too.
    const float borne = halt(barrier.inward, infinity);
    const JPH::Vec3 velocity = body.GetPointVelocityCOM(arm);
    const JPH::Vec3 slip = velocity - velocity.Dot(barrier.inward) * barrier.inward;
    if (slip.Length() > tuning.least_barrier_slip) halt(slip.Normalized(), barrier.friction * borne);
}

}  // namespace

void stop_at_barriers(Physics::Data& data, BodyId id, const BodyRecord& record) {
    JPH::Body& body = *record.body;
    if (!simulates(record.collision.mode) || data.proxies.contains(id)) return;
    Advance advance(data, id, record);
    const float travel = advance.travel();
    if (travel - record.headroom < allowed_depth(*body.GetShape())) return;

    std::vector<const JPH::Body*>& others = data.barriers;
    others.clear();
    const bool fast =
        advance.path().from.Length() > std::max(body.GetShape()->GetInnerRadius(), tuning.least_swept_travel);
    // One that came to meet it may have ended as far behind where it began.
    const float reach = fast && is_continuous(body) ? 2 * travel : travel;
    data.system.for_bodies_near(body, plain(body.GetWorldSpaceBounds()).grown(reach), fast,
                                [&](const JPH::Body& other) {
                                    if (advance.is_barred_by(other)) others.push_back(&other);
                                });
    // The ground has the last word.
    std::ranges::sort(others, {},
                      [&](const JPH::Body* other) { return std::pair(other->IsStatic(), data.bodies.id_of(*other)); });
    bool stopped = false;
    for (const JPH::Body* other : others) stopped = advance.stop_at(*other) || stopped;
    if (!stopped) return;

    const Path& path = advance.path();
    const JPH::RVec3 origin =
        body.GetCenterOfMassPosition() + path.to - path.turned_to * body.GetShape()->GetCenterOfMass();
    data.system.interface().SetPositionAndRotation(body.GetID(), origin, path.turned_to,
                                                   JPH::EActivation::DontActivate);
    data.system.interface().InvalidateContactCache(body.GetID());
    if (advance.missed()) meet(body, *advance.missed(), record.ballast > 0);
}

}  // namespace sunder

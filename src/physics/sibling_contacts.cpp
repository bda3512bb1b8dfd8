#include "physics/sibling_contacts.h"

#include "physics/hull_shape.h"
#include "physics/owned_bodies.h"
#include "physics/slots.h"

namespace sunder {
namespace {

struct PlacedHull {
    const Hull* hull = nullptr;  ///< Null for any other shape.
    Pose pose;
};

PlacedHull hull_at(const JPH::Body& body, const JPH::SubShapeID& id, JPH::RVec3Arg origin) {
    const JPH::TransformedShape leaf = leaf_of(*body.GetShape(), id);
    if (leaf.mShape->GetSubType() != hull_slot() || leaf.GetShapeScale() != JPH::Vec3::sOne()) return {};
    const Pose center{plain(JPH::Vec3(body.GetCenterOfMassPosition() - origin)), plain(body.GetRotation())};
    return {&static_cast<const HullShape&>(*leaf.mShape).hull(),
            center * Pose{plain(leaf.mShapePositionCOM - leaf.mShapeRotation * leaf.mShape->GetCenterOfMass()),
                          plain(leaf.mShapeRotation)}};
}

}  // namespace

float swelling_of(const BodyRecord& record) {
    if (record.form.simple().shapes.front().material != wrapping_mark) return 1;
    return record.form.scaled.volume() * record.material->density / record.form.mass.mass;
}

SiblingContacts::SiblingContacts(JPH::CollideShapeCollector& target, const BodyRecord& a, const BodyRecord& b)
    : JPH::CollideShapeCollector(target),
      target_(target),
      a_(*a.body),
      b_(*b.body),
      deepest_felt_(is_wrapped(a) || is_wrapped(b) ? tuning.slop : tuning.deepest_penetration) {}

bool are_siblings(const BodyRecord* first, const BodyRecord* second) {
    return first != nullptr && second != nullptr && first->tag.owner != 0 && first->tag.owner == second->tag.owner &&
           (first->joints.empty() || second->joints.empty());
}

// The two hulls lie on either side of a plane that each has a face in, and yet the contact pushes across that plane's
// normal. Hulls that a plane parts need no such push.
bool SiblingContacts::is_at_a_seam(const JPH::CollideShapeResult& hit) const {
    if (hit.mSubShapeID1.IsEmpty() && hit.mSubShapeID2.IsEmpty()) return false;
    if (std::abs(a_.GetRotation().Dot(b_.GetRotation())) < std::sqrt((1 + tuning.seam_cosine) / 2)) return false;
    const PlacedHull first = hull_at(a_, hit.mSubShapeID1, a_.GetCenterOfMassPosition());
    const PlacedHull second = hull_at(b_, hit.mSubShapeID2, a_.GetCenterOfMassPosition());
    if (first.hull == nullptr || second.hull == nullptr) return false;
    const Pose in_second = inverse(second.pose) * first.pose;
    const Vec3 push = glm::conjugate(first.pose.rotation) * normalize_or(plain(hit.mPenetrationAxis), Vec3(0));
    const Vec3 point = first.pose.unapply(plain(hit.mContactPointOn1));
    // The two can only touch near that plane. The last term is for the tilt of one face to the other.
    const float nearest =
        std::abs(hit.mPenetrationDepth) + tuning.seam_gap + tuning.hull_rounding + 0.07F * glm::length(point);

    return std::ranges::any_of(first.hull->faces, [&](const HullFace& face) {
        if (face.offset - glm::dot(face.normal, point) > nearest) return false;
        if (glm::dot(face.normal, push) > tuning.seam_cosine) return false;
        const Vec3 normal = in_second.rotation * face.normal;
        return std::ranges::any_of(second.hull->faces, [&](const HullFace& other) {
            if (glm::dot(normal, other.normal) > -tuning.seam_cosine) return false;
            const Vec3 corner = in_second.apply(first.hull->points[first.hull->corners[face.first]]);
            return std::abs(glm::dot(other.normal, corner) - other.offset) < tuning.seam_gap;
        });
    });
}

// They cannot have come deeper into each other than they have moved.
float SiblingContacts::initial_depth(const JPH::CollideShapeResult& hit) const {
    if (hit.mPenetrationDepth <= tuning.slop) return 0;
    const JPH::RVec3 point = a_.GetCenterOfMassPosition() + hit.mContactPointOn1;
    const JPH::Vec3 in_a(a_.GetWorldTransform().InversedRotationTranslation() * point);
    const JPH::Vec3 moved(point - b_.GetWorldTransform() * in_a);
    if (moved.Length() > hit.mPenetrationDepth) return 0;
    return hit.mPenetrationDepth - std::max(moved.Dot(hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero())), 0.0F);
}

void SiblingContacts::AddHit(const JPH::CollideShapeResult& hit) {
    if (is_at_a_seam(hit)) return;
    if (const float unfelt = std::max(initial_depth(hit), hit.mPenetrationDepth - deepest_felt_); unfelt > 0) {
        JPH::CollideShapeResult eased = hit;
        const JPH::Vec3 shift = unfelt * hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        eased.mPenetrationDepth -= unfelt;
        eased.mContactPointOn2 += shift;
        for (JPH::Vec3& corner : eased.mShape2Face) corner += shift;
        target_.AddHit(eased);
    } else {
        target_.AddHit(hit);
    }
    if (target_.ShouldEarlyOut()) ForceEarlyOut();
}

}  // namespace sunder

#include "physics/seams.h"

#include "physics/hull_shape.h"
#include "physics/slots.h"

#include <Jolt/Physics/Collision/CollideShape.h>

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

struct PlacedHull {
    const Hull* hull = nullptr;  ///< Null for any other shape.
    Pose pose;
};

PlacedHull hull_at(const JPH::Body& body, const JPH::SubShapeID& id, JPH::RVec3Arg origin) {
    // Jolt unwraps one layer at a time.
    JPH::TransformedShape leaf = body.GetTransformedShape();
    JPH::SubShapeID rest = id;
    for (const JPH::Shape* outer = nullptr; outer != leaf.mShape;) {
        outer = leaf.mShape;
        leaf = leaf.GetSubShapeTransformedShape(JPH::SubShapeID(rest), rest);
    }
    if (leaf.mShape->GetSubType() != hull_slot()) return {};
    if (leaf.GetShapeScale() != JPH::Vec3::sOne()) return {};
    const JPH::Vec3 center(leaf.mShapePositionCOM - origin);
    return {&static_cast<const HullShape&>(*leaf.mShape).hull(),
            {plain(center - leaf.mShapeRotation * leaf.mShape->GetCenterOfMass()), plain(leaf.mShapeRotation)}};
}

}  // namespace

bool may_share_a_cut(const JPH::Body& a, const BodyRecord* first, const JPH::Body& b, const BodyRecord* second) {
    if (first == nullptr || second == nullptr || first->tag.owner == 0 || first->tag.owner != second->tag.owner) {
        return false;
    }
    return first->form.simple().shapes.size() + second->form.simple().shapes.size() > 2 &&
           std::abs(a.GetRotation().Dot(b.GetRotation())) > std::sqrt((1 + tuning.seam_cosine) / 2);
}

bool is_at_a_seam(const JPH::Body& a, const JPH::Body& b, const JPH::CollideShapeResult& contact) {
    const PlacedHull first = hull_at(a, contact.mSubShapeID1, a.GetCenterOfMassPosition());
    const PlacedHull second = hull_at(b, contact.mSubShapeID2, a.GetCenterOfMassPosition());
    if (first.hull == nullptr || second.hull == nullptr) return false;
    const Pose in_second = inverse(second.pose) * first.pose;
    const Vec3 push = glm::conjugate(first.pose.rotation) * normalize_or(plain(contact.mPenetrationAxis), Vec3(0));

    return std::ranges::any_of(first.hull->faces, [&](const HullFace& face) {
        if (glm::dot(face.normal, push) > tuning.seam_cosine) return false;
        const Vec3 normal = in_second.rotation * face.normal;
        return std::ranges::any_of(second.hull->faces, [&](const HullFace& other) {
            if (glm::dot(normal, other.normal) > -tuning.seam_cosine) return false;
            const Vec3 corner = in_second.apply(first.hull->points[first.hull->corners[face.first]]);
            return std::abs(glm::dot(other.normal, corner) - other.offset) < tuning.seam_gap;
        });
    });
}

}  // namespace sunder

// Separating axes of two boxes: Gottschalk, Lin and Manocha, "OBBTree", 1996.
#include "physics/rubble_contacts.h"

#include "physics/hull_shape.h"
#include "physics/sibling_contacts.h"
#include "physics/slots.h"

#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <optional>

namespace sunder {
namespace {

/// An edge gives the normal only if it is this much shallower than a face, or a resting box would flicker between them.
constexpr float edge_share = 0.7F;

struct PlacedBox {
    JPH::Mat44 frame;
    JPH::Vec3 half;

    PlacedBox(const JPH::TransformedShape& leaf, float scale) {
        const HullShape::Box& box = static_cast<const HullShape&>(*leaf.mShape).box();
        frame = JPH::Mat44::sRotationTranslation(leaf.mShapeRotation * box.rotation, JPH::Vec3(leaf.mShapePositionCOM));
        half = scale * box.half;
    }

    float reach_along(JPH::Vec3Arg axis) const { return frame.Multiply3x3Transposed(axis).Abs().Dot(half); }
    JPH::Vec3 corner_towards(JPH::Vec3Arg axis) const {
        return frame * (frame.Multiply3x3Transposed(axis).GetSign() * half);
    }
    JPH::Vec3 nearest_to(JPH::Vec3Arg point) const {
        const JPH::Vec3 local = frame.Multiply3x3Transposed(point - frame.GetTranslation());
        return frame * JPH::Vec3::sMax(JPH::Vec3::sMin(local, half), -half);
    }
    JPH::Shape::SupportingFace face_towards(JPH::Vec3Arg axis) const {
        JPH::Shape::SupportingFace face;
        JPH::AABox(-half, half).GetSupportingFace(-frame.Multiply3x3Transposed(axis), face);
        for (JPH::Vec3& corner : face) corner = frame * corner;
        return face;
    }
};

struct Overlap {
    JPH::Vec3 axis = JPH::Vec3::sZero();  ///< The way that the second must go to leave the first.
    float depth = infinity;
};

std::optional<Overlap> find_overlap(const PlacedBox& a, const PlacedBox& b, float reach) {
    const JPH::Vec3 apart = b.frame.GetTranslation() - a.frame.GetTranslation();
    const auto try_axis = [&](JPH::Vec3Arg axis, Overlap& least) {
        const float along = apart.Dot(axis);
        const float depth = a.reach_along(axis) + b.reach_along(axis) - std::abs(along);
        if (depth < least.depth) least = {along < 0 ? -axis : axis, depth};
        return depth >= -reach;
    };
    Overlap face;
    for (JPH::uint i = 0; i < 3; ++i) {
        if (!try_axis(a.frame.GetColumn3(i), face) || !try_axis(b.frame.GetColumn3(i), face)) return {};
    }
    Overlap edge;
    for (JPH::uint i = 0; i < 9; ++i) {
        const JPH::Vec3 across = a.frame.GetColumn3(i / 3).Cross(b.frame.GetColumn3(i % 3));
        if (across.LengthSq() > 0.01F && !try_axis(across.Normalized(), edge)) return {};
    }
    return edge.depth < edge_share * face.depth - reach ? edge : face;
}

/// Each is kept from going deeper, and not pushed out: that would give a heap energy from nowhere.
void add_points(const PlacedBox& a, const PlacedBox& b, const Overlap& overlap, float reach,
                const std::array<JPH::SubShapeID, 2>& ids, JPH::CollideShapeCollector& found) {
    const JPH::Vec3 axis = overlap.axis;
    const JPH::Vec3 point = a.nearest_to(b.nearest_to(a.nearest_to(b.corner_towards(-axis))));
    JPH::ContactPoints on_a;
    JPH::ContactPoints on_b;
    JPH::ManifoldBetweenTwoFaces(point, point - overlap.depth * axis, axis, reach, a.face_towards(axis),
                                 b.face_towards(-axis), on_a, on_b JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    for (JPH::uint i = 0; i < on_a.size(); ++i) {
        const float depth = std::min((on_a[i] - on_b[i]).Dot(axis), tuning.slop);
        found.AddHit({on_a[i], on_a[i] - depth * axis, axis, depth, ids[0], ids[1], JPH::BodyID()});
    }
}

/// The fourth root, and not the third, leaves a heap some air.
float box_scale(const BodyRecord& record) {
    return std::sqrt(std::sqrt(1 / std::max(swelling_of(record), 1.0F)));
}

template <class Visit>
void for_hulls_in(const JPH::Body& body, JPH::Mat44Arg frame, const JPH::AABox& box, Visit visit) {
    auto each = collector<JPH::TransformedShapeCollector>([&](const JPH::TransformedShape& leaf, auto& /*self*/) {
        if (leaf.mShape->GetSubType() == hull_slot()) visit(leaf);
    });
    body.GetShape()->CollectTransformedShapes(box, frame.GetTranslation(), body.GetRotation(), JPH::Vec3::sOne(), {},
                                              each, {});
}

}  // namespace

bool meet_as_boxes(const BodyRecord& first, const BodyRecord& second) {
    return first.motion == Motion::dynamic && second.motion == Motion::dynamic &&
           (is_wrapped(first) || is_wrapped(second));
}

void collide_as_boxes(const BodyRecord& first, const BodyRecord& second, const std::array<JPH::Mat44, 2>& frames,
                      float reach, const JPH::ShapeFilter& filter, JPH::CollideShapeCollector& found) {
    const std::array scales{box_scale(first), box_scale(second)};
    JPH::AABox round_second = second.body->GetWorldSpaceBounds();
    round_second.Translate(frames[1].GetTranslation() - JPH::Vec3(second.body->GetCenterOfMassPosition()));
    round_second.ExpandBy(JPH::Vec3::sReplicate(reach));

    const auto meet_second = [&](const JPH::TransformedShape& one) {
        const PlacedBox a(one, scales[0]);
        JPH::AABox round_a = JPH::AABox(-a.half, a.half).Transformed(a.frame);
        round_a.ExpandBy(JPH::Vec3::sReplicate(reach));
        if (!round_a.Overlaps(round_second)) return;
        for_hulls_in(*second.body, frames[1], round_a, [&](const JPH::TransformedShape& other) {
            const PlacedBox b(other, scales[1]);
            const std::optional<Overlap> overlap = find_overlap(a, b, reach);
            const std::array ids{one.mSubShapeIDCreator.GetID(), other.mSubShapeIDCreator.GetID()};
            if (overlap && filter.ShouldCollide(one.mShape, ids[0], other.mShape, ids[1]))
                add_points(a, b, *overlap, reach, ids, found);
        });
    };
    for_hulls_in(*first.body, frames[0], round_second, meet_second);
}

}  // namespace sunder

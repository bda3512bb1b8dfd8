#include "physics/hull_contacts.h"

#include "physics/hull_shape.h"
#include "physics/slots.h"

#include <Jolt/Geometry/ConvexSupport.h>
#include <Jolt/Geometry/EPAPenetrationDepth.h>
#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>
#include <optional>

namespace sunder {
namespace {

using Mode = JPH::ConvexShape::ESupportMode;

/// EPA loses its precision on a shape that is swollen by more.
constexpr float greatest_swelling = 1;

struct Placed {
    const JPH::ConvexShape& shape;
    JPH::Vec3 scale;

    JPH::AABox bounds() const { return shape.GetLocalBounds().Scaled(scale); }
    const JPH::ConvexShape::Support& support(Mode mode, JPH::ConvexShape::SupportBuffer& buffer) const {
        return *shape.GetSupportFunction(mode, buffer, scale);
    }
};

/// In the space of the first shape.
struct Approach {
    JPH::Vec3 axis;  ///< The way that the second shape must go to leave the first.
    JPH::Vec3 on_first = JPH::Vec3::sZero();
    JPH::Vec3 on_second = JPH::Vec3::sZero();
    float depth = 0;
    bool over_a_face = false;  ///< All of the first shape lies over one face of the second.

    /// For points that were found on a first shape that was swollen by `swelling`.
    Approach& unswell(float swelling) {
        depth = (on_second - on_first).Length() - swelling;
        on_first -= swelling * axis.NormalizedOr(JPH::Vec3::sZero());
        return *this;
    }
};

/// For a shape that lies wholly over one face of a box, as on a floor. That needs no search, and a search now and then
/// finds nothing on a box that is thousands of times as large.
std::optional<Approach> approach_to_face(const Placed& box, const Placed& other, JPH::Mat44Arg other_in_box) {
    const JPH::Vec3 half = box.bounds().GetExtent();
    const JPH::AABox bounds = other.bounds().Transformed(other_in_box);
    const JPH::Vec3 room = half - bounds.GetCenter().Abs();
    const int across = (room + bounds.GetExtent()).GetLowestComponentIndex();
    for (const int along : {(across + 1) % 3, (across + 2) % 3}) {
        if (room[along] < bounds.GetExtent()[along]) return {};
    }
    JPH::Vec3 normal = JPH::Vec3::sZero();
    normal.SetComponent(across, other_in_box.GetTranslation()[across] < 0 ? -1 : 1);
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::TransformedConvexObject whole(other_in_box, other.support(Mode::IncludeConvexRadius, buffer));
    const JPH::Vec3 tip = whole.GetSupport(-normal);
    const float depth = half[across] - tip.Dot(normal);
    return Approach{normal, tip + depth * normal, tip, depth};
}

std::optional<Approach> search_touch(const Placed& first, const Placed& second, JPH::Mat44Arg second_in_first,
                                     const JPH::CollideShapeSettings& settings) {
    using Outcome = JPH::EPAPenetrationDepth::EStatus;
    const JPH::Vec3 apart = second_in_first.GetTranslation();
    Approach touch{apart.IsNearZero() ? JPH::Vec3::sAxisX() : apart};
    JPH::EPAPenetrationDepth search;
    JPH::ConvexShape::SupportBuffer first_buffer;
    JPH::ConvexShape::SupportBuffer second_buffer;
    const float reach = settings.mMaxSeparationDistance;

    const JPH::ConvexShape::Support& first_core = first.support(Mode::ExcludeConvexRadius, first_buffer);
    const JPH::ConvexShape::Support& unplaced_core = second.support(Mode::ExcludeConvexRadius, second_buffer);
    const JPH::TransformedConvexObject second_core(second_in_first, unplaced_core);
    const Outcome outcome = search.GetPenetrationDepthStepGJK(
        first_core, first_core.GetConvexRadius() + reach, second_core, unplaced_core.GetConvexRadius(),
        settings.mCollisionTolerance, touch.axis, touch.on_first, touch.on_second);
    if (outcome == Outcome::NotColliding) return {};
    if (outcome == Outcome::Colliding) {
        const float claimed = touch.axis.Length();
        const float gap = (second_core.GetSupport(-touch.axis) - first_core.GetSupport(touch.axis)).Dot(touch.axis);
        if (gap >= (claimed - tuning.gjk_tolerance) * claimed) return touch.unswell(reach);
    }

    const float swelling = std::min(reach, greatest_swelling);
    const JPH::AddConvexRadius swollen(first.support(Mode::IncludeConvexRadius, first_buffer), swelling);
    const JPH::TransformedConvexObject whole(second_in_first, second.support(Mode::IncludeConvexRadius, second_buffer));
    const bool found = search.GetPenetrationDepthStepEPA(swollen, whole, settings.mPenetrationTolerance, touch.axis,
                                                         touch.on_first, touch.on_second);
    return found ? std::optional(touch.unswell(swelling)) : std::nullopt;
}

std::optional<Approach> find_touch(const Placed& first, const Placed& second, JPH::Mat44Arg second_in_first,
                                   const JPH::CollideShapeSettings& settings) {
    const auto is_box = [](const Placed& placed) { return placed.shape.GetSubType() == JPH::EShapeSubType::Box; };
    auto touch = is_box(first) ? approach_to_face(first, second, second_in_first) : std::nullopt;
    if (const auto turned = is_box(second)
                                ? approach_to_face(second, first, second_in_first.InversedRotationTranslation())
                                : std::nullopt) {
        touch = {-second_in_first.Multiply3x3(turned->axis), second_in_first * turned->on_second,
                 second_in_first * turned->on_first, turned->depth, true};
    }
    if (!touch) return search_touch(first, second, second_in_first, settings);
    return -touch->depth <= settings.mMaxSeparationDistance ? touch : std::nullopt;
}

/// A chip can turn over within a step. With the corners of one face alone it would swing the others into the floor, be
/// lifted out again, and so tumble on for ever.
void add_all_corners(const Placed& chip, JPH::Mat44Arg frame, JPH::CollideShapeResult hit,
                     JPH::CollideShapeCollector& collector) {
    const auto& hull = static_cast<const HullShape&>(chip.shape);
    const JPH::Vec3 inward = hit.mPenetrationAxis.Normalized();
    const JPH::Vec3 on_floor = hit.mContactPointOn2;
    for (std::size_t i = 0; i < hull.hull().points.size() && !collector.ShouldEarlyOut(); ++i) {
        hit.mContactPointOn1 = frame * (chip.scale * hull.point(i));
        hit.mPenetrationDepth = (hit.mContactPointOn1 - on_floor).Dot(inward);
        hit.mContactPointOn2 = hit.mContactPointOn1 - hit.mPenetrationDepth * inward;
        collector.AddHit(hit);
    }
}

void collide(const JPH::Shape* first_shape, const JPH::Shape* second_shape, JPH::Vec3Arg first_scale,
             JPH::Vec3Arg second_scale, JPH::Mat44Arg first_frame, JPH::Mat44Arg second_frame,
             const JPH::SubShapeIDCreator& first_id, const JPH::SubShapeIDCreator& second_id,
             const JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
             const JPH::ShapeFilter& /*filter*/) {
    const Placed first{static_cast<const JPH::ConvexShape&>(*first_shape), first_scale};
    const Placed second{static_cast<const JPH::ConvexShape&>(*second_shape), second_scale};
    const JPH::Mat44 second_in_first = first_frame.InversedRotationTranslation() * second_frame;
    JPH::AABox within_reach = first.bounds();
    within_reach.ExpandBy(JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
    if (!JPH::OrientedBox(second_in_first, second.bounds()).Overlaps(within_reach)) return;

    const std::optional<Approach> touch = find_touch(first, second, second_in_first, settings);
    if (!touch || -touch->depth >= collector.GetEarlyOutFraction()) return;
    JPH::CollideShapeResult hit(first_frame * touch->on_first, first_frame * touch->on_second,
                                first_frame.Multiply3x3(touch->axis), touch->depth, first_id.GetID(), second_id.GetID(),
                                JPH::TransformedShape::sGetBodyID(collector.GetContext()));
    if (settings.mCollectFacesMode == JPH::ECollectFacesMode::CollectFaces) {
        const bool is_chip = first.shape.GetSubType() == hull_slot() &&
                             first.bounds().GetExtent().Length() < settings.mMaxSeparationDistance;
        if (is_chip && touch->over_a_face) return add_all_corners(first, first_frame, hit, collector);
        first.shape.GetSupportingFace({}, -touch->axis, first_scale, first_frame, hit.mShape1Face);
        second.shape.GetSupportingFace({}, second_in_first.Multiply3x3Transposed(touch->axis), second_scale,
                                       second_frame, hit.mShape2Face);
    }
    collector.AddHit(hit);
}

}  // namespace

void register_hull_contacts() {
    using Type = JPH::EShapeSubType;
    for (const Type other : {hull_slot(), Type::Box, Type::Sphere, Type::Capsule}) {
        JPH::CollisionDispatch::sRegisterCollideShape(hull_slot(), other, collide);
        JPH::CollisionDispatch::sRegisterCollideShape(other, hull_slot(), collide);
    }
}

}  // namespace sunder

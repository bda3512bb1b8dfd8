#include "physics/footing.h"

#include "physics/hull_shape.h"
#include "physics/slots.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <algorithm>
#include <optional>

namespace sunder {
namespace {

using Face = JPH::Shape::SupportingFace;

/// In metres. It is above the slop, so that bodies at rest cost nothing here.
constexpr float sunken_depth = 0.002F;
constexpr JPH::uint points_that_jolt_keeps = 4;

struct Foot {
    JPH::Vec3 at;
    float depth;

    /// Corners that hover count for less, the higher they are.
    float weight() const { return 1 / (1 + JPH::Square(std::min(depth, 0.0F) / sunken_depth)); }
};

using Feet = JPH::StaticArray<Foot, 256>;

/// Does the line through `point` along `outward` pass through the face?
bool is_over(const Face& face, JPH::Vec3Arg point, JPH::Vec3Arg outward) {
    JPH::Vec3 from = face.back();
    for (const JPH::Vec3& to : face) {
        if ((to - from).Cross(point - from).Dot(outward) < 0) return false;
        from = to;
    }
    return true;
}

/// The deepest foot, and two more that span much. Counter-clockwise about `down`, as a face of the hull would be.
std::optional<Face> tripod(const Feet& feet, JPH::Vec3Arg down, float depth) {
    if (feet.size() < 3) return std::nullopt;
    const auto best = [&](auto merit) {
        return *std::max_element(feet.begin(), feet.end(),
                                 [&](const Foot& x, const Foot& y) { return merit(x) < merit(y); });
    };
    const Foot a = best([](const Foot& foot) { return foot.depth; });
    const Foot b = best([&](const Foot& foot) { return foot.weight() * (foot.at - a.at).Cross(down).LengthSq(); });
    const auto area_with = [&](const Foot& foot) { return (b.at - a.at).Cross(foot.at - a.at).Dot(down); };
    const Foot c = best([&](const Foot& foot) { return foot.weight() * std::abs(area_with(foot)); });
    // Where a ledge digs into a face, no corner is as deep as the contact, and the face must stay.
    if (a.depth < 0.9F * depth || std::abs(area_with(c)) <= 0.01F * (b.at - a.at).LengthSq()) return std::nullopt;
    return area_with(c) > 0 ? Face{a.at, b.at, c.at} : Face{a.at, c.at, b.at};
}

/// Passes contacts on, with a sunken hull's face replaced by a tripod.
class FootingCollector final : public JPH::CollideShapeCollector {
public:
    FootingCollector(JPH::CollideShapeCollector& target, const JPH::Shape& shape, JPH::Mat44Arg frame)
        : JPH::CollideShapeCollector(target), frame_(frame), target_(target), shape_(shape) {}

    void AddHit(const JPH::CollideShapeResult& hit) override {
        if (hit.mPenetrationDepth > sunken_depth && hit.mShape1Face.size() >= 3 && hit.mShape2Face.size() >= 3) {
            const JPH::Vec3 down = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
            JPH::CollideShapeResult lifted = hit;
            lifted.mShape1Face = tripod(find_feet(hit, down), down, hit.mPenetrationDepth).value_or(hit.mShape1Face);
            target_.AddHit(lifted);
        } else {
            target_.AddHit(hit);
        }
        if (target_.ShouldEarlyOut()) ForceEarlyOut();
    }

private:
    /// The corners to choose from. None if Jolt's own choice will do, or the body has met an edge.
    Feet find_feet(const JPH::CollideShapeResult& hit, JPH::Vec3Arg down) const {
        Feet feet;
        const Face& ground = hit.mShape2Face;
        if ((ground[1] - ground[0]).Cross(ground[2] - ground[0]).NormalizedOr(down).Dot(down) > -0.999F) return feet;
        const auto offer = [&](JPH::Vec3Arg at) {
            if (feet.size() == Feet::Capacity || !is_over(ground, at, -down)) return;
            feet.push_back({at, (at - hit.mContactPointOn2).Dot(down)});
        };
        if (is_over(hit.mShape1Face, frame_.GetTranslation(), down)) {
            // A face under the centre of mass lifts the body well, unless Jolt drops its deepest corner.
            if (hit.mShape1Face.size() > points_that_jolt_keeps) std::ranges::for_each(hit.mShape1Face, offer);
        } else if (const JPH::TransformedShape part = leaf(hit.mSubShapeID1);
                   part.mShape->GetSubType() == hull_slot()) {
            const auto& hull = static_cast<const HullShape&>(*part.mShape);
            const JPH::Mat44 place = part.GetCenterOfMassTransform().ToMat44().PreScaled(part.GetShapeScale());
            for (std::size_t i = 0; i < hull.hull().points.size(); ++i) offer(place * hull.point(i));
        }
        return feet;
    }

    JPH::TransformedShape leaf(JPH::SubShapeID id) const {
        JPH::TransformedShape part(JPH::RVec3(frame_.GetTranslation()), frame_.GetQuaternion(), &shape_, {});
        for (;;) {
            const JPH::TransformedShape inner = part.GetSubShapeTransformedShape(JPH::SubShapeID(id), id);
            if (inner.mShape == part.mShape) return part;
            part = inner;
        }
    }

    JPH::Mat44 frame_;
    JPH::CollideShapeCollector& target_;
    const JPH::Shape& shape_;
};

}  // namespace

void lift_sunken_hulls(JPH::PhysicsSystem& system) {
    system.SetSimCollideBodyVsBody([](const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_frame,
                                      JPH::Mat44Arg b_frame, JPH::CollideShapeSettings& settings,
                                      JPH::CollideShapeCollector& collector, const JPH::ShapeFilter& filter) {
        // Of two bodies, Jolt puts the dynamic one first.
        FootingCollector footing(collector, *a.GetShape(), a_frame);
        JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, a_frame, b_frame, settings,
                                                         b.IsDynamic() ? collector : footing, filter);
    });
}

}  // namespace sunder

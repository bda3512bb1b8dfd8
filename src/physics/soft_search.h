// Gives soft shapes to Jolt's queries, one at a time and without the heap.
#pragma once

#include "physics/query_matcher.h"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/TriangleShape.h>

namespace sunder {

struct SoftTarget {
    /// A skin may be a single sheet, as a cape is, or be mirrored.
    static constexpr bool two_sided = true;

    std::optional<BodyShape> describe(const JPH::SubShapeID& /*part*/) const { return owner; }

    const BodyShape& owner;
    JPH::TransformedShape shape;
    Response response;
};

template <class Visit>
class SoftTargets final : public SoftShapeSink {
public:
    explicit SoftTargets(Visit& visit) : visit_(visit) {}

    void add_triangle(const BodyShape& owner, Response response, const std::array<Vec3, 3>& corners) override {
        const auto& [a, b, c] = corners;
        if (glm::cross(b - a, c - a) == Vec3(0)) return;
        offer(owner, response, JPH::TriangleShape(JPH::Vec3::sZero(), jolt(b - a), jolt(c - a)), {a});
    }

    void add_capsule(const BodyShape& owner, Response response, const Vec3& from, const Vec3& to,
                     float radius) override {
        const Vec3 up(0, 1, 0);
        offer(owner, response, JPH::CapsuleShape(std::max(0.5F * glm::distance(from, to), 1e-6F), radius),
              {0.5F * (from + to), rotation_between(up, normalize_or(to - from, up))});
    }

private:
    void offer(const BodyShape& owner, Response response, const JPH::Shape& shape, const Pose& pose) {
        shape.SetEmbedded();
        visit_(SoftTarget{owner, {jolt_point(pose.position), jolt(pose.rotation), &shape, {}}, response});
    }

    Visit& visit_;
};

/// Calls `visit(target)` for the soft shapes within reach.
template <class Visit>
void for_soft_targets(const QueryMatcher& search, const QueryReach& reach, Visit& visit) {
    if (!search.filter().complex && !search.filter().cables) return;
    SoftTargets<Visit> sink(visit);
    for (const SoftShapes* shapes : search.data().soft_shapes) shapes->find_shapes(reach, search.filter(), sink);
}

}  // namespace sunder

// Merges the contacts of two bodies that point the same way, and keeps four points of each. Jolt would do so, but it
// favours points that hover over those that touch, and a body that stands on those rocks or sinks.
#pragma once

#include "physics/jolt_types.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace sunder {

/// Points are measured from the first body's centre of mass.
class Manifolds {
public:
    /// Points that are over `reach` metres apart are left out. Normals merge within the angle that has `cosine`.
    /// The spin of the bodies moves their rims by `swing` metres in a step.
    Manifolds(JPH::CollideShapeCollector& target, float reach, float cosine, float swing)
        : target_(target), reach_(reach), cosine_(cosine), swing_(swing) {}

    void add(const JPH::CollideShapeResult& hit);
    /// Gives the target one hit for each point that was kept, moved `shift` metres along its normal. Jolt forgets the
    /// last impulse of a point that has moved far enough, and has no other way to do so.
    void finish(float shift);

    struct Point {
        JPH::Vec3 on_first;
        JPH::Vec3 on_second;
    };
    using Points = JPH::StaticArray<Point, 4>;

private:
    struct Manifold {
        JPH::Vec3 first_normal;
        JPH::Vec3 normal_sum;
        float depth;
        JPH::SubShapeID first_shape;
        JPH::SubShapeID second_shape;
        Points points;
    };

    JPH::CollideShapeCollector& target_;
    float reach_;
    float cosine_;
    float swing_;
    JPH::StaticArray<Manifold, 32> manifolds_;  ///< Jolt keeps no more for a pair.
};

}  // namespace sunder

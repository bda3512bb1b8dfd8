// What queries can find that no body stands for: skins and cables. Their owners make the shapes as they are asked.
#pragma once

#include "sunder/physics/physics.h"

#include <array>

namespace sunder {

/// All that a query could touch: a box that moves along a path.
struct QueryReach {
    Aabb box;
    Vec3 path{0};

    bool meets(const Aabb& other) const;
};

/// Takes the shapes that a query may touch.
class SoftShapeSink {
public:
    virtual void add_triangle(const BodyShape& owner, Response response, const std::array<Vec3, 3>& corners) = 0;
    virtual void add_capsule(const BodyShape& owner, Response response, const Vec3& from, const Vec3& to,
                             float radius) = 0;

protected:
    ~SoftShapeSink() = default;
};

/// Its calls may run on several threads at once.
class SoftShapes {
public:
    virtual void find_shapes(const QueryReach& reach, const QueryFilter& filter, SoftShapeSink& sink) const = 0;
    /// Whether its shapes are the complex form of the bodies with this owner.
    virtual bool stands_for(std::uint64_t /*owner*/) const { return false; }

protected:
    ~SoftShapes() = default;
};

/// `shapes` must last for as long as queries are made.
void add_soft_shapes(Physics& physics, const SoftShapes& shapes);

/// What a filter makes of something with this profile and BodyTag::owner.
Response response_to_query(const QueryFilter& filter, const CollisionProfile& profile, std::uint64_t owner);

}  // namespace sunder

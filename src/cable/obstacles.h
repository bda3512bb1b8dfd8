// The convex parts of a cable's colliders that one span may meet in one step.
#pragma once

#include "cable/convex.h"
#include "cable/state.h"

#include <vector>

namespace sunder {

/// A pose, in doubles.
struct ObstacleFrame {
    DMat3 rotation{1};
    DVec3 position{0};

    ObstacleFrame() = default;
    explicit ObstacleFrame(const Pose& pose);
    DVec3 apply(const DVec3& point) const { return position + rotation * point; }
    DVec3 unapply(const DVec3& point) const { return (point - position) * rotation; }
};

struct Obstacle {
    ConvexShape shape;
    Aabb bounds;  ///< In its own space.
    const CableCollider* collider = nullptr;
    std::uint32_t first = 0;  ///< The segments that may meet it, with `end` past the last.
    std::uint32_t end = 0;
    ObstacleFrame before;  ///< At the start of the substep.
    ObstacleFrame after;
    bool firm = true;  ///< No load moves it aside, though it may spin.

    /// In its own space, for a point in the world's.
    Nearest nearest_to(const DVec3& point) const { return nearest(shape, after.unapply(point)); }

    bool moves() const { return collider->velocity != Vec3(0) || collider->angular_velocity != Vec3(0); }
    DVec3 velocity_at(const DVec3& point) const;
    /// Goes on to a substep that ends `early` seconds before the step does.
    void advance(double early);
};

/// What a span may touch in a step of `seconds`.
Aabb reach_of(const CableSpan& span, double radius, double seconds);

/// Appends the parts of colliders that may come into `reach` in a step, with their `after` at its start.
void append_obstacles(std::span<const CableCollider> colliders, const Aabb& reach, double seconds,
                      std::vector<Obstacle>& obstacles);
/// Replaces `obstacles` with those of a cable.
void list_obstacles(const Cable& cable, const Aabb& reach, double seconds, std::vector<Obstacle>& obstacles);
/// The same for a span's nodes, each with the segments that may meet it.
void find_obstacles(const Cable& cable, const CableSpan& span, double seconds, std::vector<Obstacle>& obstacles);

/// Whether a collider that moves comes close enough to a sleeping span to disturb it.
bool disturbs(const std::vector<Obstacle>& obstacles, const CableSpan& span, double radius, double seconds);

/// Lowers a newly hung span from the line between its pins, or its free tail from the top, so that it starts on top
/// of what is in the way.
void drape(CableSpan& span, const std::vector<Obstacle>& obstacles, double radius);

}  // namespace sunder

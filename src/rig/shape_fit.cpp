#include "rig/shape_fit.h"

#include "rig/swing_twist.h"

#include <algorithm>
#include <vector>

namespace sunder {
namespace {

/// Every shape here is a box grown by a radius.
struct RoundedBox {
    Pose pose;
    Vec3 half{0};
    float radius = 0;

    RoundedBox(const Shape& shape, const Pose& body) : pose(body * shape.pose) {
        if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) {
            radius = sphere->radius;
        } else if (const auto* capsule = std::get_if<Capsule>(&shape.geometry)) {
            radius = capsule->radius;
            half.y = capsule->length / 2;
        } else if (const auto* box = std::get_if<Box>(&shape.geometry)) {
            half = box->size / 2.0F;
        } else if (const auto* hull = std::get_if<Hull>(&shape.geometry)) {
            Aabb bounds;
            for (const Vec3& point : hull->points) bounds.include(point);
            pose.position = pose.apply(bounds.center());
            half = bounds.size() / 2.0F;
        }
    }

    Vec3 nearest_in_core(const Vec3& point) const { return pose.apply(glm::clamp(pose.unapply(point), -half, half)); }
};

/// The direction in which points spread most, by power iteration on their covariance.
Vec3 main_axis(std::span<const Vec3> points) {
    DVec3 mean(0);
    for (const Vec3& point : points) mean += DVec3(point) / static_cast<double>(points.size());
    DMat3 spread(0);
    for (const Vec3& point : points) {
        const DVec3 d = DVec3(point) - mean;
        spread += DMat3(d * d.x, d * d.y, d * d.z);
    }
    DVec3 axis(0.53, 0.67, 0.52);
    for (int i = 0; i < 48; ++i) axis = normalize_or(spread * axis, axis);
    return glm::normalize(Vec3(axis));
}

FittedBox box_in_frame(std::span<const Vec3> points, const Quat& frame, float least_side) {
    const Mat3 axes = to_matrix(frame);
    const std::size_t strays = points.size() / 64;
    std::vector<float> along(points.size());
    FittedBox box{{Vec3(0), frame}};
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < points.size(); ++i) along[i] = glm::dot(points[i], axes[axis]);
        const auto ranked = [&](std::size_t rank) {
            std::ranges::nth_element(along, along.begin() + static_cast<std::ptrdiff_t>(rank));
            return along[rank];
        };
        const float low = ranked(strays);
        const float high = ranked(points.size() - 1 - strays);
        box.size[axis] = std::max(high - low, least_side);
        box.pose.position += axes[axis] * ((low + high) / 2);
    }
    return box;
}

FittedBox with_longest_side_in_y(FittedBox box) {
    const Mat3 axes = to_matrix(box.pose.rotation);
    const int y = box.size.x > std::max(box.size.y, box.size.z) ? 0 : box.size.z > box.size.y ? 2 : 1;
    const int x = (y + 2) % 3;
    const int z = (y + 1) % 3;
    return {{box.pose.position, to_rotation(Mat3(axes[x], axes[y], axes[z]))}, {box.size[x], box.size[y], box.size[z]}};
}

}  // namespace

FittedBox fit_box(std::span<const Vec3> points, const Vec3& hint, float least_side) {
    FittedBox best = box_in_frame(points, no_rotation, least_side);
    for (const Vec3& axis : {normalize_or(hint, Vec3(1, 0, 0)), main_axis(points)}) {
        for (int step = 0; step < 6; ++step) {
            const Quat roll = axis_angle({1, 0, 0}, radians(15.0F) * static_cast<float>(step));
            const FittedBox box = box_in_frame(points, frame_along(axis, {0, 0, 1}) * roll, least_side);
            // A slanted box must earn its slant.
            if (box.volume() < 0.93F * best.volume()) best = box;
        }
    }
    return with_longest_side_in_y(best);
}

Shape rounded_shape(const FittedBox& box, std::span<const Vec3> points) {
    const float radius = (box.size.x + box.size.z) / 4;
    const float length = std::max(box.size.y - 2 * radius, 0.0F);
    const Shape round{length > 0.1F * radius ? Geometry(Capsule{radius, length}) : Geometry(Sphere{radius}), box.pose};
    const RoundedBox solid(round, {});
    const auto outside = std::ranges::count_if(
        points, [&](const Vec3& point) { return glm::distance(point, solid.nearest_in_core(point)) > 1.25F * radius; });
    const bool flat = std::max(box.size.x, box.size.z) > 1.45F * std::min(box.size.x, box.size.z);
    return flat || static_cast<std::size_t>(outside) > points.size() / 4 ? Shape{Box{box.size}, box.pose} : round;
}

float shape_volume(const Shape& shape) {
    const RoundedBox solid(shape, {});
    const float disc = static_cast<float>(pi) * solid.radius * solid.radius;
    return 8 * solid.half.x * solid.half.y * solid.half.z + disc * (2 * solid.half.y + 4 * solid.radius / 3);
}

Aabb shape_bounds(const Shape& shape, const Pose& body) {
    const RoundedBox solid(shape, body);
    return transformed({-solid.half, solid.half}, solid.pose).grown(solid.radius);
}

bool shapes_touch(const Shape& a, const Pose& body_a, const Shape& b, const Pose& body_b, float margin) {
    const RoundedBox first(a, body_a);
    const RoundedBox second(b, body_b);
    const float reach = first.radius + second.radius + margin;
    const float apart = glm::distance(first.pose.position, second.pose.position);
    if (apart > glm::length(first.half) + glm::length(second.half) + reach) return false;
    // Stepping from one convex set to the nearest point of the other closes in on their nearest pair.
    Vec3 point = first.pose.position;
    for (int step = 0; step <= 24; ++step) {
        const Vec3 other = second.nearest_in_core(point);
        if (glm::distance(point, other) <= reach + 1e-4F * apart) return true;
        point = first.nearest_in_core(other);
    }
    return false;
}

}  // namespace sunder

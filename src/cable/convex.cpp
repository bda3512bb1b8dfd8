// The signed distance to a convex shape is a convex function, inside the shape too. So a segment's nearest place is
// found from distances to points alone, by cutting planes (Kelley, 1960).
#include "cable/convex.h"

#include <algorithm>
#include <span>

namespace sunder {
namespace {

Nearest away_from(const DVec3& core, double radius, const DVec3& point, const DVec3& fallback) {
    const double distance = glm::distance(point, core);
    const DVec3 normal = distance > 1e-12 ? (point - core) / distance : fallback;
    return {distance - radius, normal, 0, core + radius * normal};
}

Nearest over_plane(const DVec3& normal, double height, const DVec3& point) {
    return {height, normal, 0, point - height * normal};
}

/// The nearest place so far on the edges of some polygons.
struct NearestEdge {
    double squared = infinity;
    DVec3 place{0};

    /// False if `point` is over the inside of the polygon, which runs counter-clockwise round `normal`.
    template <class Corner>
    bool search(const DVec3& point, const DVec3& normal, int count, Corner corner) {
        bool outside = false;
        DVec3 from = corner(count - 1);
        for (int i = 0; i < count; ++i) {
            const DVec3 to = corner(i);
            const DVec3 edge = to - from;
            if (glm::dot(glm::cross(edge, normal), point - from) >= 0) {
                outside = true;
                const double along = glm::dot(point - from, edge) / std::max(length_squared(edge), 1e-30);
                const DVec3 on_edge = from + std::clamp(along, 0.0, 1.0) * edge;
                if (length_squared(point - on_edge) < squared) *this = {length_squared(point - on_edge), on_edge};
            }
            from = to;
        }
        return outside;
    }
};

Nearest nearest_to(const Sphere& sphere, const DVec3& point) {
    return away_from(DVec3(0), sphere.radius, point, {0, 1, 0});
}

Nearest nearest_to(const Capsule& capsule, const DVec3& point) {
    const double half = 0.5 * capsule.length;
    return away_from({0, std::clamp(point.y, -half, half), 0}, capsule.radius, point, {1, 0, 0});
}

Nearest nearest_to(const Box& box, const DVec3& point) {
    const DVec3 half = 0.5 * DVec3(box.size);
    const DVec3 past = glm::abs(point) - half;
    const int axis = past.x > past.y && past.x > past.z ? 0 : (past.z > past.y ? 2 : 1);
    DVec3 normal(0);
    normal[axis] = point[axis] < 0 ? -1 : 1;
    if (past[(axis + 1) % 3] <= 0 && past[(axis + 2) % 3] <= 0) return over_plane(normal, past[axis], point);
    return away_from(glm::clamp(point, -half, half), 0, point, normal);
}

Nearest nearest_to(const Hull* hull, const DVec3& point) {
    double highest = -infinity;
    DVec3 way_out(0);
    NearestEdge edge;
    for (const HullFace& face : hull->faces) {
        const DVec3 normal(face.normal);
        const double height = glm::dot(normal, point) - face.offset;
        if (height > highest) {
            highest = height;
            way_out = normal;
        }
        const auto corner = [&](int i) { return DVec3(hull->points[hull->corners[face.first + i]]); };
        if (height > 0 && !edge.search(point, normal, face.count, corner)) return over_plane(normal, height, point);
    }
    return highest > 0 ? away_from(edge.place, 0, point, way_out) : over_plane(way_out, highest, point);
}

Nearest nearest_to(const TriangleCorners& corners, const DVec3& point) {
    const auto corner = [&](int i) { return DVec3(corners[i]); };
    const DVec3 normal = normalize_or(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), DVec3(0));
    NearestEdge edge;
    if (edge.search(point, normal, 3, corner)) return away_from(edge.place, 0, point, normal);
    const double height = glm::dot(normal, point - corner(0));
    return over_plane(height < 0 ? -normal : normal, std::abs(height), point);
}

Aabb centered(const Vec3& half) {
    return {-half, half};
}

Aabb around(std::span<const Vec3> points) {
    Aabb box;
    for (const Vec3& point : points) box.include(point);
    return box;
}

}  // namespace

Aabb bounds_of(const ConvexShape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return centered(Vec3(sphere->radius));
    if (const auto* box = std::get_if<Box>(&shape)) return centered(0.5F * box->size);
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return centered(capsule->radius + Vec3(0, 0.5F * capsule->length, 0));
    }
    if (const auto* hull = std::get_if<const Hull*>(&shape)) return around((*hull)->points);
    return around(*std::get_if<TriangleCorners>(&shape));
}

Nearest nearest(const ConvexShape& shape, const DVec3& point) {
    return std::visit([&](const auto& kind) { return nearest_to(kind, point); }, shape);
}

Nearest nearest(const ConvexShape& shape, const Segment& segment) {
    const DVec3 edge = segment.b - segment.a;
    const auto sample = [&](double along) {
        Nearest found = nearest(shape, segment.at(along));
        found.along = along;
        return found;
    };
    const auto slope = [&](const Nearest& found) { return glm::dot(found.normal, edge); };

    Nearest low = sample(0);
    if (slope(low) >= 0) return low;
    Nearest high = sample(1);
    if (slope(high) <= 0) return high;

    const double tolerance = 1e-6 * glm::length(edge);
    double along = 0;
    double distance = 0;
    for (int i = 0; i < 12; ++i) {
        // The tangents at the two sides of the minimum meet below it.
        const double rise = high.distance - low.distance - slope(high) * (high.along - low.along);
        along = std::clamp(low.along + rise / (slope(low) - slope(high)), low.along, high.along);
        distance = low.distance + slope(low) * (along - low.along);
        const Nearest middle = sample(along);
        if (middle.distance - distance < tolerance) break;
        (slope(middle) < 0 ? low : high) = middle;
    }
    // The blend of the two normals that is square to the segment, which over an edge is square to that edge too.
    const DVec3 blend = glm::mix(low.normal, high.normal, slope(low) / (slope(low) - slope(high)));
    if (length_squared(blend) < 1e-8) return {std::min(distance, 0.0), DVec3(0), along, segment.at(along)};
    const DVec3 normal = glm::normalize(blend);
    return {distance, normal, along, segment.at(along) - distance * normal};
}

Nearest nearest_on_the_way(const ConvexShape& shape, const Segment& before, const Nearest& at_first,
                           const Segment& after, const Nearest& at_last) {
    if (at_first.distance <= 0) return at_last;
    Nearest safe = at_first;
    const auto follows = [&](const Nearest& next) {
        return next.distance > 1e-9 && glm::dot(next.normal, safe.normal) > 0;
    };
    double early = 0;
    double late = 1;
    for (int i = 0; i < 8; ++i) {
        if (follows(at_last)) return at_last;
        const double time = 0.5 * (early + late);
        const Nearest middle =
            nearest(shape, Segment{glm::mix(before.a, after.a, time), glm::mix(before.b, after.b, time)});
        const bool clear = follows(middle);
        if (clear) safe = middle;
        (clear ? early : late) = time;
    }
    return safe;
}

}  // namespace sunder

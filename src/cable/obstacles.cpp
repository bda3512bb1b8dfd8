#include "cable/obstacles.h"

#include "cable/layout.h"
#include "core/saturate.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

/// How far a span's nodes may get in a step: twice what they or the pins are doing, and a snap of half a segment.
double travel_of(const CableSpan& span, double seconds) {
    double travel = span.top_speed * seconds;
    for (const int end : {0, 1}) {
        if (!span.ends[end].pinned) continue;
        travel = std::max(travel, glm::distance(DVec3(span.ends[end].pin.position), span.node_at(end).position));
    }
    return 2 * travel + 20 * seconds * seconds + 0.5 * span.length / span.segments();
}

double travel_of(const Obstacle& obstacle, double seconds) {
    const Vec3 corner = glm::max(-obstacle.bounds.min, obstacle.bounds.max);
    const CableCollider& collider = *obstacle.collider;
    return seconds * (glm::length(collider.velocity) + glm::length(collider.angular_velocity) * glm::length(corner));
}

template <class Visit>
void for_each_triangle(const HeightField& field, const Aabb& box, Visit visit) {
    const auto cell = [](float place, float spacing, std::uint32_t samples) {
        return saturate_to_int<std::uint32_t>(place / spacing, 0, samples - 2);
    };
    const auto corner = [&](std::uint32_t x, std::uint32_t z) {
        return Vec3(static_cast<float>(x) * field.spacing.x, field.heights[z * field.columns + x],
                    static_cast<float>(z) * field.spacing.y);
    };
    const std::uint32_t last_x = cell(box.max.x, field.spacing.x, field.columns);
    const std::uint32_t last_z = cell(box.max.z, field.spacing.y, field.rows);
    for (std::uint32_t z = cell(box.min.z, field.spacing.y, field.rows); z <= last_z; ++z) {
        for (std::uint32_t x = cell(box.min.x, field.spacing.x, field.columns); x <= last_x; ++x) {
            visit(TriangleCorners{corner(x, z), corner(x, z + 1), corner(x + 1, z + 1)});
            visit(TriangleCorners{corner(x, z), corner(x + 1, z + 1), corner(x + 1, z)});
        }
    }
}

/// Visits at least the convex parts that reach into `box`, which is in world space.
template <class Visit>
void for_each_part(const CableCollider& collider, const Aabb& box, Visit visit) {
    const Geometry* geometry = collider.geometry;
    if (geometry == nullptr) {
        visit(collider.triangle);
    } else if (const auto* sphere = std::get_if<Sphere>(geometry)) {
        visit(*sphere);
    } else if (const auto* cuboid = std::get_if<Box>(geometry)) {
        visit(*cuboid);
    } else if (const auto* capsule = std::get_if<Capsule>(geometry)) {
        visit(*capsule);
    } else if (const auto* hull = std::get_if<Hull>(geometry)) {
        visit(hull);
    } else if (const auto* field = std::get_if<HeightField>(geometry)) {
        for_each_triangle(*field, transformed(box, inverse(collider.pose)), visit);
    } else if (const auto* mesh = std::get_if<TriangleMesh>(geometry)) {
        for (const Triangle& t : mesh->triangles) {
            visit(TriangleCorners{mesh->positions[t[0]], mesh->positions[t[1]], mesh->positions[t[2]]});
        }
    }
}

double distance_to(const Obstacle& obstacle, const DVec3& point) {
    return obstacle.nearest_to(point).distance;
}

/// Spares the segments by which a span leaves what one of its ends is tied to. The way out is no longer than the
/// body is wide, or a slack cable would sink into it node by node.
void spare_tied_end(const CableSpan& span, int end, double radius, std::vector<Obstacle>& obstacles) {
    const DVec3 pin = span.node_at(end).position;
    const std::uint64_t body = span.ends[end].pin.body;
    const auto is_tied = [&](const Obstacle& obstacle) {
        if (body != 0 && obstacle.collider->body == body) return true;
        // A pin that merely lies on the ground has not tied the cable to it.
        return distance_to(obstacle, pin) < -radius;
    };
    // Not std::partition, whose order differs between libraries.
    auto others = obstacles.begin();
    for (Obstacle& obstacle : obstacles) {
        if (is_tied(obstacle)) std::swap(obstacle, *others++);
    }
    const std::span<Obstacle> tied(obstacles.begin(), others);

    double way_out = 0;
    for (const Obstacle& obstacle : tied) {
        const Vec3 local(obstacle.after.unapply(pin));
        const Vec3 corner = glm::max(local - obstacle.bounds.min, obstacle.bounds.max - local);
        way_out = std::max(way_out, double{glm::length(corner)});
    }
    const std::uint32_t n = span.segments();
    const double segment = span.length / n;
    const auto height_of = [&](std::uint32_t count) {
        const DVec3& node = span.nodes[end == 0 ? count : n - count].position;
        double height = infinity;
        for (const Obstacle& obstacle : tied) height = std::min(height, distance_to(obstacle, node));
        return height;
    };
    std::uint32_t spared = 1;
    for (; spared < n && spared * segment < way_out + 2 * radius; ++spared) {
        // A node on the surface is spared too if the cable heads straight in from it, or it could not be reeled in.
        const double height = height_of(spared);
        if (height >= 2 * radius || (height >= 0 && height - height_of(spared - 1) < 0.5 * segment)) break;
    }
    for (Obstacle& obstacle : tied) {
        if (end == 0) obstacle.first = spared;
        if (end == 1) obstacle.end = n - spared;
    }
}

/// Narrows an obstacle's segments to those that may come within `margin` of it.
void narrow(Obstacle& obstacle, const CableSpan& span, double margin) {
    const double segment =
        std::max(span.length, path_length(std::span(span.nodes).first(2)) * span.segments()) / span.segments();
    // A node that is far off vouches for as many segments as it would take to get there.
    const auto clear_segments = [&](std::uint32_t node) {
        const double spare = distance_to(obstacle, span.nodes[node].position) - margin;
        return saturate_to_int<std::uint32_t>(spare / (1.1 * segment), 0, limits::segments);
    };
    while (obstacle.first < obstacle.end) {
        const std::uint32_t clear = clear_segments(obstacle.first);
        if (clear == 0) break;
        obstacle.first += clear;
    }
    while (obstacle.first < obstacle.end) {
        const std::uint32_t clear = clear_segments(obstacle.end);
        if (clear == 0) break;
        obstacle.end -= std::min(clear, obstacle.end);
    }
}

/// The node from which a span runs straight to its end.
std::uint32_t top_of_tail(const CableSpan& span) {
    const auto direction = [&](std::uint32_t i) {
        return normalize_or(span.nodes[i + 1].position - span.nodes[i].position, DVec3(0));
    };
    const DVec3 last = direction(span.segments() - 1);
    std::uint32_t top = span.segments() - 1;
    while (top > 0 && glm::dot(direction(top - 1), last) > 0.999) --top;
    return top;
}

}  // namespace

ObstacleFrame::ObstacleFrame(const Pose& pose) : rotation(to_matrix(pose.rotation)), position(pose.position) {}

DVec3 Obstacle::velocity_at(const DVec3& point) const {
    return DVec3(collider->velocity) + glm::cross(DVec3(collider->angular_velocity), point - after.position);
}

void Obstacle::advance(double early) {
    before = after;
    if (!moves()) return;
    const Vec3 turn = static_cast<float>(-early) * collider->angular_velocity;
    after = ObstacleFrame({collider->pose.position, from_rotation_vector(turn) * collider->pose.rotation});
    after.position -= early * DVec3(collider->velocity);
}

Aabb reach_of(const CableSpan& span, double radius, double seconds) {
    return span.bounds.grown(static_cast<float>(radius + travel_of(span, seconds)));
}

void append_obstacles(std::span<const CableCollider> colliders, const Aabb& reach, double seconds,
                      std::vector<Obstacle>& obstacles) {
    for (const CableCollider& collider : colliders) {
        for_each_part(collider, reach, [&](const ConvexShape& shape) {
            Obstacle obstacle{shape, bounds_of(shape), &collider};
            const auto travel = static_cast<float>(travel_of(obstacle, seconds));
            if (!transformed(obstacle.bounds, collider.pose).grown(travel).overlaps(reach)) return;
            obstacle.after = ObstacleFrame(collider.pose);
            obstacle.advance(seconds);
            obstacles.push_back(obstacle);
        });
    }
}

void list_obstacles(const Cable& cable, const Aabb& reach, double seconds, std::vector<Obstacle>& obstacles) {
    obstacles.clear();
    append_obstacles(cable.colliders, reach, seconds, obstacles);
}

void find_obstacles(const Cable& cable, const CableSpan& span, double seconds, std::vector<Obstacle>& obstacles) {
    obstacles.clear();
    if (cable.colliders.empty()) return;
    const double radius = cable.radius();
    list_obstacles(cable, reach_of(span, radius, seconds), seconds, obstacles);
    for (Obstacle& obstacle : obstacles) {
        obstacle.end = span.segments();
        obstacle.firm =
            obstacle.collider->inverse_mass == 0 || std::ranges::count(cable.wheels, obstacle.collider->body) > 0;
    }
    for (const int end : {0, 1}) {
        if (span.ends[end].pinned) spare_tied_end(span, end, radius, obstacles);
    }
    if (span.fresh) return;
    const double margin = radius + travel_of(span, seconds);
    for (Obstacle& obstacle : obstacles) narrow(obstacle, span, margin + travel_of(obstacle, seconds));
    std::erase_if(obstacles, [](const Obstacle& obstacle) { return obstacle.first >= obstacle.end; });
}

bool disturbs(const std::vector<Obstacle>& obstacles, const CableSpan& span, double radius, double seconds) {
    for (const Obstacle& obstacle : obstacles) {
        if (!obstacle.moves()) continue;
        const double travel = travel_of(obstacle, seconds);
        if (travel < still_speed * seconds) continue;
        if (span.taut && std::ranges::count(span.line.bends, obstacle.collider->body, &Bend::body) > 0) return true;
        for (std::uint32_t i = obstacle.first; i < obstacle.end; ++i) {
            const Segment segment{obstacle.after.unapply(span.nodes[i].position),
                                  obstacle.after.unapply(span.nodes[i + 1].position)};
            if (nearest(obstacle.shape, segment).distance < 1.5 * radius + travel) return true;
        }
    }
    return false;
}

void drape(CableSpan& span, const std::vector<Obstacle>& obstacles, double radius) {
    const std::uint32_t n = span.segments();
    const std::uint32_t top = span.ends[1].pinned ? 0 : top_of_tail(span);
    const DVec3 start = span.nodes[top].position;
    const DVec3 end = span.ends[1].pinned ? span.nodes.back().position : start;
    bool stopped = false;
    for (std::uint32_t i = top + 1; i < (span.ends[1].pinned ? n : n + 1); ++i) {
        DVec3& node = span.nodes[i].position;
        const DVec3 from = glm::mix(start, end, static_cast<double>(i) / n);
        for (const Obstacle& obstacle : obstacles) {
            if (i < obstacle.first || i > obstacle.end) continue;
            // Each step goes as far as the plane that the obstacle is behind.
            double share = 0;
            for (int pass = 0; pass < 8 && share < 1; ++pass) {
                const Nearest found = nearest(obstacle.shape, obstacle.after.unapply(glm::mix(from, node, share)));
                const double closing = glm::dot(obstacle.after.rotation * found.normal, from - node);
                const bool leaving = closing <= 0 || found.distance < -radius;
                share = leaving ? 1 : share + std::max(found.distance - radius, 0.0) / closing;
            }
            if (share >= 1) continue;
            node = glm::mix(from, node, share);
            stopped = true;
        }
    }
    if (!stopped) return;
    span.nodes = spread_along(span.nodes, n);
    // Where only some nodes were stopped, the way down to the others may be longer than the span.
    for (int pass = 0; pass < 16 && span.ends[1].pinned && path_length(span.nodes) > 1.001 * span.length; ++pass) {
        for (std::uint32_t i = 1; i < n; ++i) {
            span.nodes[i].position =
                glm::mix(span.nodes[i].position, glm::mix(start, end, static_cast<double>(i) / n), 0.2);
        }
    }
    span.withheld = std::clamp(span.length - path_length(span.nodes), 0.0, 0.99 * span.length);
}

}  // namespace sunder

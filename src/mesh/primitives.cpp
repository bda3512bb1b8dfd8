#include "sunder/mesh/primitives.h"

#include "core/portable_math.h"
#include "mesh/mesh_edits.h"
#include "sunder/mesh/attributes.h"

#include <algorithm>

namespace sunder {
namespace {

std::uint32_t clamp_segments(std::uint32_t segments) {
    return std::clamp(segments, 3U, 1024U);
}

Vec2 on_circle(double turns) {
    return Vec2(DVec2(portable::cos(2 * pi * turns), portable::sin(2 * pi * turns)));
}

/// A point of a counter-clockwise outline. Two in a row at one position make a sharp corner.
struct ProfilePoint {
    Vec2 position;
    Vec2 normal;
};

/// Joins each point of the profile to the next, all the way round Y.
Mesh spin(std::span<const ProfilePoint> profile, std::uint32_t segments) {
    segments = clamp_segments(segments);
    float girth = 0;
    for (const ProfilePoint& point : profile) girth = std::max(girth, static_cast<float>(2 * pi) * point.position.x);

    Mesh mesh;
    std::vector<Vec2>& uvs = mesh.uv_sets.emplace_back();
    float v = 0;
    for (std::size_t row = 0; row < profile.size(); ++row) {
        const auto [position, normal] = profile[row];
        const Vec2 before = profile[row == 0 ? 0 : row - 1].position;
        v -= glm::distance(before, position);
        for (std::uint32_t s = 0; s <= segments; ++s) {
            const Vec2 turn = on_circle(static_cast<double>(s % segments) / segments);
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            // Adding zero keeps -0 off the axis, where all the copies must be bit-equal.
            mesh.positions.push_back(Vec3(position.x * turn.y, position.y, position.x * turn.x) + 0.0F);
            mesh.normals.emplace_back(normal.x * turn.y, normal.y, normal.x * turn.x);
            uvs.emplace_back(girth * static_cast<float>(s) / static_cast<float>(segments), v);
            if (s == 0 || before == position) continue;
            const std::uint32_t below = here - segments - 1;
            if (before.x != 0) mesh.triangles.push_back({below - 1, below, here});
            if (position.x != 0) mesh.triangles.push_back({below - 1, here, here - 1});
        }
    }
    drop_unused_vertices(mesh);
    return mesh;
}

Mesh with_flat_look(Mesh mesh) {
    recompute_normals(mesh);
    recompute_uvs(mesh);
    return mesh;
}

Mesh mesh_of(const Sphere& sphere) {
    return sphere_mesh(sphere.radius);
}

Mesh mesh_of(const Box& box) {
    return box_mesh(box.size);
}

Mesh mesh_of(const Capsule& capsule) {
    return capsule_mesh(capsule.radius, capsule.length);
}

Mesh mesh_of(const Hull& hull) {
    return to_mesh(hull);
}

Mesh mesh_of(const TriangleMesh& soup) {
    return with_flat_look({.positions = soup.positions, .triangles = soup.triangles});
}

Mesh mesh_of(const HeightField& field) {
    Mesh mesh;
    for (std::uint32_t z = 0; z < field.rows; ++z) {
        for (std::uint32_t x = 0; x < field.columns; ++x) {
            const std::uint32_t here = z * field.columns + x;
            const Vec2 place = Vec2(x, z) * field.spacing;
            mesh.positions.emplace_back(place.x, field.heights[here], place.y);
            if (x == 0 || z == 0) continue;
            mesh.triangles.push_back({here - field.columns - 1, here - 1, here});
            mesh.triangles.push_back({here - field.columns - 1, here, here - field.columns});
        }
    }
    return with_flat_look(std::move(mesh));
}

}  // namespace

Mesh box_mesh(const Vec3& size) {
    Mesh mesh;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        Vec3 normal(0);
        Vec3 u(0);
        normal[axis] = side % 2 == 0 ? 1 : -1;
        u[(axis + 1) % 3] = 1;
        const Vec3 v = glm::cross(normal, u);
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const Vec3& corner : {-u - v, u - v, u + v, v - u})
            mesh.positions.push_back(0.5F * size * (normal + corner));
        mesh.normals.insert(mesh.normals.end(), 4, normal);
        mesh.triangles.push_back({first, first + 1, first + 2});
        mesh.triangles.push_back({first, first + 2, first + 3});
    }
    recompute_uvs(mesh);
    return mesh;
}

Mesh sphere_mesh(float radius, std::uint32_t segments) {
    return capsule_mesh(radius, 0, segments);
}

Mesh capsule_mesh(float radius, float length, std::uint32_t segments) {
    const std::uint32_t steps = (clamp_segments(segments) + 3) / 4;
    std::vector<ProfilePoint> profile(2 * std::size_t{steps} + 2);
    for (std::uint32_t i = 0; i <= steps; ++i) {
        const Vec2 up = i == steps ? Vec2(0, 1) : on_circle(0.25 * i / steps);
        const Vec2 position = radius * up + Vec2(0, length / 2);
        profile[steps + 1 + i] = {position, up};
        profile[steps - i] = {position * Vec2(1, -1), up * Vec2(1, -1)};
    }
    return spin(profile, segments);
}

Mesh cylinder_mesh(float radius, float height, std::uint32_t segments) {
    const float top = height / 2;
    return lathe_mesh(std::array{Vec2(0, -top), Vec2(radius, -top), Vec2(radius, top), Vec2(0, top)}, segments);
}

Mesh torus_mesh(float radius, float tube_radius, std::uint32_t segments, std::uint32_t tube_segments) {
    tube_segments = clamp_segments(tube_segments);
    std::vector<ProfilePoint> profile;
    for (std::uint32_t i = 0; i <= tube_segments; ++i) {
        const Vec2 out = on_circle(static_cast<double>(i % tube_segments) / tube_segments);
        profile.push_back({Vec2(radius, 0) + tube_radius * out, out});
    }
    return spin(profile, segments);
}

Mesh lathe_mesh(std::span<const Vec2> outline, std::uint32_t segments, float crease_angle) {
    std::vector<Vec2> ring(outline.begin(), outline.end());
    const auto at = [&](std::size_t i) { return ring[i % ring.size()]; };
    float area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) area += (at(i).x + at(i + 1).x) * (at(i + 1).y - at(i).y);
    if (area < 0) std::ranges::reverse(ring);

    const auto side_normal = [&](std::size_t i) {
        const Vec2 along = at(i + 1) - at(i);
        return normalize_or(Vec2(along.y, -along.x), Vec2(1, 0));
    };
    const float least_cosine = portable::cos(crease_angle);
    const auto blend = [&](const Vec2& own, const Vec2& other) {
        return glm::dot(own, other) < least_cosine ? own : normalize_or(own + other, own);
    };
    std::vector<ProfilePoint> profile;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 start = blend(side_normal(i), side_normal(i + ring.size() - 1));
        if (profile.empty() || profile.back().normal != start) profile.push_back({at(i), start});
        profile.push_back({at(i + 1), blend(side_normal(i), side_normal(i + 1))});
    }
    return spin(profile, segments);
}

Mesh to_mesh(const Hull& hull) {
    Mesh mesh;
    for (const HullFace& face : hull.faces) {
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (std::uint32_t k = 0; k < face.count; ++k) {
            mesh.positions.push_back(hull.points[hull.corners[face.first + k]]);
            mesh.normals.push_back(face.normal);
            if (k >= 2) mesh.triangles.push_back({first, first + k - 1, first + k});
        }
    }
    recompute_uvs(mesh);
    return mesh;
}

Mesh to_mesh(const Shape& shape) {
    Mesh mesh = std::visit([](const auto& geometry) { return mesh_of(geometry); }, shape.geometry);
    if (shape.pose != Pose{}) transform(mesh, to_matrix(shape.pose));
    return mesh;
}

}  // namespace sunder

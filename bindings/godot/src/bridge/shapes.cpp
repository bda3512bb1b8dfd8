#include "bridge/shapes.h"

#include "core/errors.h"
#include "core/hasher.h"
#include "engine/servers.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>
#include <optional>

namespace sunder::godot {
namespace {

/// Godot's PhysicsServer3D.ShapeType.
enum class ShapeType : std::uint8_t { boundary, ray, sphere, box, capsule, cylinder, convex, concave, height_map };

std::vector<Vec3> scaled(std::vector<Vec3> points, const Vec3& scale) {
    for (Vec3& point : points) point *= scale;
    return points;
}

/// As large as Godot's own Jolt makes one.
Shape boundary_shape(const Var& plane) {
    constexpr Vec3 size{2000, 20, 2000};
    const Vec3 normal = normalize_or(plane.get("normal").as<Vec3>(), Vec3(0, 1, 0));
    return {Box{size}, {normal * (plane.get("d").as<float>() - size.y / 2), rotation_between({0, 1, 0}, normal)}};
}

std::optional<Shape> concave_shape(const Var& data, const Vec3& scale, bool dynamic) {
    TriangleMesh mesh{scaled(data["faces"].unpacked<Vec3>(), scale)};
    if (mesh.positions.size() < 3) return {};
    if (dynamic) return Shape{Hull{mesh.positions}};
    const bool mirrored = scale.x * scale.y * scale.z < 0;
    const bool both = bool(data["backface_collision"]);
    for (std::uint32_t i = 0; i + 2 < mesh.positions.size(); i += 3) {
        if (both || !mirrored) mesh.triangles.push_back({i, i + 2, i + 1});
        if (both || mirrored) mesh.triangles.push_back({i, i + 1, i + 2});
    }
    return Shape{std::move(mesh)};
}

/// Godot's is centred, and marks a hole with a height that is no number.
Shape terrain_shape(const Var& data, const Vec3& scale) {
    HeightField field{data["width"].as<std::uint32_t>(), data["depth"].as<std::uint32_t>(),
                      glm::abs(Vec2(scale.x, scale.z)), data["heights"].unpacked<float>()};
    const Vec2 corner = -0.5F * field.spacing * Vec2(field.columns - 1, field.rows - 1);
    const Pose pose{{corner.x, 0, corner.y}};
    std::vector<bool> holes;
    for (float& height : field.heights) {
        holes.push_back(!(std::abs(height) < 1e9F));
        height = holes.back() ? 0 : height * scale.y;
    }
    if (std::ranges::find(holes, true) == holes.end()) return {std::move(field), pose};

    Mesh surface = to_mesh(Shape{field});
    std::erase_if(surface.triangles, [&](const Triangle& triangle) {
        return std::ranges::any_of(triangle, [&](std::uint32_t vertex) {
            const Vec2 place =
                glm::round(Vec2(surface.positions[vertex].x, surface.positions[vertex].z) / field.spacing);
            return bool(holes[static_cast<std::size_t>(place.y) * field.columns + static_cast<std::size_t>(place.x)]);
        });
    });
    return {TriangleMesh{std::move(surface.positions), std::move(surface.triangles)}, pose};
}

std::optional<Shape> read_shape(Rid rid, const Vec3& scale, bool dynamic) {
    const Var data = physics_server().call("shape_get_data", rid);
    const Vec3 size = glm::abs(scale);
    switch (physics_server().call("shape_get_type", rid).as<ShapeType>()) {
        case ShapeType::boundary:
            return boundary_shape(data);
        case ShapeType::sphere:
            return Shape{Sphere{data.as<float>() * (size.x + size.y + size.z) / 3}};
        case ShapeType::box:
            return Shape{Box{glm::max(2.0F * data.as<Vec3>() * size, 0.001F)}};
        case ShapeType::capsule: {
            const float radius = data["radius"].as<float>() * (size.x + size.z) / 2;
            const float length = data["height"].as<float>() * size.y - 2 * radius;
            return length > 0.001F ? Shape{Capsule{radius, length}} : Shape{Sphere{radius}};
        }
        case ShapeType::cylinder: {
            const Mesh mesh = cylinder_mesh(data["radius"].as<float>(), data["height"].as<float>(), 16);
            return Shape{Hull{scaled(mesh.positions, scale)}};
        }
        case ShapeType::convex:
            return data ? std::optional(Shape{Hull{scaled(data.unpacked<Vec3>(), scale)}}) : std::nullopt;
        case ShapeType::concave:
            return concave_shape(data, scale, dynamic);
        case ShapeType::height_map:
            return terrain_shape(data, scale);
        default:
            return {};
    }
}

}  // namespace

Result<BodySetup> ShapeCooker::make_setup(std::span<const HostShape> shapes, const Vec3& scale, bool dynamic) {
    BodySetupDef def;
    for (const HostShape& shape : shapes) {
        const Transform placed = to_transform(to_matrix(Transform{.scale = scale}) * shape.transform);
        Hasher key;
        key.add(shape.rid, steady_scale(placed.scale), dynamic);
        auto found = cooked_.find(key.value());
        if (found == cooked_.end()) {
            std::optional<Shape> read = read_shape(shape.rid, steady_scale(placed.scale), dynamic);
            if (!read) continue;
            const Result<CookedShape> made = cook_shape(std::move(read->geometry));
            SUNDER_TRY(made);
            found = cooked_.emplace(key.value(), Cooked{{*made, read->pose}, shape.resource}).first;
        }
        def.simple.push_back({found->second.shape.shape, placed.pose() * found->second.shape.pose});
    }
    return def.simple.empty() ? BodySetup() : sunder::make_setup(std::move(def));
}

}  // namespace sunder::godot

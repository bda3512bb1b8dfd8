// The `shape` of an object.
#include "core/errors.h"
#include "scene/geometry.h"
#include "sunder/core/limits.h"
#include "sunder/mesh/colliders.h"
#include "sunder/mesh/polygon.h"
#include "sunder/mesh/primitives.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

/// In one outline or hull.
constexpr std::size_t most_points = 4096;

/// An empty mesh means that there was an error.
struct Primitive {
    Mesh mesh;
    std::optional<Geometry> exact;
};

float read_length(const JsonField& field) {
    float length = 1;
    field.required().read_between(length, 1e-6, limits::coordinate);
    return length;
}

std::uint32_t read_segments(const JsonField& keys) {
    std::uint32_t segments = 32;
    keys["segments"].help("Round the axis.").read_between(segments, 3, 256);
    return segments;
}

template <class Point>
bool read_points(const JsonField& field, std::vector<Point>& points) {
    if (!field.required().read(points)) return false;
    const bool fits = points.size() >= 3 && points.size() <= most_points;
    if (!fits) field.expected(text("from 3 to ", most_points, " points"));
    return fits;
}

Primitive read_box(const JsonField& field) {
    Vec3 size{1};
    if (field.read(size) && std::min({size.x, size.y, size.z}) <= 0) field.expected("three sizes above zero");
    return {box_mesh(size), Box{size}};
}

Primitive read_sphere(const JsonField& field) {
    const float radius = read_length(field);
    return {sphere_mesh(radius), Sphere{radius}};
}

Primitive read_capsule(const JsonField& keys) {
    const Capsule capsule{read_length(keys["radius"].help("Of its ends.", "m")),
                          read_length(keys["length"].help("Between the centres of its ends.", "m"))};
    return {capsule_mesh(capsule.radius, capsule.length), capsule};
}

Primitive read_cylinder(const JsonField& keys) {
    const float radius = read_length(keys["radius"].help("Of its ends.", "m"));
    const float height = read_length(keys["height"].help("Along Y.", "m"));
    Primitive cylinder{cylinder_mesh(radius, height, read_segments(keys))};
    if (Result<Hull> hull = convex_hull(cylinder.mesh.positions, 128)) cylinder.exact = *std::move(hull);
    return cylinder;
}

Primitive read_torus(const JsonField& keys) {
    const float radius = read_length(keys["radius"].help("To the middle of the tube.", "m"));
    const float tube_radius = read_length(keys["tube_radius"].help("Less than `radius`.", "m"));
    if (keys["tube_radius"] && tube_radius >= radius) keys["tube_radius"].expected("less than the radius");
    return {torus_mesh(radius, tube_radius)};
}

Primitive read_lathe(const JsonField& keys) {
    const std::uint32_t segments = read_segments(keys);
    const JsonField field = keys["outline"].help("A closed outline of [distance from the axis, height] points.", "m");
    Polygon polygon;
    if (!read_points(field, polygon.outline) || !field.check(validate(polygon))) return {};
    const std::vector<Vec2> outline(polygon.outline.begin(), polygon.outline.end());
    if (std::ranges::any_of(outline, [](Vec2 point) { return point.x < 0; })) {
        field.expected("points as [distance from the axis, height], with no distance below zero");
    }
    return {lathe_mesh(outline, segments)};
}

Primitive read_extrude(const JsonField& keys) {
    const float thickness = read_length(keys["thickness"].help("Along Z.", "m"));
    Polygon polygon;
    for (const JsonField& hole : keys["holes"].help("Outlines to leave open.", "m").items())
        read_points(hole, polygon.holes.emplace_back());
    if (!read_points(keys["outline"].help("Its [x, y] points.", "m"), polygon.outline)) return {};
    Result<Mesh> slab = extrude(polygon, thickness);
    return keys.check(slab) ? Primitive{*std::move(slab)} : Primitive{};
}

Primitive read_hull(const JsonField& field) {
    std::vector<Vec3> points;
    if (!read_points(field, points)) return {};
    const Result<Hull> hull = convex_hull(points, 255);
    return field.check(hull) ? Primitive{to_mesh(*hull), *hull} : Primitive{};
}

Primitive read_height_field(const JsonField& keys) {
    HeightField terrain;
    if (keys["spacing"].help("Between columns along X, and between rows along Z.", "m").read(terrain.spacing) &&
        std::min(terrain.spacing.x, terrain.spacing.y) <= 0) {
        keys["spacing"].expected("two distances above zero");
    }
    std::vector<std::vector<float>> rows;
    if (!keys["heights"].help("Two or more rows of equal length.", "m").required().read(rows)) return {};
    if (rows.size() < 2 || rows[0].size() < 2 ||
        std::ranges::any_of(rows, [&](const auto& row) { return row.size() != rows[0].size(); })) {
        keys["heights"].expected("two or more rows of the same length, each of two or more heights");
        return {};
    }
    terrain.rows = static_cast<std::uint32_t>(rows.size());
    terrain.columns = static_cast<std::uint32_t>(rows[0].size());
    for (const std::vector<float>& row : rows) terrain.heights.insert(terrain.heights.end(), row.begin(), row.end());
    return {to_mesh(Shape{terrain}), terrain};
}

struct ShapeReader {
    std::string_view name;
    Primitive (*read)(const JsonField& field);
    std::string_view help;
    std::string_view unit;
};

constexpr std::array<ShapeReader, 9> shape_readers = {{
    {"box", read_box, "Its full sides, centred. An entry has just one of this key and the next eight.", "m"},
    {"sphere", read_sphere, "Its radius.", "m"},
    {"capsule", read_capsule, "Along Y, centred."},
    {"cylinder", read_cylinder, "Along Y, centred."},
    {"torus", read_torus, "Round Y."},
    {"lathe", read_lathe, "An outline that is spun round Y."},
    {"extrude", read_extrude, "An outline as a slab along Z."},
    {"hull", read_hull, "The convex hull of these points.", "m"},
    {"height_field", read_height_field, "Ground that starts at the origin, for a static body."},
}};

void read_entry(const JsonField& keys, GeometryKeys& form) {
    Pose pose;
    keys["position"].help("In the object's space.", "m").read(pose.position);
    keys["rotation"].help("About X, then Y, then Z.", "degrees").read_rotation(pose.rotation);
    if (Vec4 color{1}; read_color(keys["color"].help("For this shape alone.").otherwise("the object's"), color))
        form.colors.emplace(form.meshes.size(), color);

    std::optional<Primitive> solid;
    for (const auto& [name, read, help, unit] : shape_readers) {
        if (!keys[name].help(help, unit).otherwise("none")) continue;
        if (solid) keys.expected("one shape; put several in a list");
        solid = read(keys[name]);
    }
    if (!solid) return keys.missing("a shape, as {\"box\": [1, 2, 3]} or {\"sphere\": 0.5}");
    if (pose != Pose{}) transform(solid->mesh, to_matrix(pose));
    form.meshes.push_back(std::move(solid->mesh));
    if (solid->exact) form.shapes.push_back({*std::move(solid->exact), pose});
}

}  // namespace

void read_shapes(const JsonField& field, GeometryKeys& form) {
    const std::vector<JsonField> entries = field.is_array() ? field.items() : std::vector{field};
    if (entries.empty() || entries.size() > most_points) {
        return field.expected(text("a list of from 1 to ", most_points, " shapes"));
    }
    for (const JsonField& entry : entries) read_entry(entry.required(), form);
    if (form.shapes.size() != form.meshes.size()) form.shapes.clear();
}

}  // namespace sunder

#include "cable/checks.h"

#include "core/errors.h"
#include "core/in_range.h"
#include "sunder/core/limits.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr double huge = 1e12;

bool is_size(float value) {
    return value >= 0 && value <= limits::coordinate;
}

bool is_sound(const Sphere& sphere) {
    return is_size(sphere.radius);
}

bool is_sound(const Box& box) {
    return is_size(box.size.x) && is_size(box.size.y) && is_size(box.size.z);
}

bool is_sound(const Capsule& capsule) {
    return is_size(capsule.radius) && is_size(capsule.length);
}

bool is_sound(const Hull& hull) {
    const auto face_fits = [&](const HullFace& face) {
        return face.count >= 3 && std::size_t{face.first} + face.count <= hull.corners.size() &&
               in_range(face.normal) && std::isfinite(face.offset);
    };
    return !hull.faces.empty() && std::ranges::all_of(hull.faces, face_fits) &&
           std::ranges::all_of(hull.points, in_range<3, float>) &&
           std::ranges::all_of(hull.corners, [&](std::uint16_t corner) { return corner < hull.points.size(); });
}

bool is_sound(const TriangleMesh& mesh) {
    return std::ranges::all_of(mesh.positions, in_range<3, float>) &&
           std::ranges::all_of(mesh.triangles,
                               [&](const Triangle& t) { return std::ranges::max(t) < mesh.positions.size(); });
}

bool is_sound(const HeightField& field) {
    return field.columns >= 2 && field.rows >= 2 && field.heights.size() == std::size_t{field.columns} * field.rows &&
           field.spacing.x > 0 && field.spacing.y > 0 && is_finite(field.spacing);
}

}  // namespace

Error stale_cable() {
    return fail(ErrorCode::stale_id, "there is no such cable: it was removed, or never added");
}

Status require_in_range(std::string_view what, const Vec3& vector) {
    if (in_range(vector)) return {};
    return invalid(what, " must be finite and within ", limits::coordinate, " on every axis");
}

Status validate_cable_length(float length) {
    SUNDER_TRY(require_positive("a cable's length", length));
    return require_between("a cable's length", length, min_cable_length, max_cable_length);
}

Status validate(const CableProperties& properties) {
    SUNDER_TRY(require_positive("a cable's mass", properties.mass));
    SUNDER_TRY(require_between("a cable's mass", properties.mass, 1 / huge, huge));
    SUNDER_TRY(require_positive("a cable's width", properties.width));
    SUNDER_TRY(require_between("a cable's width", properties.width, 0, 1000));
    SUNDER_TRY(require_between("a cable's damping", properties.damping, 0, huge));
    SUNDER_TRY(require_between("a cable's bending stiffness", properties.bending, 0, huge));
    SUNDER_TRY(require_between("a cable's elasticity", properties.elasticity, 0, 1e6));
    SUNDER_TRY(require_between("a cable's friction", properties.friction, 0, 1000));
    SUNDER_TRY(require_between("a cable's gravity scale", properties.gravity_scale, -1000, 1000));
    SUNDER_TRY(require_in_range("the force on a cable", properties.force));
    SUNDER_TRY(require_in_range("the wind on a cable", properties.wind));
    SUNDER_TRY(require_between("a cable's gusts", properties.gusts, 0, 1));
    SUNDER_TRY(require_between("a cable's end mass", properties.end_mass, 0, huge));
    if (properties.tear_tension == infinity) return {};
    return require_positive("a cable's tear tension", properties.tear_tension);
}

Status validate(const CableLayout& layout) {
    SUNDER_TRY(validate_cable_length(layout.length));
    if (layout.segments < min_cable_segments) {
        return invalid("a cable needs at least ", min_cable_segments, " segments, not ", layout.segments);
    }
    if (layout.segments > limits::segments || layout.route.size() > limits::segments) {
        return fail(ErrorCode::limit_exceeded, "a cable may have at most ", limits::segments,
                    " segments, and as many places in its route");
    }
    SUNDER_TRY(require_in_range("a cable's start", layout.start));
    if (layout.end) SUNDER_TRY(require_in_range("a cable's end", *layout.end));
    for (const Vec3& place : layout.route) SUNDER_TRY(require_in_range("a cable's route", place));
    return require_in_range("a cable's velocity", layout.velocity);
}

Status validate(const CablePin& pin) {
    if (!in_range(pin.position)) return require_in_range("the position of a cable's pin", pin.position);
    return require_not_negative("the inverse mass of a cable's pin", pin.inverse_mass);
}

Status validate(const CableCollider& collider) {
    const bool placed = in_range(collider.pose.position) && std::abs(glm::length(collider.pose.rotation) - 1) < 1e-2F &&
                        in_range(collider.velocity) && in_range(collider.angular_velocity);
    if (!placed) return invalid("a cable's collider needs a finite position and velocities, and a unit rotation");
    SUNDER_TRY(require_not_negative("the friction of a cable's collider", collider.friction));
    SUNDER_TRY(require_not_negative("the inverse mass of a cable's collider", collider.inverse_mass));
    const bool sound = collider.geometry != nullptr
                           ? std::visit([](const auto& shape) { return is_sound(shape); }, *collider.geometry)
                           : std::ranges::all_of(collider.triangle, in_range<3, float>);
    if (sound) return {};
    return invalid(
        "a cable's collider has a size that is negative or not finite, an index that is out of range, "
        "or a hull with no faces");
}

}  // namespace sunder

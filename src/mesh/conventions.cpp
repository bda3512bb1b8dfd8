#include "sunder/mesh/conventions.h"

#include "core/errors.h"

#include <algorithm>
#include <span>

namespace sunder {

Result<Conventions> conventions_named(std::string_view name) {
    const std::array<std::string, 4> names{"sunder", "unreal", "unity", "godot"};
    constexpr std::array presets{Conventions{}, conventions::unreal, conventions::unity, conventions::godot};
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) return unknown_name("conventions", name, names);
    return presets[found - names.begin()];
}

Result<Conversion> Conversion::to_host(const Conventions& host) {
    SUNDER_TRY(require_between("the conventions' units_per_metre", host.units_per_metre, 1e-6F, 1e6F));
    Conversion conversion;
    conversion.axes_ = DMat3(0);
    for (int row = 0; row < 3; ++row) {
        const int axis = static_cast<int>(host.axes[row]);
        if (axis < 6) conversion.axes_[axis % 3][row] = axis < 3 ? 1 : -1;
    }
    conversion.handedness_ = glm::determinant(conversion.axes_);
    if (conversion.handedness_ == 0) return invalid("the conventions' axes must use each of X, Y and Z once");
    conversion.units_ = host.units_per_metre;
    conversion.reverses_ = host.winding == Winding::clockwise;
    conversion.flips_v_ = host.v_up;
    return conversion;
}

Result<Conversion> Conversion::from_host(const Conventions& host) {
    const Result<Conversion> out = to_host(host);
    SUNDER_TRY(out);
    return out->inverse();
}

Conversion Conversion::inverse() const {
    Conversion back = *this;
    back.axes_ = glm::transpose(axes_);
    back.units_ = 1 / units_;
    return back;
}

Vec3 Conversion::angular_impulse(const Vec3& value) const {
    return Vec3(DVec3(angular_velocity(value)) * (units_ * units_));
}

Vec3 Conversion::scale(const Vec3& value) const {
    return direction(value) * direction(Vec3(1));
}

Vec4 Conversion::tangent(const Vec4& value) const {
    return {direction(Vec3(value)), mirrors() ? -value.w : value.w};
}

Quat Conversion::rotation(const Quat& value) const {
    const Vec3 axis = angular_velocity({value.x, value.y, value.z});
    return Quat::wxyz(value.w, axis.x, axis.y, axis.z);
}

Mat3 Conversion::inertia(const Mat3& value) const {
    return Mat3(tensor(value) * (units_ * units_));
}

Transform Conversion::transform(const Transform& value) const {
    return {point(value.position), rotation(value.rotation), scale(value.scale)};
}

Mat4 Conversion::matrix(const Mat4& value) const {
    return Mat4(DMat4(axes_ * units_) * DMat4(value) * DMat4(glm::transpose(axes_) / units_));
}

Aabb Conversion::bounds(const Aabb& value) const {
    Aabb box;
    if (value.empty()) return box;
    box.include(point(value.min));
    box.include(point(value.max));
    return box;
}

Mesh Conversion::mesh(Mesh value) const {
    for (Vec3& position : value.positions) position = point(position);
    for (Vec3& normal : value.normals) normal = direction(normal);
    for (Vec4& along : value.tangents) along = tangent(along);
    if (flips_v_) {
        for (std::vector<Vec2>& uvs : value.uv_sets) {
            for (Vec2& uv : uvs) uv.y = 1 - uv.y;
        }
    }
    if (reverses_) {
        for (Triangle& corners : value.triangles) std::swap(corners[1], corners[2]);
    }
    return value;
}

Hull Conversion::hull(Hull value) const {
    for (Vec3& corner : value.points) corner = point(corner);
    for (HullFace& face : value.faces) {
        face.normal = direction(face.normal);
        face.offset = length(face.offset);
        if (reverses_ && std::size_t{face.first} + face.count <= value.corners.size()) {
            std::ranges::reverse(std::span(value.corners).subspan(face.first, face.count));
        }
    }
    return value;
}

Piece Conversion::piece(Piece value) const {
    value.center = point(value.center);
    value.volume *= units_ * units_ * units_;
    value.inertia = inertia(value.inertia);
    value.mesh = mesh(std::move(value.mesh));
    value.detail = mesh(std::move(value.detail));
    for (Hull& collider : value.hulls) collider = hull(std::move(collider));
    return value;
}

Bond Conversion::bond(Bond value) const {
    const double squared = units_ * units_;
    value.area = static_cast<float>(value.area * squared);
    value.center = point(value.center);
    value.normal = direction(value.normal);
    value.section = Mat3(tensor(value.section) * (squared * squared));
    return value;
}

Fragments Conversion::fragments(Fragments value) const {
    for (Piece& each : value.pieces) each = piece(std::move(each));
    for (Bond& each : value.bonds) each = bond(each);
    return value;
}

}  // namespace sunder

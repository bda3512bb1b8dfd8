#include "capi/mesh.h"

namespace sunder::capi {

SUNDER_ENUM(Way::from_host, SUNDER_WAY_FROM_HOST);

namespace {

template <class V, class C>
SunderStatus convert(const char* name, const SunderConventions* host, SunderWay c_way,
                     V (Conversion::*method)(const V&) const, C* values, std::uint32_t count) {
    Frame frame(name);
    Way way{};
    take(frame, c_way, way);
    const Conversion conversion = take_conversion(frame, host, way);
    if (method == nullptr) frame.fail(invalid("there is no such quantity"));
    if (!frame.check_items(values, count, sizeof(C))) return frame.finish();
    for (C& c : std::span(values, count)) {
        V value;
        take(frame, c, value);
        c = given<C>((conversion.*method)(value));
    }
    return frame.finish();
}

using VectorMethod = Vec3 (Conversion::*)(const Vec3&) const;

VectorMethod method_for(SunderQuantity quantity) {
    constexpr std::array<VectorMethod, SUNDER_QUANTITY_SIZE + 1> methods{&Conversion::point,
                                                                         &Conversion::direction,
                                                                         &Conversion::velocity,
                                                                         &Conversion::impulse,
                                                                         &Conversion::angular_velocity,
                                                                         &Conversion::angular_impulse,
                                                                         &Conversion::scale,
                                                                         &Conversion::size};
    return quantity < methods.size() ? methods[quantity] : nullptr;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(conventions, Conventions)

SunderStatus sunder_conventions_named(const char* name, SunderConventions* def) {
    SunderConventions preset{};
    const SunderStatus status = SUNDER_CALL(none, &conventions_named, Into(&preset), name);
    return status != SUNDER_OK ? status : init(__func__, def, def != nullptr ? def->struct_size : 0, preset);
}

SunderStatus sunder_convert_vectors(const SunderConventions* host, SunderWay way, SunderQuantity quantity,
                                    SunderVec3* values, uint32_t values_count) {
    return convert(__func__, host, way, method_for(quantity), values, values_count);
}

#define SUNDER_CONVERT(name, Name, method)                                                                 \
    SunderStatus sunder_convert_##name(const SunderConventions* host, SunderWay way, Sunder##Name* values, \
                                       uint32_t values_count) {                                            \
        return convert<Name>(__func__, host, way, &Conversion::method, values, values_count);              \
    }

SUNDER_CONVERT(points, DVec3, point)
SUNDER_CONVERT(tangents, Vec4, tangent)
SUNDER_CONVERT(rotations, Quat, rotation)
SUNDER_CONVERT(inertias, Mat3, inertia)
SUNDER_CONVERT(poses, Pose, pose)
SUNDER_CONVERT(transforms, Transform, transform)
SUNDER_CONVERT(matrices, Mat4, matrix)
SUNDER_CONVERT(bounds, Aabb, bounds)

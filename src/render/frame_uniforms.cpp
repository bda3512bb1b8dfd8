#include "render/frame_uniforms.h"

#include <algorithm>

namespace sunder {
namespace {

struct ShadowMap {
    Mat4 from_eye;
    float texel;      ///< In metres.
    bool covers_all;  ///< Nothing lies outside it.
};

/// Covers what lies within `reach` of `focus`, as the sun sees it. Both `casters` and `focus` are in the sun's axes.
ShadowMap fit_shadow_map(const Mat3& sun_axes, const Aabb& casters, const Vec3& focus, float reach, int size) {
    const Vec2 low = glm::max(Vec2(casters.min), Vec2(focus) - reach);
    const Vec2 high = glm::min(Vec2(casters.max), Vec2(focus) + reach);
    const float side = 1.03F * std::max({high.x - low.x, high.y - low.y, 0.05F * reach});
    const float depth = casters.size().z + 0.1F * side;
    const Vec3 scale(1 / side, 1 / side, -1 / depth);
    Mat4 to_cube(1);
    for (int axis = 0; axis < 3; ++axis) to_cube[axis][axis] = scale[axis];
    to_cube[3] = Vec4(0.5F - scale * Vec3(0.5F * (low + high), casters.center().z), 1);
    return {to_cube * Mat4(glm::transpose(sun_axes)), side / static_cast<float>(size),
            low == Vec2(casters.min) && high == Vec2(casters.max)};
}

}  // namespace

FrameUniforms frame_uniforms(const ViewDef& view, const Projection& projection, const Aabb& bounds, int shadow_size) {
    const Lighting& lighting = view.lighting;
    const Vec3 sun = normalize_or(lighting.sun_direction, Vec3(0, 1, 0));
    const Vec3 target = view.camera.target - view.camera.eye;
    const Aabb all = bounds.empty() ? Aabb{target, target} : bounds;

    const Mat3 sun_axes = axes_looking(-sun, Vec3(0, 1, 0));
    const Aabb casters = moved_box(all, Mat4(glm::transpose(sun_axes)));
    const float reach = 1.1F * projection.distance * glm::length(projection.slopes);
    const ShadowMap inner = fit_shadow_map(sun_axes, casters, target * sun_axes, reach, shadow_size);
    const ShadowMap outer = fit_shadow_map(sun_axes, casters, target * sun_axes, 5 * reach, shadow_size);

    const float haze = std::max(12 * projection.distance, 1.5F * glm::length(all.size()));
    return {.eye_to_clip = projection.matrix(),
            .eye_axes = Mat4(projection.axes),
            .eye_to_shadow = {inner.from_eye, outer.from_eye},
            .shadow_texels = Vec4(inner.texel, outer.texel, shadow_size, inner.covers_all ? 0 : 1),
            .lens = Vec4(projection.slopes, projection.near_plane, projection.distance),
            .screen = Vec4(view.width, view.height, haze, lighting.exposure),
            .light = {Vec4(sun, 0), Vec4(lighting.sun, 0), Vec4(lighting.zenith, 0), Vec4(lighting.horizon, 0),
                      Vec4(lighting.ground, 0)}};
}

}  // namespace sunder

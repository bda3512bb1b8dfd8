#pragma once

#include "sunder/core/math.h"

namespace sunder {

/// A perspective camera. It sees from a fiftieth of the way to its target, out to any distance.
struct Camera {
    Vec3 eye{3, 2, 5};
    Vec3 target{0};  ///< Shadows are sharpest round this point.
    Vec3 up{0, 1, 0};
    float field_of_view = radians(35.0F);  ///< From the bottom of the picture to its top.
};

/// A camera that stands in `direction` from `bounds` and just sees all of it. `aspect` is width over height.
Camera frame_bounds(const Aabb& bounds, float aspect, const Vec3& direction = {0.55F, 0.45F, 1});

/// The unit direction from the eye through a place in the picture: (0, 0) is its top left, (1, 1) its bottom right.
Vec3 ray_direction(const Camera& camera, float aspect, const Vec2& place);

}  // namespace sunder

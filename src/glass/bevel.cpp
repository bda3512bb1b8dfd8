#include "glass/bevel.h"

#include <algorithm>
#include <cmath>

namespace sunder {

void bevel(std::span<Hull> prisms) {
    constexpr float most_shift = 0.0025F;  // Metres, of a corner. What is drawn there sticks out of the collider.
    constexpr float most_shrinking = 0.25F;
    float thickness = 0;
    float radius = 0;
    for (const Hull& prism : prisms) {
        for (const Vec3& point : prism.points) {
            thickness = std::max(thickness, 2 * point.z);
            radius = std::max(radius, glm::length(Vec2(point)));
        }
    }
    if (!(thickness > 0 && radius > 0)) return;

    const float shrinking = std::min(most_shift / radius, most_shrinking);
    for (Hull& prism : prisms) {
        for (Vec3& point : prism.points) {
            if (point.z > 0) point -= shrinking * Vec3(point.x, point.y, 0);
        }
        for (HullFace& face : prism.faces) {
            if (std::abs(face.normal.z) > 0.5F) continue;
            face.normal = glm::normalize(face.normal + Vec3(0, 0, shrinking * face.offset / thickness));
            face.offset = glm::dot(face.normal, prism.points[prism.corners[face.first]]);
        }
    }
}

}  // namespace sunder

#include "world/destructibles/clearance.h"

#include "world/debris/settings.h"

#include <algorithm>

namespace sunder {

float seconds_to_clear(const Mover& mover) {
    if (mover.crushed) return debris_tuning.crushed_passage;
    const float speed = glm::length(mover.velocity);
    if (!mover.knocked_out || speed < debris_tuning.least_passing_speed) return 0;
    return std::min(2 * size_of_volume(mover.mass.volume) / speed, debris_tuning.longest_passage);
}

float seconds_to_drop(const Physics& physics, const Destructible& object, std::span<const std::uint32_t> pieces,
                      const Vec3& center) {
    const float gravity = glm::length(physics.gravity());
    if (!object.standing || gravity == 0) return 0;
    const Vec3 up = glm::conjugate(object.def.pose.rotation) * physics.gravity() / -gravity;
    const BondGraph& graph = object.structure().graph();
    float area = 0;
    float support_area = 0;
    Aabb edge;
    for (const std::uint32_t piece : pieces) {
        for (const Neighbour& next : graph.neighbours(piece)) {
            if (object.body_of(next.piece) != object.standing) continue;
            const Bond& bond = graph.bond(next.bond);
            area += bond.area;
            support_area += bond.area * glm::dot(bond.normal, bond.b == piece ? up : -up);
            edge.include(object.wreck->bounds_of(piece));
        }
    }
    if (area == 0 || support_area > debris_tuning.least_support_share * area) return 0;
    const float drop = glm::dot(glm::abs(up), edge.size());
    if (drop > debris_tuning.longest_drop) return 0;

    std::vector<Hit> below;
    if (!physics.cast_ray({center, physics.gravity(), 2 * drop}, {.simulated = true}, below)) return 0;
    return std::ranges::count(below, object.standing, &Hit::body) == 0 ? std::sqrt(2 * drop / gravity) : 0;
}

bool is_buried(const Physics& physics, ObjectId id, const Vec3& point) {
    const QueryFilter ground{.channel = Channel::destructible,
                             .on_channels = mask_of(Channel::world_static),
                             .simulated = true,
                             .ignored_owner = id.packed()};
    const std::optional<Hit> nearest = physics.closest_point(point, 1e-3F, ground);
    return nearest && nearest->distance < 0;
}

}  // namespace sunder

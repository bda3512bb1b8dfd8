#include "physics/soft_shapes.h"

#include "physics/data.h"

#include <algorithm>

namespace sunder {

bool QueryReach::meets(const Aabb& other) const {
    if (other.empty()) return false;
    float enters = 0;
    float leaves = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float low = other.min[axis] - box.max[axis];
        const float high = other.max[axis] - box.min[axis];
        if (path[axis] == 0) {
            if (low > 0 || high < 0) return false;
            continue;
        }
        enters = std::max(enters, (path[axis] > 0 ? low : high) / path[axis]);
        leaves = std::min(leaves, (path[axis] > 0 ? high : low) / path[axis]);
    }
    return enters <= leaves;
}

void add_soft_shapes(Physics& physics, const SoftShapes& shapes) {
    physics.data().soft_shapes.push_back(&shapes);
}

Response response_to_query(const QueryFilter& filter, const CollisionProfile& profile, std::uint64_t owner) {
    const bool takes_part = filter.simulated ? simulates(profile.mode) : answers_queries(profile.mode);
    if (!takes_part || (mask_of(profile.channel) & filter.on_channels) == 0 || owner == filter.ignored_owner) {
        return Response::ignore;
    }
    const Response response = profile.response_to(filter.channel);
    return response >= filter.at_least ? response : Response::ignore;
}

}  // namespace sunder

// Structures whose stresses are known, for tests and benchmarks.
#pragma once

#include "sunder/structure/stress.h"

#include <vector>

namespace sunder::test {

inline constexpr float frame_density = 2400;
inline constexpr float frame_weight = frame_density * 9.81F;  ///< Of a cubic metre, in newtons.

struct Frame {
    std::vector<StressNode> nodes;
    std::vector<Bond> bonds;

    Result<StressSolver> solver(const BondStrength& strength = {1e30F, 1e30F, 1e30F}, const StressDef& def = {}) const {
        return StressSolver::create(nodes, bonds, {&strength, 1}, def);
    }
};

/// Boxes of size `cell`, numbered along X, then Y, then Z. The first layer across `anchored_axis` is anchored, and the
/// rest begin at the origin.
inline Frame lattice(const glm::ivec3& counts, const Vec3& cell, int anchored_axis) {
    const glm::ivec3 strides(1, counts.x, counts.x * counts.y);
    Frame frame;
    for (int node = 0; node < strides.z * counts.z; ++node) {
        const glm::ivec3 place = node / strides % counts;
        Vec3 center = (Vec3(place) + 0.5F) * cell;
        center[anchored_axis] -= cell[anchored_axis];
        frame.nodes.push_back({frame_density * cell.x * cell.y * cell.z, center, place[anchored_axis] == 0});
        for (int axis = 0; axis < 3; ++axis) {
            if (place[axis] + 1 == counts[axis]) continue;
            Bond bond{static_cast<std::uint32_t>(node), static_cast<std::uint32_t>(node + strides[axis])};
            bond.area = cell.x * cell.y * cell.z / cell[axis];
            bond.normal[axis] = 1;
            bond.center = center + 0.5F * cell * bond.normal;
            for (int i = 0; i < 3; ++i) bond.section[i][i] = i == axis ? 0 : bond.area * cell[i] * cell[i] / 12;
            frame.bonds.push_back(bond);
        }
    }
    return frame;
}

/// A beam along X that is held at X = 0. `size` and `pieces` are those of its free part.
inline Frame cantilever(const Vec3& size, const glm::ivec3& pieces) {
    return lattice(pieces + glm::ivec3(1, 0, 0), size / Vec3(pieces), 0);
}

}  // namespace sunder::test

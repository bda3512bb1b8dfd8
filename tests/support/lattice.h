// A block of unit cubes of stone, each bonded to those that it shares a face with.
#pragma once

#include "sunder/structure/bond_graph.h"

#include <cstdint>
#include <memory>
#include <vector>

namespace sunder::test {

struct Lattice {
    glm::uvec3 counts;

    std::uint32_t piece(std::uint32_t x, std::uint32_t y, std::uint32_t z) const {
        return (y * counts.z + z) * counts.x + x;
    }

    BondGraphDef def() const {
        BondGraphDef def;
        const glm::uvec3 strides{1, counts.x * counts.z, counts.x};
        for (std::uint32_t i = 0; i < counts.x * counts.y * counts.z; ++i) {
            const glm::uvec3 cell = glm::uvec3(i) / strides % counts;
            def.pieces.push_back({Vec3(cell), 1, def.materials[0].density});
            for (int axis = 0; axis < 3; ++axis) {
                const Vec3 normal = Mat3(1)[axis];
                if (cell[axis] + 1 == counts[axis]) continue;
                def.bonds.push_back({i, i + strides[axis], 1, Vec3(cell) + normal / 2.0F, normal});
            }
        }
        return def;
    }

    std::shared_ptr<const BondGraph> graph() const {
        return std::make_shared<const BondGraph>(*BondGraph::create(def()));
    }

    std::vector<std::uint32_t> bottom() const {
        std::vector<std::uint32_t> pieces;
        pieces.reserve(std::size_t{counts.x} * counts.z);
        for (std::uint32_t i = 0; i < counts.x * counts.z; ++i) pieces.push_back(i);
        return pieces;
    }
};

}  // namespace sunder::test

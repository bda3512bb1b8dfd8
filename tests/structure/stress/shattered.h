// Boxes in irregular pieces.
#pragma once

#include "structure/stress/frames.h"
#include "sunder/fracture/fracture.h"
#include "sunder/mesh/primitives.h"
#include "sunder/structure/structure.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {

/// A box round the origin.
struct ShatteredBox {
    ShatteredBox(const Vec3& full_size, const PatternDef& pattern)
        : size(full_size),
          fragments(must(shatter(must(Solid::prepare(box_mesh(size))), pattern, {.density = frame_density}))) {}

    Frame loose() const {
        Frame frame{.bonds = fragments.bonds};
        for (const Piece& piece : fragments.pieces)
            frame.nodes.push_back({static_cast<float>(piece.mass), Vec3(piece.center)});
        return frame;
    }

    /// The pieces that begin at its low end in `axis` are anchored.
    Frame anchored(int axis) const {
        Frame frame = loose();
        for (std::size_t i = 0; i < frame.nodes.size(); ++i) {
            frame.nodes[i].anchored =
                bounds(fragments.pieces[i].mesh).min[axis] + frame.nodes[i].center[axis] < -0.499 * size[axis];
        }
        return frame;
    }

    /// On a piece that has the point, or is nearest to it.
    PointLoad load_at(const Vec3& point, const Vec3& force) const {
        const auto distance = [&](const Piece& piece) {
            const Aabb box = bounds(piece.mesh);
            const Vec3 own = point - Vec3(piece.center);
            return 100 * glm::distance(own, glm::clamp(own, box.min, box.max)) + glm::length(own);
        };
        const auto nearest = std::ranges::min_element(fragments.pieces, {}, distance);
        return {static_cast<std::uint32_t>(nearest - fragments.pieces.begin()), point, force};
    }

    Vec3 size;
    Fragments fragments;
};

inline Frame shattered(const Vec3& size, const PatternDef& pattern, int axis) {
    return ShatteredBox(size, pattern).anchored(axis);
}

/// The bonds between the nodes on the two sides of a plane.
inline std::vector<std::uint32_t> bonds_across(const Frame& frame, int axis, float place) {
    std::vector<std::uint32_t> bonds;
    const auto is_beyond = [&](std::uint32_t node) { return frame.nodes[node].center[axis] > place; };
    for (std::uint32_t bond = 0; bond < frame.bonds.size(); ++bond) {
        if (is_beyond(frame.bonds[bond].a) != is_beyond(frame.bonds[bond].b)) bonds.push_back(bond);
    }
    return bonds;
}

/// Of one material, with the frame's anchors.
inline StructureDef structure_of(const Frame& frame, const Material& material, bool stress) {
    BondGraphDef graph{.materials = {material}, .bonds = frame.bonds};
    StructureDef def{.stress = stress};
    for (std::uint32_t i = 0; i < frame.nodes.size(); ++i) {
        graph.pieces.push_back({frame.nodes[i].center, frame.nodes[i].mass / frame_density, frame.nodes[i].mass});
        if (frame.nodes[i].anchored) def.anchors.push_back(i);
    }
    def.graph = std::make_shared<const BondGraph>(must(BondGraph::create(std::move(graph))));
    return def;
}

}  // namespace sunder::test

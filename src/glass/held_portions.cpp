#include "glass/held_portions.h"

#include "core/hasher.h"

#include <algorithm>

namespace sunder {
namespace {

/// A crack next door adds to them, and leaves the shard's shape as it was.
std::uint32_t corners_of(const Glass& glass, std::uint32_t shard) {
    if (glass.def().surface) return static_cast<std::uint32_t>(glass.piece(shard)->mesh.positions.size());
    const Polygon polygon = *glass.outline(shard);
    std::size_t corners = polygon.outline.size();
    for (const auto& hole : polygon.holes) corners += hole.size();
    return static_cast<std::uint32_t>(corners);
}

}  // namespace

std::map<std::uint32_t, HeldPortion> held_portions(const Glass& glass) {
    const std::span<const Shard> shards = glass.shards();
    const auto is_held = [&](std::uint32_t id) { return shards[id].state == ShardState::held; };
    std::map<std::uint32_t, HeldPortion> portions;
    for (std::uint32_t id = 0; id < shards.size(); ++id) {
        if (is_held(id)) portions[shards[id].parent].shards.push_back(id);
    }
    for (const Crack& crack : glass.cracks()) {
        if (is_held(crack.left) && is_held(crack.right))
            portions[shards[std::max(crack.left, crack.right)].parent].cracks.push_back(crack);
    }
    for (auto& [parent, portion] : portions) {
        Hasher hasher;
        hasher.add(glass.def().thickness);
        for (const std::uint32_t id : portion.shards)
            hasher.add(shards[id].area, shards[id].place(), corners_of(glass, id));
        for (const Crack& crack : portion.cracks) hasher.add(crack.from, crack.to);
        portion.hash = hasher.value();
    }
    return portions;
}

Mesh mesh_of(const Glass& glass, const HeldPortion& portion) {
    Mesh mesh;
    for (const std::uint32_t id : portion.shards) {
        Piece piece = *glass.piece(id);
        for (Vec3& position : piece.mesh.positions) position = Vec3(DVec3(position) + piece.center);
        append(mesh, piece.mesh);
    }
    return mesh;
}

}  // namespace sunder

// Houses and windows under keys, and ways to compare two worlds that have them.
#pragma once

#include "../core/yard.h"
#include "core/random.h"
#include "sunder/world/cables.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/links.h"
#include "sunder/world/panes.h"
#include "sunder/world/replication.h"
#include "support/blocks.h"

namespace sunder::test {

inline void must(const Status& status) {
    EXPECT_TRUE(ok(status));
}

inline constexpr WorldDef as_replica{.role = NetworkRole::replica};

/// Four walls and a flat roof, on the origin.
inline AssetPtr house_asset(std::uint32_t pieces, std::uint32_t seed = 1, const Vec3& size = {6, 4, 5}) {
    constexpr float wall = 0.25F;
    Mesh mesh = block({size.x, wall, size.z}, {0, size.y - wall / 2, 0});
    for (const float side : {-0.5F, 0.5F}) {
        append(mesh, block({size.x, size.y, wall}, {0, size.y / 2, side * (size.z - wall)}));
        append(mesh, block({wall, size.y, size.z}, {side * (size.x - wall), size.y / 2, 0}));
    }
    return must(Asset::shatter(mesh, {.pieces = pieces, .seed = seed}, {must(built_in_material("concrete"))}));
}

inline DestructibleDef standing_at(const AssetPtr& asset, const Vec3& place, std::uint64_t key) {
    return {.asset = asset, .pose = {place}, .anchors = {footing}, .key = key};
}

inline Status deliver_all(const World& authority, World& replica) {
    for (const Packet& record : authority.replication().records(replica.replication().record_count())) {
        if (Status applied = replica.replication().apply_record(record); !applied) return applied;
    }
    for (const Packet& poses : authority.replication().poses()) {
        if (Status applied = replica.replication().apply_poses(poses); !applied) return applied;
    }
    return {};
}

inline void run_until_rest(Yard& yard, int most_steps = 7200) {
    for (yard.run(1); yard.world.physics().awake_count() > 0; yard.run(1)) ASSERT_GT(--most_steps, 0);
}

/// All that is broken of an object, through public calls alone.
inline std::vector<double> damage_facts(const World& world, ObjectId object) {
    std::vector<double> facts;
    if (const Wreck* wreck = world.destructibles().wreck(object.as<DestructibleId>())) {
        const Structure& structure = wreck->structure();
        for (std::uint32_t i = 0; i < wreck->piece_count(); ++i)
            facts.push_back(structure.has_piece(i) ? wreck->piece(i).volume : 0);
        for (std::uint32_t i = 0; i < structure.graph().bond_count(); ++i) facts.push_back(structure.holds(i) ? 1 : 0);
    }
    if (const Glass* glass = world.panes().glass(object.as<PaneId>())) {
        for (const Shard& shard : glass->shards())
            facts.push_back(shard.state == ShardState::held ? shard.area : -shard.area);
    }
    facts.push_back(world.cables().strand_count(object.as<CableId>()));
    facts.push_back(world.links().holds(object.as<LinkId>()) ? 1 : 0);
    return facts;
}

/// How far any piece of a destructible is from where another world has it.
inline float worst_piece_gap(const World& a, const World& b, std::uint64_t key) {
    const Wreck* wreck = a.destructibles().wreck(a.find(key).as<DestructibleId>());
    float worst = 0;
    for (std::uint32_t piece = 0; wreck != nullptr && piece < wreck->piece_count(); ++piece) {
        if (!wreck->structure().has_piece(piece)) continue;
        const Pose center{Vec3(wreck->piece(piece).center)};
        const auto here = a.locate({a.find(key), piece, center});
        const auto there = b.locate({b.find(key), piece, center});
        if (!here || !there) return infinity;
        const Vec3 shift(b.origin() - a.origin());
        worst = std::max(worst, glm::distance(here->world.position, there->world.position + shift));
    }
    return worst;
}

inline testing::AssertionResult is_alike(const World& a, const World& b, std::uint64_t key, float metres = 1e-3F) {
    if (!a.find(key) || !b.find(key)) return testing::AssertionFailure() << "key " << key << " is missing";
    if (damage_facts(a, a.find(key)) != damage_facts(b, b.find(key))) {
        return testing::AssertionFailure() << "key " << key << " has other damage";
    }
    const float gap = worst_piece_gap(a, b, key);
    if (gap <= metres) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "key " << key << " has a piece " << gap << " m off";
}

}  // namespace sunder::test

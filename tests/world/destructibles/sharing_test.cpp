#include "world/destructibles/yard.h"

#include "sunder/world/replication.h"

namespace sunder {
namespace {

using namespace test;

/// A wall under stress that is shot, sliced and blown up, beside a pot that falls.
struct Siege : Yard {
    DestructibleId wall;
    DestructibleId pot;

    explicit Siege(const WorldDef& def = {}) : Yard(def) {
        static const DestructibleDef wall_def = [] {
            DestructibleDef made = brick_wall(70);
            made.stress = true;
            made.refracture = {1, 5};
            made.cosmetic_size = 0.08F;
            return made;
        }();
        static const AssetPtr pot_asset = slab(Vec3(0.4F), {.pieces = 15}, "ceramic");
        wall = add(wall_def);
        pot = add({.asset = pot_asset, .pose = {{4, 1.5F, 0}, from_euler({0.3F, 0, 0.2F})}});
    }

    void act() {
        const std::uint64_t step = world.step_count();
        if (step == 2) EXPECT_TRUE(ok(world.shoot({{-0.7F, 1.2F, 5}, {0, 0, -1}, 300, 0.5F})));
        if (step == 10) EXPECT_TRUE(ok(all().slice(wall, {{0, 1.7F, 0}, {0.2F, 1, 0.8F}}, 1)));
        if (step == 25) EXPECT_TRUE(ok(world.explode({{0.8F, 0.6F, 0.3F}, 0.9F, 5})));
    }

    void run_to(std::uint64_t step) {
        while (world.step_count() < step) {
            act();
            run(1);
        }
    }
};

void expect_same_wreck(Yard& authority, Yard& replica, DestructibleId id) {
    const Structure& ours = authority.structure(id);
    const Structure& theirs = replica.structure(id);
    ASSERT_EQ(ours.graph().def(), theirs.graph().def());
    for (std::uint32_t bond = 0; bond < ours.graph().bond_count(); ++bond)
        ASSERT_EQ(ours.holds(bond), theirs.holds(bond));
    for (std::uint32_t piece = 0; piece < ours.graph().piece_count(); ++piece) {
        ASSERT_EQ(ours.has_piece(piece), theirs.has_piece(piece));
    }
    for (const LumpInfo& lump : authority.lumps(id)) {
        if (must(authority.world.physics().def(lump.body)).properties.cosmetic) continue;
        for (const std::uint32_t piece : lump.pieces) {
            ASSERT_TRUE(replica.all().body_of(id, piece));
            EXPECT_LT(glm::distance(authority.place_of(id, piece), replica.place_of(id, piece)), 0.01);
        }
    }
}

TEST(Sharing, AnyThreadCountGivesTheSameBits) {
    ThreadPool pool(5);
    Siege alone;
    Siege helped({.physics = {.executor = &pool}});
    alone.run_to(70);
    helped.run_to(70);
    EXPECT_GT(alone.lumps(alone.wall).size(), 24U);
    EXPECT_EQ(alone.world.hash(), helped.world.hash());
}

TEST(Sharing, ASnapshotGoesOnToTheSameBits) {
    for (const std::uint64_t step : {2, 10, 25, 36}) {
        Siege first;
        first.run_to(step);
        first.act();  // Between a hit and the next step.
        Siege second;
        ASSERT_TRUE(ok(second.world.restore(first.world.snapshot())));
        for (Siege* siege : {&first, &second}) {
            siege->run(1);
            siege->run_to(70);
        }
        EXPECT_EQ(first.world.hash(), second.world.hash()) << "from step " << step;
    }
}

TEST(Sharing, ReplicasAndLateJoinersEndWithTheSameWreck) {
    Siege authority;
    Siege replica({.role = NetworkRole::replica});
    Replication& source = authority.world.replication();
    const auto send_poses = [&](Siege& to) {
        for (const Packet& packet : source.poses()) ASSERT_TRUE(ok(to.world.replication().apply_poses(packet)));
    };
    for (std::uint64_t step = 7; step <= 420; step += 7) {
        authority.run_to(step);
        std::vector<Packet> records = source.records(replica.world.replication().record_count() / 2);
        std::ranges::reverse(records);
        for (const Packet& record : records) ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
        send_poses(replica);
        replica.run(7);
    }
    ASSERT_FALSE(authority.all().wreck(authority.wall)->cuts().empty());
    Siege late({.role = NetworkRole::replica});
    Siege loaded;
    ASSERT_TRUE(ok(late.world.replication().catch_up(source.damage_state())));
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(source.damage_state())));
    EXPECT_EQ(loaded.world.replication().record_count(), source.record_count());
    for (Siege* other : {&replica, &late, &loaded}) {
        for (const DestructibleId id : {authority.wall, authority.pot}) expect_same_wreck(authority, *other, id);
    }
}

TEST(Sharing, AReplicaStartsNoBreakOfItsOwn) {
    Siege replica({.role = NetworkRole::replica});
    replica.run_to(60);
    EXPECT_TRUE(replica.all().whole_body(replica.wall));
    EXPECT_TRUE(replica.all().whole_body(replica.pot));
}

TEST(Sharing, ARecordForAnotherAssetIsRefused) {
    Siege authority;
    authority.run_to(4);
    Yard other({.role = NetworkRole::replica});
    const DestructibleId id = other.add(column());
    EXPECT_FALSE(other.world.replication().apply_record(authority.world.replication().records().front()));
    EXPECT_TRUE(other.all().whole_body(id));
}

}  // namespace
}  // namespace sunder

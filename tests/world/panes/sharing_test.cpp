// Panes in snapshots, on servers and on replicas.
#include "glazier.h"
#include "sunder/world/replication.h"

namespace sunder {
namespace {

using namespace test;

constexpr BlastDef grenade{.center = {-0.5F, 1.2F, 0.3F}, .radius = 0.5F};

PaneDef shared_window() {
    PaneDef def = window;
    def.shards = {.rebreak_area = 0.015F, .cosmetic_area = 0.01F};
    return def;
}

void expect_same_glass(const Glazier& a, const Glazier& b, PaneId pane) {
    const auto is_same = [](const Shard& p, const Shard& q) { return p.state == q.state && p.center == q.center; };
    EXPECT_TRUE(
        std::ranges::equal(a.world.panes().glass(pane)->shards(), b.world.panes().glass(pane)->shards(), is_same));
}

TEST(PaneSharing, ARestoredWorldGoesOnToTheSameBits) {
    // While shards wait, and while they land and break again.
    for (const float before : {0.03F, 0.5F}) {
        Glazier original;
        const PaneId pane = must(original.world.add(shared_window()));
        must(original.world.shoot(pistol));
        ASSERT_TRUE(original.world.explode(grenade));
        original.run(before);
        Glazier restored;
        ASSERT_TRUE(restored.world.restore(original.world.snapshot()));
        EXPECT_EQ(restored.world.hash(), original.world.hash());
        for (Glazier* shop : {&original, &restored}) {
            must(shop->world.shoot({.from = {0.5F, 0.8F, 5}}));
            shop->run(0.7F);
        }
        EXPECT_EQ(restored.world.hash(), original.world.hash());
        const auto same_shape = [](const PanePiece& a, const PanePiece& b) {
            return bounds(*a.mesh) == bounds(*b.mesh);
        };
        EXPECT_TRUE(std::ranges::equal(restored.shards(pane), original.shards(pane), same_shape));
    }
}

TEST(PaneSharing, AServerOnThreadsMakesNoMeshesAndTheSameBits) {
    ThreadPool pool(3);
    Glazier client;
    Glazier server({.physics = {.executor = &pool}, .server = true});
    PaneId pane;
    for (Glazier* shop : {&client, &server}) {
        pane = must(shop->world.add(window));
        must(shop->world.shoot(pistol));
        shop->run(0.7F);
    }
    EXPECT_EQ(server.world.hash(), client.world.hash());
    EXPECT_EQ(server.shards(pane).at(0).mesh, nullptr);
}

TEST(PaneSharing, AShotTakesUnder64Bytes) {
    Glazier shop;
    must(shop.world.add(window));
    must(shop.world.shoot(pistol));
    const std::vector<Packet> records = shop.world.replication().records();
    ASSERT_EQ(records.size(), 1U);
    EXPECT_LT(records[0].size(), 64U);
    RecordProperty("bytes", static_cast<int>(records[0].size()));

    Glazier other({.role = NetworkRole::replica});
    must(other.world.add(PaneDef{}));
    EXPECT_TRUE(fails_with(other.world.replication().apply_record(records[0]), "another asset"));
}

TEST(PaneSharing, ReplicasAndALateJoinerEndWithTheSameGlass) {
    Glazier authority;
    Glazier replica({.role = NetworkRole::replica});
    Glazier joiner({.role = NetworkRole::replica});
    PaneId pane;
    for (Glazier* shop : {&authority, &replica, &joiner}) pane = must(shop->world.add(shared_window()));
    must(replica.world.shoot(pistol));
    ASSERT_TRUE(replica.world.explode(grenade));
    EXPECT_EQ(replica.held_share(pane), 1);

    must(authority.world.shoot(pistol));
    for (int round = 0; round < 16; ++round) {
        if (round == 1) ASSERT_TRUE(authority.world.explode(grenade));
        if (round == 2) ASSERT_TRUE(authority.world.remove_pieces({{0.5F, 1.6F, -1}, {1, 2, 1}}));
        authority.run(0.3F);
        std::vector<Packet> records = authority.world.replication().records();
        std::ranges::reverse(records);
        for (const Packet& record : records) ASSERT_TRUE(replica.world.replication().apply_record(record));
        for (const Packet& poses : authority.world.replication().poses()) {
            ASSERT_TRUE(replica.world.replication().apply_poses(poses));
        }
        replica.run(0.3F);
    }
    ASSERT_TRUE(joiner.world.replication().catch_up(authority.world.replication().damage_state()));
    joiner.run(0.1F);

    std::size_t shared = 0;
    for (const PanePiece& shard : authority.shards(pane)) {
        if (authority.world.panes().glass(pane)->shards()[shard.shard].area < 0.01F) continue;
        ++shared;
        for (const Glazier* shop : {&replica, &joiner}) {
            const Pose pose = must(shop->world.physics().pose(shop->world.panes().body_of(pane, shard.shard)));
            EXPECT_LT(glm::distance(pose.position, shard.transform.position), 0.01F) << shard.shard;
        }
    }
    EXPECT_GT(shared, 3U);
    EXPECT_EQ(joiner.shards(pane).size(), shared);
    expect_same_glass(authority, replica, pane);
    expect_same_glass(authority, joiner, pane);
}

}  // namespace
}  // namespace sunder

// Saves hold outcomes, and late joiners take them.
#include "sunder/world/debris.h"
#include "support/sweeps.h"
#include "town.h"

#include <array>
#include <numeric>

namespace sunder::test {
namespace {

/// A wall with a lamp on a cable, and a window. Each `edition` fractures and cracks them in its own way.
struct Corner : Yard {
    explicit Corner(std::uint32_t edition, const WorldDef& def = {}) : Yard(def) {
        DestructibleDef wall =
            standing_at(slab({3, 2, 0.25F}, {.pieces = 30 + 9 * edition, .seed = edition}, "brick"), {}, 1);
        wall.stress = true;
        wall.refracture = {1, 4 + edition};
        const DestructibleId id = must(world.add(wall));
        must(world.add(PaneDef{.glass = {.size = {2, 1.5F}, .web = {7 + 4 * edition, 3 + edition}},
                               .pose = {{5, 1, 0}},
                               .shards = {.cosmetic_area = 0.01F},
                               .key = 2}));
        must(world.add(
            CableDef{.start = {id, no_index, {{-1.4F, 1.9F, 0.12F}}}, .length = 0.5F, .segments = 4, .key = 3}));
    }

    void fight() {
        must(world.shoot({.from = {0.8F, 1.4F, 3}, .speed = 150, .mass = 2}));
        must(world.shoot({.from = {5.2F, 1.1F, 3}}));
        run(400);
    }
};

TEST(Saves, OpenWholeAfterThePatternAndTheFractureHaveChanged) {
    Corner played(0);
    played.fight();
    ASSERT_FALSE(played.world.destructibles().wreck(played.world.find(1).as<DestructibleId>())->cuts().empty());
    Corner restored(1);
    Corner loaded(1);
    ASSERT_TRUE(ok(restored.world.restore(played.world.snapshot())));
    EXPECT_TRUE(
        fails_with(loaded.world.replication().catch_up(played.world.replication().damage_state({.lasting = false})),
                   "another asset"));
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(played.world.replication().damage_state())));
    EXPECT_EQ(restored.world.hash(), played.world.hash());

    for (Corner* opened : {&restored, &loaded}) {
        for (const std::uint64_t key : {1, 2}) EXPECT_TRUE(is_alike(played.world, opened->world, key));
        opened->run(5);
        const auto cable_start = [](const World& world) {
            return world.cables().points(world.find(3).as<CableId>())[0];
        };
        EXPECT_LT(glm::distance(cable_start(opened->world), cable_start(played.world)), 0.01F);

        // The game goes on, and its players have only the new fracture.
        Corner joiner(1, as_replica);
        Outbox outbox;
        ASSERT_TRUE(ok(joiner.world.replication().catch_up(opened->world.replication().welcome(outbox))));
        must(opened->world.shoot({.from = {-0.4F, 1.2F, 3}, .speed = 150, .mass = 2}));
        opened->run(400);
        ASSERT_TRUE(ok(deliver_all(opened->world, joiner.world)));
        joiner.run(20);
        EXPECT_TRUE(is_alike(opened->world, joiner.world, 1, 0.02F));
    }
}

TEST(Saves, GrowWithTheDamageThatIsThereAndNotWithItsHistory) {
    Yard yard;
    const PaneId pane = must(yard.world.add(PaneDef{.glass = {.web = {4, 2}}, .pose = {{0, 1, 0}}}));
    std::array<std::size_t, 2> snapshots{};
    for (int round = 0; round < 500; ++round) {
        must(yard.world.shoot({.from = {0, 1.1F, 3}}));
        ASSERT_TRUE(ok(yard.world.panes().reset(pane)));
        const PaneId passing =
            must(yard.world.add(PaneDef{.glass = {.web = {4, 2}}, .pose = {{5, 1, 0}}, .key = 1U + round}));
        ASSERT_TRUE(ok(yard.world.panes().shatter(passing)));
        ASSERT_TRUE(ok(yard.world.remove(passing)));
        yard.run(1);
        snapshots.at(round < 50 ? 0 : 1) = yard.world.snapshot().size();
    }
    EXPECT_LT(yard.world.replication().damage_state().size(), 64U);
    EXPECT_LT(snapshots[1], snapshots[0] + 200);
}

TEST(LateJoin, IsSpreadOverStepsWhileRecordsGoOnComing) {
    const AssetPtr asset = slab({2, 2, 0.3F}, {.pieces = 30}, "brick");
    Yard authority;
    Yard joiner({.role = NetworkRole::replica, .settings = {.joining_lumps = 1}});
    const auto place = [](std::uint64_t key) { return Vec3(6.0F * static_cast<float>(key) - 20, 0, 0); };
    for (std::uint64_t key = 1; key <= 6; ++key) {
        for (Yard* yard : {&authority, &joiner}) must(yard->world.add(standing_at(asset, place(key), key)));
        ASSERT_TRUE(ok(authority.world.explode({place(key) + Vec3(0.5F, 1.5F, 0.2F), 0.8F, 3})));
    }
    authority.run(60);
    Replication& incoming = joiner.world.replication();
    ASSERT_TRUE(ok(incoming.join(authority.world.replication().damage_state({.lasting = false}))));
    ASSERT_TRUE(ok(authority.world.explode({place(6) + Vec3(-0.5F, 1, 0.2F), 0.8F, 3})));
    run_until_rest(authority);
    ASSERT_TRUE(ok(deliver_all(authority.world, joiner.world)));
    for (std::size_t left = 6; left > 0; --left) {
        ASSERT_EQ(incoming.joining_count(), left);
        joiner.run(1);
    }
    joiner.run(20);
    for (std::uint64_t key = 1; key <= 6; ++key) EXPECT_TRUE(is_alike(authority.world, joiner.world, key));
}

/// By default the buildings are small, and so is the crowd at which their rubble gets simple hulls. With
/// SUNDER_FULL_SIZE=1 they have 900 pieces, and every setting is its default.
TEST(Cover, IsTheSameOnEveryMachineAfterThreeBuildingsFall) {
    const bool full_size = setting("SUNDER_FULL_SIZE", 0) != 0;
    const AssetPtr asset = house_asset(full_size ? 900 : 300, 1, {6, 9, 5});
    std::array<Yard, 4> worlds{Yard(), Yard(as_replica), Yard(as_replica), Yard()};
    auto& [authority, replica, joiner, loaded] = worlds;
    if (!full_size) must(authority.world.debris().set_budget({.crowd = 30}));
    for (std::uint64_t key = 1; key <= 3; ++key) {
        const Vec3 place(12.0F * static_cast<float>(key) - 24, 0, 0);
        DestructibleDef def = standing_at(asset, place, key);
        def.stress = true;
        for (Yard& yard : worlds) must(yard.world.add(def));
        ASSERT_TRUE(ok(authority.world.explode({place + Vec3(1, 2, 1), 5.6F, 6})));
    }
    Outbox outbox;
    for (int ticks = 0, calm = 0; calm < (full_size ? 300 : 60); ++ticks) {
        ASSERT_LT(ticks, 3000);
        authority.run(6);
        const OutboxPackets sent = authority.world.replication().send(outbox);
        for (const Packet& record : sent.records) ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
        for (const Packet& poses : sent.poses) ASSERT_TRUE(ok(replica.world.replication().apply_poses(poses)));
        replica.run(6);
        calm = authority.world.physics().awake_count() == 0 ? calm + 1 : 0;
    }
    ASSERT_TRUE(ok(joiner.world.replication().join(authority.world.replication().welcome(outbox))));
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(authority.world.replication().damage_state())));
    for (Yard& yard : worlds) yard.run(30);

    int wrapped = 0;
    for (std::uint64_t key = 1; key <= 3; ++key) {
        for (const LumpInfo& lump :
             must(authority.world.destructibles().lumps(authority.world.find(key).as<DestructibleId>()))) {
            wrapped +=
                must(authority.world.physics().def(lump.body)).setup.def().simple.size() < lump.pieces.size() ? 1 : 0;
        }
    }
    EXPECT_GT(wrapped, 0);
    Random luck(1);
    std::array<int, 4> differing{};
    int on_rubble = 0;
    for (int i = 0; i < 10'000; ++i) {
        const Vec3 from(luck.between(-18.0F, 18.0F), luck.between(0.2F, 3.0F), i % 2 == 0 ? 15 : -15);
        const Ray ray{from, Vec3(luck.between(-18.0F, 18.0F), 0, luck.between(-3.0F, 3.0F)) - from, 100};
        const Hit truth = authority.world.physics().cast_ray(ray).value();
        on_rubble += truth.body != authority.floor ? 1 : 0;
        for (std::size_t k = 1; k < worlds.size(); ++k) {
            differing.at(k) +=
                std::abs(worlds.at(k).world.physics().cast_ray(ray).value().distance - truth.distance) > 0.01F ? 1 : 0;
        }
    }
    EXPECT_GT(on_rubble, 3000);
    EXPECT_EQ(differing, (std::array<int, 4>{}));
}

/// Ten houses, 40 panes, five shots a second and a blast every other: for 12 s, or for 120 with SUNDER_FULL_SIZE=1.
TEST(Outbox, KeepsAFightWithinItsBudgetAndEndsAlike) {
    const bool full_size = setting("SUNDER_FULL_SIZE", 0) != 0;
    const int ticks = full_size ? 1200 : 120;
    const AssetPtr asset = house_asset(full_size ? 400 : 100);
    const auto place = [](std::uint32_t house) {
        return Vec3(14.0F * static_cast<float>(house % 5) - 28, 0, house < 5 ? -8 : 8);
    };
    Yard authority({.server = true});
    Yard replica({.server = true, .role = NetworkRole::replica});
    for (Yard* yard : {&authority, &replica}) {
        for (std::uint32_t house = 0; house < 10; ++house) {
            DestructibleDef def = standing_at(asset, place(house), 1 + house);
            def.stress = true;
            must(yard->world.add(def));
        }
        for (std::uint32_t pane = 0; pane < 40; ++pane) {
            const Vec3 at = place(pane / 4) + Vec3(1.4F * static_cast<float>(pane % 4) - 2.1F, 1.5F, 2.7F);
            must(yard->world.add(PaneDef{.glass = {.kind = GlassKind::annealed}, .pose = {at}, .key = 11 + pane}));
        }
    }
    Random luck(1);
    Outbox outbox;
    std::vector<std::size_t> bytes;
    std::size_t unbudgeted = 0;
    std::vector<BodyId> awake;
    for (int tick = 0; tick < ticks + 200; ++tick) {
        // What still rolls ten seconds after the fight is stopped, so that there is an end to compare.
        if (tick >= ticks + 100) authority.world.physics().list_awake(awake);
        for (const BodyId body : awake) must(authority.world.physics().put_to_sleep(body));
        const Vec3 aim = place(luck.below(10)) + Vec3(luck.between(-3.0F, 3.0F), luck.between(1.0F, 3.5F), 2.5F);
        if (tick < ticks && tick % 2 == 0)
            must(authority.world.shoot({.from = aim + Vec3(0, 0, 4), .speed = 800, .mass = 0.02F}));
        if (tick < ticks && tick % 20 == 1) must(authority.world.explode({aim, 1.8F, 8}));
        authority.run(6);
        const Replication& outgoing = authority.world.replication();
        const OutboxPackets sent = outgoing.send(outbox);
        bytes.push_back(0);
        for (const Packet& record : sent.records) {
            bytes.back() += record.size();
            ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
        }
        for (const Packet& poses : sent.poses) {
            bytes.back() += poses.size();
            ASSERT_LE(poses.size(), 1200U);
            ASSERT_TRUE(ok(replica.world.replication().apply_poses(poses)));
        }
        for (const Packet& poses : outgoing.poses(6 * tick)) unbudgeted += tick < ticks ? poses.size() : 0;
        replica.run(6);
        authority.events = replica.events = {};
    }
    std::size_t peak = 0;
    for (auto first = bytes.begin(); first + 10 <= bytes.end(); ++first)
        peak = std::max(peak, std::reduce(first, first + 10));
    const std::size_t mean = std::reduce(bytes.begin(), bytes.begin() + ticks) * 10 / ticks;
    RecordProperty("mean", mean);
    RecordProperty("peak", peak);
    RecordProperty("poses_with_no_budget", unbudgeted * 10 / ticks);
    RecordProperty("save", authority.world.replication().damage_state().size());
    RecordProperty("welcome", authority.world.replication().welcome(outbox).size());
    EXPECT_LT(mean, 8000U);
    EXPECT_LE(peak, outbox.def().bytes_per_second);
    for (std::uint64_t key = 1; key <= 50; ++key) EXPECT_TRUE(is_alike(authority.world, replica.world, key));
}

TEST(Outbox, SendsWhatIsNearAndLetsTheFarWait) {
    const AssetPtr asset = slab({2, 2, 0.3F}, {.pieces = 30}, "brick");
    Yard authority;
    Yard replica(as_replica);
    for (const std::uint64_t key : {1, 2}) {
        const Vec3 place(key == 1 ? -40 : 40, 0, 0);
        for (Yard* yard : {&authority, &replica}) must(yard->world.add(standing_at(asset, place, key)));
        ASSERT_TRUE(ok(authority.world.explode({place + Vec3(0, 1.5F, 0.2F), 1.2F, 3})));
    }
    run_until_rest(authority);
    Outbox outbox;
    const auto send_for = [&](int ticks) {
        for (; ticks > 0; --ticks) {
            authority.run(6);
            const OutboxPackets sent = authority.world.replication().send(outbox);
            for (const Packet& record : sent.records) must(replica.world.replication().apply_record(record));
            for (const Packet& poses : sent.poses) must(replica.world.replication().apply_poses(poses));
            replica.run(6);
        }
    };
    ASSERT_TRUE(ok(outbox.set_def({.place = {40, 1, 5}, .radius = 30, .bytes_per_second = 1000})));
    send_for(60);
    EXPECT_TRUE(is_alike(authority.world, replica.world, 2));
    EXPECT_FALSE(is_alike(authority.world, replica.world, 1));
    ASSERT_TRUE(ok(outbox.set_def({.place = {-40, 1, 5}, .radius = 30})));
    send_for(10);
    EXPECT_TRUE(is_alike(authority.world, replica.world, 1));
    EXPECT_TRUE(fails_with(outbox.set_def({.bytes_per_second = 10}), "bytes_per_second"));
}

}  // namespace
}  // namespace sunder::test

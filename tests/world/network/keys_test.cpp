// Objects that come and go in an order of each world's own.
#include "network/packets.h"
#include "support/sweeps.h"
#include "town.h"

#include <array>
#include <map>

namespace sunder::test {
namespace {

const AssetPtr& hut() {
    static const AssetPtr asset = slab({2, 2, 0.3F}, {.pieces = 16}, "brick");
    return asset;
}

Vec3 plot(std::uint64_t number) {
    const std::uint64_t row = number / 8;
    return {8.0F * static_cast<float>(number % 8) - 30, 0, 8.0F * static_cast<float>(row) - 30};
}

/// Huts on these plots, in this order.
struct Hamlet : Yard {
    Hamlet(const WorldDef& def, std::initializer_list<std::uint64_t> plots, bool with_keys = true)
        : Yard(def), keyed(with_keys) {
        for (const std::uint64_t number : plots) build(number);
    }
    void build(std::uint64_t number) {
        huts[number] = must(world.add(standing_at(hut(), plot(number), keyed ? number : 0)));
    }
    void rebuild(std::uint64_t number) {
        ASSERT_TRUE(ok(world.remove(huts[number])));
        build(number);
    }
    void blast(std::uint64_t number) {
        ASSERT_TRUE(ok(world.explode({plot(number) + Vec3(0, 1.5F, 0.2F), 1, 3})));
        run_until_rest(*this);
    }
    bool is_whole(std::uint64_t number) { return static_cast<bool>(world.destructibles().whole_body(huts[number])); }

    bool keyed;
    std::map<std::uint64_t, DestructibleId> huts;
};

TEST(Keys, NameOneObjectOfAnyKindAtATime) {
    Yard yard;
    const BodyId crate = yard.add(Box{}, {0, 1, 0}, {.key = 7});
    EXPECT_EQ(yard.world.find(7), ObjectId(crate));
    EXPECT_TRUE(fails_with(yard.world.add(PaneDef{.key = 7}), "key 7"));
    ASSERT_TRUE(ok(yard.world.physics().remove(crate)));
    EXPECT_FALSE(yard.world.find(7));
    const PaneId pane = must(yard.world.add(PaneDef{.key = 7}));
    Yard restored;
    ASSERT_TRUE(ok(restored.world.restore(yard.world.snapshot())));
    EXPECT_EQ(restored.world.key_of(pane), 7U);
    EXPECT_EQ(restored.world.key_of(crate), 0U);
}

TEST(Keys, InAnotherOrderTheRightHutBreaksOrItIsAnError) {
    for (const bool keyed : {true, false}) {
        Hamlet authority({}, {1, 2}, keyed);
        authority.blast(1);
        Hamlet replica(as_replica, {2, 1}, keyed);
        Hamlet patched({}, {3, 1, 2}, keyed);
        const Status sent = deliver_all(authority.world, replica.world);
        const Status loaded = patched.world.replication().catch_up(authority.world.replication().damage_state());
        for (const Status& status : {sent, loaded})
            EXPECT_TRUE(keyed ? ok(status) : fails_with(status, "give them keys"));
        for (Hamlet* other : {&replica, &patched}) {
            EXPECT_EQ(other->is_whole(1), !keyed);
            EXPECT_TRUE(other->is_whole(2));
        }
        EXPECT_TRUE(patched.is_whole(3));
    }
}

TEST(Keys, AnAbsentHutHoldsUpNothingAndGetsItsDamageWhenItComes) {
    Hamlet authority({}, {1, 2});
    authority.blast(1);
    authority.blast(2);
    Hamlet replica(as_replica, {2});
    Hamlet loaded({}, {2});
    ASSERT_TRUE(ok(deliver_all(authority.world, replica.world)));
    ASSERT_TRUE(ok(loaded.world.replication().catch_up(authority.world.replication().damage_state())));
    Hamlet loaded_again({}, {});
    ASSERT_TRUE(ok(loaded_again.world.replication().catch_up(loaded.world.replication().damage_state())));
    loaded_again.build(2);
    EXPECT_EQ(replica.world.replication().record_count(), authority.world.replication().record_count());
    for (Hamlet* other : {&replica, &loaded, &loaded_again}) {
        other->build(1);
        other->run(20);
        for (const std::uint64_t key : {1, 2}) EXPECT_TRUE(is_alike(authority.world, other->world, key));
    }
}

TEST(Keys, AHutThatIsStreamedOutComesBackAsItWas) {
    Hamlet authority({}, {1, 2});
    Hamlet witness({}, {1, 2});
    Hamlet replica(as_replica, {1, 2});
    for (Hamlet* hamlet : {&authority, &witness}) hamlet->blast(1);
    ASSERT_TRUE(ok(deliver_all(authority.world, replica.world)));
    replica.rebuild(1);
    replica.run(20);
    EXPECT_TRUE(is_alike(witness.world, replica.world, 1));

    Replication& saves = authority.world.replication();
    const Packet damage = must(saves.damage_of(authority.huts[1]));
    authority.rebuild(1);
    EXPECT_TRUE(authority.is_whole(1));
    EXPECT_TRUE(fails_with(saves.load_damage(authority.huts[2], damage), "key 1"));
    ASSERT_TRUE(ok(saves.load_damage(authority.huts[1], damage)));
    EXPECT_EQ(authority.world.physics().awake_count(), 0U);
    EXPECT_TRUE(is_alike(witness.world, authority.world, 1));

    ASSERT_TRUE(ok(replica.world.remove(replica.huts[1])));
    ASSERT_TRUE(ok(replica.world.replication().forget(1)));
    replica.build(1);
    EXPECT_TRUE(replica.is_whole(1));
}

TEST(Keys, ALevelTakesItsOwnSaveAfterARespawn) {
    for (const bool keyed : {true, false}) {
        Hamlet game({}, {1, 2}, keyed);
        game.blast(1);
        const std::vector<double> saved_facts = damage_facts(game.world, game.huts[1]);
        const Packet save = game.world.replication().damage_state();
        game.rebuild(1);
        game.blast(2);
        Hamlet replica(as_replica, {1, 2});
        if (!keyed) {
            EXPECT_TRUE(fails_with(game.world.replication().catch_up(save), "give it a key"));
            continue;
        }
        ASSERT_TRUE(ok(deliver_all(game.world, replica.world)));
        ASSERT_TRUE(ok(game.world.replication().catch_up(save)));
        ASSERT_TRUE(ok(deliver_all(game.world, replica.world)));
        for (Hamlet* each : {&game, &replica}) {
            EXPECT_EQ(damage_facts(each->world, each->huts[1]), saved_facts);
            EXPECT_TRUE(each->is_whole(2));
        }
    }
}

TEST(Records, OfOtherAlgorithmsAreANamedError) {
    Yard replica(as_replica);
    const Packet record = seal_packet(PacketType::record, Archive(), algorithms_id + 1);
    EXPECT_EQ(replica.world.replication().apply_record(record).error().code, ErrorCode::incompatible);
}

/// If this fails, a replica of the last version would work out other shards or parts from a record: raise
/// algorithms_id, and then put the new numbers here.
TEST(Records, TheIdOfTheAlgorithmsChangesWithThem) {
    std::uint64_t all = 0;
    const auto add = [&](double value) { all = scramble(all + std::bit_cast<std::uint64_t>(value)); };
    for (const GlassKind kind : {GlassKind::web, GlassKind::annealed, GlassKind::tempered, GlassKind::laminated}) {
        Glass glass = must(Glass::create({.kind = kind, .meshes = false}));
        must(glass.hit({.point = {0.1F, 0.2F}, .seed = 3}));
        must(glass.shatter({.point = {-0.3F, 0}, .seed = 4}));
        const auto loose = static_cast<std::uint32_t>(
            std::ranges::find(glass.shards(), ShardState::loose, &Shard::state) - glass.shards().begin());
        must(glass.break_shard(loose, {.seed = 5}));
        for (const Shard& shard : glass.shards()) add(shard.area + static_cast<int>(shard.state));
    }
    Wreck wreck = must(Wreck::create({slab(Vec3(1), grid(2, 1, 1))}));
    must(wreck.cut({.piece = 0, .point = {-0.2F, 0.6F, 0.1F}, .seed = 6}));
    must(wreck.cut({.piece = 1, .point = {0.2F, 0.4F, 0}, .normal = {0.6F, 0.8F, 0}}));
    for (const Bond& bond : wreck.structure().graph().def().bonds) add(bond.area + static_cast<float>(bond.a * bond.b));
    EXPECT_EQ(std::pair(algorithms_id, all), std::pair(2U, std::uint64_t{11368790761450448034U}));
}

/// Fifty objects of four kinds. The first world is the authority.
struct Churn {
    static constexpr std::uint64_t keys = 50;

    struct Peer : Yard {
        using Yard::Yard;
        std::map<std::uint64_t, Packet> stored;
        std::multimap<int, std::pair<Packet, bool>> wire;  ///< By the tick of arrival. True for a record.
        Outbox outbox;
    };

    explicit Churn(std::uint64_t seed) : luck(seed) {
        // A chip may be shot off the yard, and would then fall for ever.
        for (Peer& peer : peers) peer.add(Box{{2000, 2, 2000}}, {0, -2, 0}, {.motion = Motion::fixed});
    }

    static void add(Peer& peer, std::uint64_t key) {
        World& world = peer.world;
        const Vec3 top = plot(key) + Vec3(0, 3, 0);
        if (key % 5 < 2) {
            DestructibleDef def = standing_at(hut(), plot(key), key);
            def.refracture = {key % 2 == 0 ? 1U : 0U, 3};
            must(world.add(def));
        }
        if (key % 5 == 2)
            must(world.add(PaneDef{.glass = {.web = {5, 2}}, .pose = {plot(key) + Vec3(0, 1, 0)}, .key = key}));
        if (key % 5 == 3) must(world.add(CableDef{.start = {.frame = {top}}, .segments = 6, .key = key}));
        if (key % 5 == 4) {
            // It holds a ball that a blast tears off.
            const BodyId ball = peer.add(Sphere{0.1F}, top, {.mass = {1.0F}, .properties = {.gravity_scale = 0}});
            must(world.add(LinkDef{{.frame = {top}}, {ball}, FixedJoint(), 50, infinity, false, 0, key}));
            balls[&peer][key] = ball;
        }
        if (const auto bytes = peer.stored.extract(key)) {
            ASSERT_TRUE(ok(world.replication().load_damage(world.find(key), bytes.mapped())));
        }
    }

    static void remove(Peer& peer, std::uint64_t key, bool streams) {
        if (streams)
            peer.stored[key] = must(peer.world.replication().damage_of(peer.world.find(key), {.lasting = false}));
        ASSERT_TRUE(ok(peer.world.remove(peer.world.find(key))));
        if (key % 5 == 4) must(peer.world.remove(balls[&peer][key]));
    }

    void stir(Peer& peer) {
        const std::uint64_t key = 1 + luck.below(keys);
        if (!peer.world.find(key)) return add(peer, key);
        if (luck.below(3) > 0) return;
        remove(peer, key, luck.below(3) > 0);
        if (luck.below(2) == 0) add(peer, key);
    }

    void harm() {
        World& world = peers[0].world;
        const std::uint64_t key = 1 + luck.below(keys);
        const Vec3 aim = plot(key) + Vec3(luck.between(-0.4F, 0.4F), luck.between(0.8F, 1.4F), 2);
        if (!world.find(key)) return;
        if (key % 5 < 3) must(world.shoot({.from = aim, .mass = 0.2F, .range = 4}));
        if (key % 5 == 2 && luck.below(4) == 0) must(world.panes().reset(world.find(key).as<PaneId>()));
        const auto cable = world.find(key).as<CableId>();
        if (world.cables().strand_count(cable) == 1) must(world.cables().cut(cable, luck.between(0.3F, 0.7F)));
        if (key % 5 == 4) must(world.explode({plot(key) + Vec3(0.1F, 3, 0), 0.5F, 5}));
    }

    /// A record arrives once or twice, within a second. One in four packets of poses is lost.
    void exchange(int tick, bool lossy) {
        for (Peer& peer : std::span(peers).subspan(1)) {
            const OutboxPackets sent = peers[0].world.replication().send(peer.outbox);
            const auto post = [&](const Packet& packet, bool is_record, std::uint32_t copies) {
                for (; copies > 0; --copies)
                    peer.wire.insert({tick + static_cast<int>(luck.below(10)), {packet, is_record}});
            };
            for (const Packet& record : sent.records) post(record, true, 1 + luck.below(2));
            for (const Packet& poses : sent.poses) post(poses, false, lossy && luck.below(4) == 0 ? 0 : 1);
            for (; !peer.wire.empty() && peer.wire.begin()->first <= tick; peer.wire.erase(peer.wire.begin())) {
                const auto& [packet, is_record] = peer.wire.begin()->second;
                Replication& replica = peer.world.replication();
                ASSERT_TRUE(ok(is_record ? replica.apply_record(packet) : replica.apply_poses(packet)));
            }
        }
        for (Peer& peer : peers) peer.run(6);
    }

    Random luck;
    std::array<Peer, 3> peers{Peer(), Peer(as_replica), Peer(as_replica)};
    static inline std::map<const Peer*, std::map<std::uint64_t, BodyId>> balls;
};

TEST(Keys, FiftyObjectsThatComeAndGoOnThreePeersEndAlike) {
    for (std::uint64_t seed = 1; seed <= setting("SUNDER_SEEDS", 2); ++seed) {
        SCOPED_TRACE(seed);
        Churn churn(seed);
        int tick = 0;
        for (; tick < 120; ++tick) {
            for (Churn::Peer& peer : churn.peers) {
                for (int i = 0; i < 3; ++i) churn.stir(peer);
            }
            for (int i = 0; i < 3; ++i) churn.harm();
            churn.exchange(tick, true);
        }
        for (Churn::Peer& peer : churn.peers) {
            for (std::uint64_t key = 1; key <= Churn::keys; ++key) {
                if (!peer.world.find(key)) Churn::add(peer, key);
            }
        }
        const World& authority = churn.peers[0].world;
        for (const int end = tick + 320; tick < end; ++tick) churn.exchange(tick, false);

        int damaged = 0;
        for (std::uint64_t key = 1; key <= Churn::keys; ++key) {
            Churn::Peer fresh;
            Churn::add(fresh, key);
            damaged += damage_facts(fresh.world, fresh.world.find(key)) != damage_facts(authority, authority.find(key))
                           ? 1
                           : 0;
            for (const int replica : {1, 2}) EXPECT_TRUE(is_alike(authority, churn.peers[replica].world, key, 0.01F));
        }
        EXPECT_GT(damaged, 20);
        for (const Churn::Peer& peer : churn.peers) EXPECT_EQ(peer.count(EventType::warning), 0U);
    }
}

}  // namespace
}  // namespace sunder::test

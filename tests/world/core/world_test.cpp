#include "sunder/world/links.h"
#include "sunder/world/replication.h"
#include "yard.h"

namespace sunder::test {
namespace {

const BodyProperties weightless{.linear_damping = 0, .gravity_scale = 0};

TEST(World, AnyFrameTimesGiveTheSameStepsAndSmoothPoses) {
    Yard steady;
    Yard ragged;
    const BodyDef drifting{.velocity = {3, 0, 0}, .properties = weightless};
    steady.add(Sphere{}, {0, 5, 0}, drifting);
    const BodyId ball = ragged.add(Sphere{}, {0, 5, 0}, drifting);
    double clock = 0;
    for (int frame = 0; frame < 200; ++frame) {
        const double seconds = 0.001 * (1 + frame * 7 % 45);
        must(ragged.world.advance(seconds));
        clock += seconds;
        const double drawn = std::max(clock - 1.0 / 60, 0.0);
        ASSERT_NEAR(must(ragged.world.interpolated_pose(ball)).position.x, 3 * drawn, 1e-3);
    }
    for (std::uint64_t i = 0; i < ragged.world.step_count(); ++i) ASSERT_EQ(must(steady.world.advance(1.0F / 60)), 1U);
    EXPECT_EQ(steady.world.hash(), ragged.world.hash());
}

TEST(World, DropsTheTimeThatItCannotCatchUp) {
    Yard yard({.max_steps = 3});
    EXPECT_EQ(must(yard.world.advance(1e300)), 3U);
    EXPECT_EQ(must(yard.world.advance(0.001)), 0U);
    EXPECT_TRUE(fails_with(yard.world.advance(NAN), "frame"));
    EXPECT_TRUE(fails_with(World::create({.rate = 0}), "rate"));
    EXPECT_TRUE(fails_with(yard.world.before_update(), "step()"));
}

TEST(World, TellsOfHitsOverlapsAndBrokenJointsOnce) {
    Yard yard;
    const BodyId trigger = must(yard.world.add(VolumeDef{must(make_setup(Box{})), {{0, 2, 0}}}));
    const BodyId ball = yard.add(Sphere{0.2F}, {0, 4, 0});
    must(yard.world.add(JointDef{.b = ball, .frame_a = {{0, 4, 0}}, .break_force = 1}));
    yard.run(120);
    ASSERT_EQ(yard.events.size(), 4U);
    const auto is = [&](std::size_t i, EventType type, ObjectId object, ObjectId other) {
        return yard.events[i].type == type && yard.events[i].object == object && yard.events[i].other == other;
    };
    EXPECT_TRUE(is(0, EventType::joint_broke, ball, {}));
    EXPECT_TRUE(is(1, EventType::overlap_begin, trigger, ball));
    EXPECT_TRUE(is(2, EventType::overlap_end, trigger, ball));
    EXPECT_TRUE(is(3, EventType::hit, yard.floor, ball));
    EXPECT_NEAR(yard.events[3].time, std::sqrt(2 * 3.8 / 9.81), 0.04);
}

TEST(World, AShotPassesItsShooterAndCosmeticDebrisAndLodges) {
    Yard yard;
    const BodyId shooter = yard.add(Box{}, {0, 5, 0});
    yard.add(Box{}, {0, 5, -2}, {.properties = {.cosmetic = true}});
    const BodyId target = yard.add(Box{}, {0, 5, -4}, {.mass = {0.992F}});
    yard.add(Box{}, {0, 5, -6});
    const auto hits = must(yard.world.shoot({.from = {0, 5, 0}, .shooter = shooter}));
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].body, target);
    EXPECT_NEAR(yard.state(target).velocity.z, -2.8, 1e-4);
    yard.run(2);
    ASSERT_EQ(yard.events.size(), 1U);
    EXPECT_NEAR(yard.events[0].impulse, 2.8, 1e-4);
    EXPECT_TRUE(fails_with(yard.world.shoot({.direction = Vec3(0)}), "direction"));
    EXPECT_TRUE(fails_with(yard.world.shoot({.speed = NAN}), "speed"));
}

TEST(World, ABlastThrowsWhatIsWithinItsRadius) {
    Yard yard;
    const BodyId inside = yard.add(Sphere{}, {1, 5, 0}, {.awake = false});
    const BodyId outside = yard.add(Sphere{}, {3.5F, 5, 3.5F});
    ASSERT_TRUE(ok(yard.world.explode({{0, 5, 0}, 4, 8})));
    EXPECT_NEAR(yard.state(inside).velocity.x, 6, 1e-4);
    EXPECT_EQ(yard.state(outside).velocity, Vec3(0));
    EXPECT_TRUE(fails_with(yard.world.explode({.radius = -1}), "radius"));
    EXPECT_TRUE(fails_with(yard.world.remove_pieces({Vec3(1), Vec3(0)}), "inside out"));
}

TEST(World, ALinkHoldsUntilItsObjectGoes) {
    Yard yard;
    const BodyId post = yard.add(Box{}, {0, 5, 0}, {.motion = Motion::fixed});
    const BodyId sign = yard.add(Box{}, {2, 5, 0});
    const LinkId link = must(yard.world.add(LinkDef{{post, no_index, {{2, 0, 0}}}, {sign}}));
    yard.run(60);
    EXPECT_NEAR(yard.state(sign).center.y, 5, 1e-3);
    ASSERT_TRUE(ok(yard.world.remove(post)));
    yard.run(120);
    EXPECT_NEAR(yard.state(sign).center.y, 0.5, 0.01);
    EXPECT_FALSE(yard.world.links().holds(link));
    EXPECT_EQ(yard.count(EventType::detached), 1U);
    EXPECT_EQ(yard.world.remove(post).error().code, ErrorCode::stale_id);
    EXPECT_EQ(yard.world.add(LinkDef{{post}, {sign}}).error().code, ErrorCode::stale_id);
}

/// Three loads, each too heavy for its link.
struct Hooks : Yard {
    explicit Hooks(NetworkRole role) : Yard({.role = role}) {
        for (const float x : {0.0F, 2.0F, 4.0F}) {
            const BodyId load = add(Box{}, {x, 5, 0});
            links.push_back(must(world.add(LinkDef{.a = {.frame = {{x, 5, 0}}}, .b = {load}, .break_force = 10})));
        }
        run(5);
    }
    std::vector<LinkId> links;
};

TEST(Records, AReplicaBreaksOnlyByRecordsInOrderAndOnce) {
    Hooks authority(NetworkRole::authority);
    Hooks replica(NetworkRole::replica);
    const std::vector<Packet> records = authority.world.replication().records();
    ASSERT_EQ(records.size(), 3U);
    Replication& incoming = replica.world.replication();
    for (const std::size_t number : {2, 1, 2}) ASSERT_TRUE(ok(incoming.apply_record(records[number])));
    EXPECT_EQ(incoming.waiting_count(), 2U);
    // Each object has an order of its own, so a record that is late holds up no other object's.
    for (const LinkId link : replica.links) EXPECT_EQ(replica.world.links().holds(link), link == replica.links[0]);
    for (const std::size_t number : {0, 0, 1}) ASSERT_TRUE(ok(incoming.apply_record(records[number])));
    replica.run(1);
    EXPECT_EQ(incoming.record_count(), 3U);
    EXPECT_EQ(replica.count(EventType::joint_broke), 3U);
    EXPECT_TRUE(fails_with(authority.world.replication().apply_record(records[0]), "authority"));
}

TEST(Records, ADamagedOneChangesNothing) {
    const Packet record = Hooks(NetworkRole::authority).world.replication().records().front();
    Hooks replica(NetworkRole::replica);
    const std::vector<std::byte> before = replica.world.snapshot();
    for (std::size_t bit = 0; bit < 8 * record.size(); ++bit) {
        Packet damaged = record;
        damaged[bit / 8] ^= std::byte{1} << bit % 8;
        EXPECT_TRUE(fails_with(replica.world.replication().apply_record(damaged), "damaged"));
        EXPECT_FALSE(replica.world.replication().apply_record(std::span(record).first(bit / 8)));
    }
    EXPECT_TRUE(fails_with(replica.world.replication().apply_poses(record), "not a packet of poses"));
    EXPECT_TRUE(replica.world.snapshot() == before);
}

TEST(Records, ThoseOfRemovedObjectsArePassedOverAndThoseOfUnknownOnesRefused) {
    Hooks authority(NetworkRole::authority);
    Hooks replica(NetworkRole::replica);
    ASSERT_TRUE(ok(authority.world.remove(authority.links[0])));
    ASSERT_TRUE(ok(replica.world.remove(replica.links[1])));
    for (const Packet& record : authority.world.replication().records()) {
        ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
    }
    EXPECT_FALSE(replica.world.links().holds(replica.links[2]));

    Yard empty({.role = NetworkRole::replica});
    EXPECT_TRUE(
        fails_with(empty.world.replication().catch_up(authority.world.replication().damage_state()), "not have"));
    EXPECT_EQ(empty.world.replication().record_count(), 0U);
}

}  // namespace
}  // namespace sunder::test

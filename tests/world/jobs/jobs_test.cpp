#include "sunder/asset/cut_job.h"
#include "sunder/world/destructibles.h"
#include "sunder/world/replication.h"
#include "sunder/world/world.h"
#include "support/blocks.h"

#include <latch>
#include <thread>

namespace sunder::test {
namespace {

TEST(Jobs, GiveWhatTheDirectCallsGiveWhoeverRunsThem) {
    const Solid solid = must(Solid::prepare(torus_mesh(1, 0.4F, 16, 8)));
    Fragments shattered = must(shatter(solid, {.pieces = 30}));
    ASSERT_TRUE(ok(add_colliders(shattered.pieces)));
    ThreadPool pool(3);
    JobThread thread;

    const FractureJob unattended = shatter_later(solid, {.pieces = 30});
    const FractureJob submitted = shatter_later(solid, {.pieces = 30});
    const FractureJob sliced = slice_later(solid, DVec3(0), {1, 0, 0}, {}, std::nullopt);
    thread.submit(submitted);
    std::thread host([sliced] { sliced.run(); });
    EXPECT_FALSE(unattended.done());
    EXPECT_TRUE(must(unattended.result(&pool)) == shattered);
    EXPECT_TRUE(must(submitted.result()) == shattered);
    EXPECT_TRUE(must(sliced.result()) == must(slice(solid, DVec3(0), {1, 0, 0})));
    EXPECT_TRUE(unattended.done());
    EXPECT_FALSE(slice_later(solid, DVec3(0), DVec3(0)).result());
    host.join();
}

TEST(Jobs, RunOnceOffTheCallersThreadAndNotAtAllIfDropped) {
    std::latch begun(1);
    std::latch go_on(1);
    std::vector<std::thread::id> runs;
    const auto note = [&](Executor*) -> Result<int> {
        runs.push_back(std::this_thread::get_id());
        return 7;
    };
    const Job<int> slow([&](Executor* executor) {
        begun.count_down();
        go_on.wait();
        return note(executor);
    });
    const Job<int> last(note);
    JobThread thread;
    thread.submit(slow);
    begun.wait();
    thread.submit(Job<int>(note));
    thread.submit(slow);
    thread.submit(last);
    slow.run();
    EXPECT_FALSE(slow.done());
    go_on.count_down();
    while (!last.done()) std::this_thread::yield();

    EXPECT_EQ(*slow.result(), 7);
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_NE(runs[0], std::this_thread::get_id());
}

TEST(Jobs, AWreckEndsAsIfItHadBeenCutThere) {
    Wreck direct = must(Wreck::create({.asset = slab({3, 1, 1}, grid(3, 1, 1))}));
    Wreck later = direct;
    const PieceCut first{.piece = 1, .point = {0, 0.5F, 0}, .parts = 9, .seed = 4};
    const CutJob job = must(later.cut_later(first));
    job.run();
    EXPECT_EQ(later.piece_count(), 3U);
    for (Wreck* wreck : {&direct, &later}) must(wreck->cut({.piece = 0, .point = {-1, 0.5F, 0}, .normal = {0, 1, 0}}));
    EXPECT_EQ(must(later.apply(job)), must(direct.cut(first)));
    EXPECT_TRUE(later.structure().graph().def() == direct.structure().graph().def());
    EXPECT_TRUE(later.piece(7) == direct.piece(7));
    EXPECT_EQ(later.apply(job).error().code, ErrorCode::stale_id);

    Wreck other = must(Wreck::create({.asset = slab({3, 2, 1}, grid(3, 1, 1))}));
    EXPECT_TRUE(fails_with(other.apply(job), "another object"));
    EXPECT_TRUE(fails_with(other.apply(must(other.cut_later({.parts = 1}))), "number of parts"));
}

/// A block of one piece that tumbles through empty space.
struct Flight {
    World world;
    DestructibleId id;

    explicit Flight(NetworkRole role = NetworkRole::authority) : world(must(World::create({.role = role}))) {
        static const AssetPtr asset = slab(Vec3(1), grid(1, 1, 1));
        id = must(world.add(
            DestructibleDef{.asset = asset, .velocity = {5, 0, 0}, .angular_velocity = {0, 0, 1}, .least_size = 0}));
    }

    Destructibles& all() { return world.destructibles(); }
    std::vector<LumpInfo> lumps() { return must(all().lumps(id)); }
    void run(int steps) {
        for (int i = 0; i < steps; ++i) ASSERT_TRUE(ok(world.step()));
    }
};

TEST(Jobs, AWorldGivesTheSameBitsHoweverLongTheJobTook) {
    enum class Worker : std::uint8_t { at_once, in_the_background, nobody, across_a_snapshot };
    const auto play = [](Worker worker) {
        Flight flight;
        JobThread thread;
        const CutJob job = must(flight.all().cut_later(flight.id, {.point = {0, 0.5F, 0}, .parts = 40}));
        if (worker == Worker::at_once) job.run();
        if (worker == Worker::in_the_background) thread.submit(job);
        flight.run(10);
        if (worker == Worker::across_a_snapshot) EXPECT_TRUE(ok(flight.world.restore(flight.world.snapshot())));
        EXPECT_TRUE(flight.all().whole_body(flight.id));
        EXPECT_EQ(must(flight.all().apply(flight.id, job, 3)), 40U);
        flight.run(20);
        EXPECT_EQ(flight.lumps().size(), 40U);
        EXPECT_EQ(flight.all().apply(flight.id, job).error().code, ErrorCode::stale_id);
        return flight.world.hash();
    };
    const std::uint64_t hash = play(Worker::at_once);
    for (const Worker worker : {Worker::in_the_background, Worker::nobody, Worker::across_a_snapshot}) {
        EXPECT_EQ(play(worker), hash);
    }
}

TEST(Jobs, ACutMovesWithItsObjectAndAPartCanBeCutAgain) {
    Flight flight;
    const CutJob job = must(flight.all().cut_later(flight.id, {.point = {0, 0.25F, 0}, .normal = {0, 2, 0}}));
    flight.run(30);
    EXPECT_EQ(must(flight.all().apply(flight.id, job, 2)), 2U);
    flight.run(1);
    const Wreck& wreck = *flight.all().wreck(flight.id);
    EXPECT_NEAR(wreck.piece(1).volume, 0.25, 1e-5);
    EXPECT_NEAR(wreck.piece(2).volume, 0.75, 1e-5);
    const auto state_of = [&](std::uint32_t piece) {
        return must(flight.world.physics().state(flight.all().body_of(flight.id, piece)));
    };
    const Vec3 up = state_of(2).pose.rotation * Vec3(0, 1, 0);
    EXPECT_NEAR(glm::dot(state_of(2).velocity - state_of(1).velocity, up), 2, 0.1);

    const CutJob again = must(flight.all().cut_later(flight.id, {.point = state_of(2).center, .parts = 5}));
    EXPECT_EQ(again.cut().piece, 2U);
    ASSERT_TRUE(ok(flight.world.restore(flight.world.snapshot())));
    EXPECT_EQ(must(flight.all().apply(flight.id, again)), 5U);
    flight.run(1);
    EXPECT_EQ(flight.lumps().size(), 6U);
}

TEST(Jobs, AReplicaFollowsByTheRecords) {
    Flight authority;
    Flight replica(NetworkRole::replica);
    const CutJob job = must(authority.all().cut_later(authority.id, {.parts = 12}));
    EXPECT_EQ(must(replica.all().apply(replica.id, job)), 0U);
    must(authority.all().apply(authority.id, job));
    authority.run(1);
    for (const Packet& record : authority.world.replication().records()) {
        ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
    }
    replica.run(1);
    EXPECT_EQ(replica.lumps().size(), authority.lumps().size());
    EXPECT_GT(replica.lumps().size(), 10U);
}

TEST(Jobs, BadRequestsAreNamedAndAJobOutlivesItsWorld) {
    std::optional<Flight> flight(std::in_place);
    Destructibles& all = flight->all();
    EXPECT_TRUE(fails_with(all.cut_later(flight->id, {.point = Vec3(infinity)}), "finite"));
    EXPECT_TRUE(fails_with(all.cut_later(flight->id, {.piece = 5}), "no such piece"));
    const CutJob job = must(all.cut_later(flight->id, {}));
    EXPECT_TRUE(fails_with(all.apply(flight->id, job, -1), "speed"));
    ASSERT_TRUE(ok(flight->world.remove(flight->id)));
    EXPECT_EQ(all.apply(flight->id, job).error().code, ErrorCode::stale_id);
    flight.reset();
    EXPECT_EQ(must(job.result()).pieces.size(), 8U);
}

}  // namespace
}  // namespace sunder::test

// What keeps a great blast cheap: lumps that fly apart, chips with no bodies, and a budget of cuts.
#include "physics/flights.h"
#include "sunder/world/replication.h"
#include "support/feed_reader.h"
#include "yard.h"

namespace sunder::test {
namespace {

const WorldDef weightless{.physics = {.gravity = Vec3(0)}};

std::size_t count_flying(Yard& yard, DestructibleId id) {
    return std::ranges::count_if(yard.lumps(id),
                                 [&](const LumpInfo& lump) { return is_flying(yard.world.physics(), lump.body); });
}

/// Metres by which the mean lump is sunk into another. Each must be one piece.
float mean_overlap(Yard& yard, DestructibleId id) {
    float sum = 0;
    std::vector<Hit> hits;
    for (const LumpInfo& lump : yard.lumps(id)) {
        const Piece& piece = yard.all().wreck(id)->piece(lump.pieces.front());
        const Shape shape{piece.hulls.front(), yard.state(lump.body).pose * Pose{piece.center}};
        EXPECT_TRUE(ok(yard.world.physics().overlap(shape, {.ignored = std::span(&lump.body, 1)}, hits)));
        if (!hits.empty()) sum += std::ranges::max(hits, {}, &Hit::depth).depth;
    }
    return sum / static_cast<float>(yard.lumps(id).size());
}

TEST(Bursts, AFastLumpPushesTheSlowerOneBeforeIt) {
    // Each cube of a row is thrown less hard than the one behind it, so they all go on together at the mean speed.
    Yard yard(weightless);
    EXPECT_TRUE(ok(yard.world.debris().set_budget({.crowd = 8})));
    const DestructibleId row = yard.add({.asset = slab({2, 0.5F, 0.5F}, grid(4, 1, 1)), .pose = {{2, 5, 0}}});
    EXPECT_TRUE(ok(yard.world.explode({{0, 5.25F, 0}, 4, 8})));
    ASSERT_EQ(yard.lumps(row).size(), 4U);
    EXPECT_GE(count_flying(yard, row), 3U);
    yard.run(20);
    for (const LumpInfo& lump : yard.lumps(row)) EXPECT_NEAR(yard.state(lump.body).velocity.x, 4, 0.15F);
    EXPECT_LT(mean_overlap(yard, row), 0.005F);
}

TEST(Bursts, LumpsFlyOnlyUntilTheyLandAndThenHeapUp) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Yard yard;
        const DestructibleId block = yard.add({.asset = slab({2, 2, 2}, {.pieces = 250, .seed = seed})});
        EXPECT_TRUE(ok(yard.world.explode({{0, 0.5F, 0}, 4, 4})));
        EXPECT_GT(count_flying(yard, block), 200U);
        for (int look = 0; look < 6; ++look) {
            yard.run(8);
            EXPECT_LT(mean_overlap(yard, block), 0.03F) << seed;  // A tenth of a piece.
        }
        EXPECT_EQ(count_flying(yard, block), 0U);
        yard.run(400);
        EXPECT_EQ(yard.world.physics().awake_count(), 0U) << seed;
        EXPECT_LT(mean_overlap(yard, block), 0.003F) << seed;
    }
}

/// A wall that bullets have filled with chips, in a world that counts 40 bodies as a crowd.
struct Riddled : Yard {
    DestructibleId wall;

    explicit Riddled(const WorldDef& def = {}, std::optional<float> least_size = {}) : Yard(def) {
        static const AssetPtr asset = slab({3, 2, 0.3F}, {.pieces = 30}, "brick");
        EXPECT_TRUE(ok(world.debris().set_budget({.crowd = 40})));
        wall = add({.asset = asset, .anchors = {footing}, .refracture = {2, 8}, .least_size = least_size});
    }

    void shoot_and_blast() {
        for (int shot = 0; shot < 8; ++shot) {
            must(world.shoot({.from = {0.3F * static_cast<float>(shot) - 1, 1.3F, 5}, .speed = 800, .mass = 0.045F}));
            run(10);
        }
        EXPECT_TRUE(ok(world.explode({{0, 1, 0.5F}, 3, 6})));
    }

    float mass_of_dust() const {
        float mass = 0;
        for (const Event& event : events) mass += event.type == EventType::dust ? event.mass : 0;
        return mass;
    }
};

constexpr float mass_of_the_wall = 3 * 2 * 0.3F * 1900;

TEST(Bursts, ChipsInACrowdBecomeDustUpToHalfAPercent) {
    Riddled yard;
    yard.shoot_and_blast();
    for (int blast = 0; blast < 4; ++blast) {
        yard.run(20);
        EXPECT_TRUE(ok(yard.world.explode({{0, 0, 0}, 9, 3})));
    }
    yard.run(1);
    float mass = yard.mass_of_dust();
    EXPECT_GT(mass, 0.001F * mass_of_the_wall);
    EXPECT_LT(mass, 0.00501F * mass_of_the_wall);
    for (const LumpInfo& lump : yard.lumps(yard.wall)) mass += yard.all().wreck(yard.wall)->mass_of(lump.pieces).mass;
    EXPECT_NEAR(mass, mass_of_the_wall, 0.1F);

    Riddled kept({}, 0);
    kept.shoot_and_blast();
    kept.run(1);
    EXPECT_EQ(kept.mass_of_dust(), 0);
}

TEST(Bursts, AReplicaLosesTheSameChips) {
    Riddled authority;
    Riddled replica({.role = NetworkRole::replica});
    authority.shoot_and_blast();
    authority.run(1);
    for (const Packet& record : authority.world.replication().records())
        ASSERT_TRUE(ok(replica.world.replication().apply_record(record)));
    replica.run(1);
    EXPECT_GT(replica.mass_of_dust(), 0);
    for (std::uint32_t piece = 0; piece < authority.structure(authority.wall).graph().piece_count(); ++piece)
        ASSERT_EQ(replica.structure(replica.wall).has_piece(piece),
                  authority.structure(authority.wall).has_piece(piece));
}

TEST(Bursts, GoOnTheSameFromASnapshot) {
    Riddled yard;
    yard.shoot_and_blast();
    ASSERT_GT(count_flying(yard, yard.wall), 0U);
    Riddled restored;
    ASSERT_TRUE(ok(restored.world.restore(yard.world.snapshot())));
    for (Riddled* each : {&yard, &restored}) {
        EXPECT_TRUE(ok(each->world.explode({{1, 1, 0.5F}, 2, 2})));
        each->run(60);
    }
    EXPECT_EQ(restored.world.hash(), yard.world.hash());
}

TEST(Bursts, TheBlastsOfOneStepShareABudgetOfCuts) {
    const auto cuts_after = [](int steps_between) {
        Yard yard(weightless);
        std::size_t cuts = 0;
        for (int i = 0; i < 6; ++i) {
            const Vec3 place(20 * i, 5, 0);
            const DestructibleId id =
                yard.add({.asset = slab({1, 1, 1}, {.pieces = 8}), .pose = {place}, .refracture = {1, 3}});
            EXPECT_TRUE(ok(yard.world.explode({place, 3, 2})));
            EXPECT_GE(yard.lumps(id).size(), 8U);
            cuts += yard.all().wreck(id)->cuts().size();
            yard.run(steps_between);
        }
        return cuts;
    };
    EXPECT_EQ(cuts_after(1), 48U);
    EXPECT_EQ(cuts_after(0), 16U);
}

/// Where a feed shows each piece, at what size.
std::map<std::uint32_t, Transform> shown_pieces(const FeedReader& reader, const Wreck& wreck, ObjectId object) {
    std::map<std::uint32_t, Transform> shown;
    for (const FeedReader::Node& node : reader.nodes_of(object)) {
        if (node.joints.empty()) shown[node.about.part] = node.transform;
        for (std::uint32_t piece = 0; piece < node.joints.size(); ++piece) {
            const Transform& joint = node.joints[piece];
            if (joint.scale.x > 0) shown[piece] = {joint.apply(wreck.piece(piece).center), joint.rotation, joint.scale};
        }
    }
    return shown;
}

TEST(Particles, FlyOnStayAboveTheGroundAndShrinkAway) {
    for (const WreckStyle style : {WreckStyle::pieces, WreckStyle::merged}) {
        Yard yard;
        const DestructibleId id =
            yard.add({.asset = slab(Vec3(0.3F), {.pieces = 20}), .pose = {{0, 1, 0}}, .least_size = 1});
        const Wreck& wreck = *yard.all().wreck(id);
        const FeedId feed = must(yard.world.feeds().open({.wrecks = style}));
        FeedReader reader;
        const BlastDef blast{{0, 0.9F, 0}, 4, 3};
        EXPECT_TRUE(ok(yard.world.explode(blast)));
        ASSERT_TRUE(yard.lumps(id).empty());

        std::size_t shrunk = 0;
        for (int step = 1; step <= 125; ++step) {
            yard.run(1);
            reader.follow(must(yard.world.feeds().read(feed)));
            ASSERT_EQ(reader.difference_from_a_new_reader(yard.world, {.wrecks = style}), "") << step;
            const auto shown = shown_pieces(reader, wreck, id);
            if (step < 55) ASSERT_EQ(shown.size(), 20U);
            for (const auto& [piece, transform] : shown) {
                ASSERT_GT(transform.position.y, 0.02F) << step;
                shrunk += transform.scale.x < 0.1F ? 1 : 0;
                if (step != 15) continue;
                const Vec3 start = Vec3(wreck.piece(piece).center) + Vec3(0, 1, 0);
                const Vec3 free_fall = start + 0.25F * blast_velocity(blast, start) - Vec3(0, 9.81F / 32, 0);
                EXPECT_LT(glm::distance(transform.position, free_fall), 0.03F);
            }
        }
        EXPECT_GE(shrunk, 20U);
        EXPECT_TRUE(reader.nodes_of(id).empty());
    }
}

}  // namespace
}  // namespace sunder::test

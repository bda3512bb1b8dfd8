// Bodies and blasts against glass, with no physics; and glass as bytes.
#include "sunder/glass/blows.h"

#include "core/random.h"
#include "support/results.h"

#include <algorithm>

namespace sunder {
namespace {

using namespace test;

GlassContact stone_at(float speed) {
    return {.speed = speed, .velocity = {0, 0, -speed}, .mass = 2, .center = {0, 0, 0.1F}};
}

TEST(Blows, AStoneBouncesOffOrIsStoppedOrPassesByItsEnergy) {
    Glass window = must(Glass::create({.kind = GlassKind::annealed}));
    EXPECT_FALSE(must(take_contact(window, stone_at(0.9F))).touched);
    const GlassBreak through = must(take_contact(window, stone_at(5)));
    EXPECT_GT(through.impulse, 0);
    EXPECT_LT(through.impulse, 2 * 5);
    EXPECT_NE(window.shards()[window.shard_at({0.05F, 0})].state, ShardState::held);

    Glass windscreen = must(Glass::create({.kind = GlassKind::laminated}));
    EXPECT_FLOAT_EQ(must(take_contact(windscreen, stone_at(5))).impulse, 2 * 5);
    EXPECT_TRUE(fails_with(take_contact(windscreen, stone_at(5), {.most_loss = 2}), "most_loss"));
}

TEST(Blows, ABlastThrowsShardsAwayFromItself) {
    Glass window = must(Glass::create({.kind = GlassKind::annealed}));
    EXPECT_FALSE(must(take_blast(window, {{0, 0, 2}, 1})).touched);
    Vec3 momentum(0);
    for (const ReleasedShard& shard : must(take_blast(window, {{0, 0, 0.5F}, 2})).released) {
        momentum += shard.velocity * static_cast<float>(shard.piece.mass);
    }
    EXPECT_LT(momentum.z, -10);
}

void expect_same_shards(const Glass& a, const Glass& b) {
    ASSERT_EQ(a.shards().size(), b.shards().size());
    for (std::uint32_t id = 0; id < a.shards().size(); ++id) {
        ASSERT_EQ(a.shards()[id].state, b.shards()[id].state);
        if (a.shards()[id].state == ShardState::broken) continue;
        ASSERT_EQ(must(a.outline(id)), must(b.outline(id)));
    }
}

TEST(SavedGlass, HasTheSameShardsAndTakesLaterHitsAlike) {
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        GlassDef def{.kind = static_cast<GlassKind>(seed % 4), .size = {1.5F, 1}, .meshes = false};
        if (seed % 3 == 0)
            def.shape = {{{-1, -1}, {1, -1}, {1, 0.3}, {0, 1}, {-1, 0.3}}, {{{0.2, 0}, {0.4, 0}, {0.3, 0.2}}}};
        const auto next_hit = [&] {
            return GlassHit{.point = Vec2(random.in_ball()) * 0.7F, .seed = random.below(999)};
        };
        Glass glass = must(Glass::create(def));
        for (std::uint32_t hits = seed % 7; hits > 0; --hits) must(glass.hit(next_hit()));

        GlassDef altered = def;
        altered.web.rays = 7;
        expect_same_shards(must(Glass::load(altered, glass.save())), glass);
        Glass loaded = must(Glass::load(def, glass.save()));
        const GlassHit later = next_hit();
        for (Glass* each : {&glass, &loaded}) must(each->hit(later));
        expect_same_shards(loaded, glass);
    }
    EXPECT_TRUE(fails_with(Glass::load({.size = {2, 1}}, must(Glass::create()).save()), "another outline"));
}

}  // namespace
}  // namespace sunder

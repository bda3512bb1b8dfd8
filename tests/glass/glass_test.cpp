#include "sunder/glass/glass.h"

#include "core/random.h"
#include "sunder/glass/appearance.h"
#include "sunder/mesh/mass.h"
#include "support/mesh_checks.h"
#include "support/results.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

using test::fails_with;
using test::must;

constexpr GlassHit bullet{.point = {0.1F, -0.05F}, .direction = {0, 0, -1}, .speed = 350};
constexpr GlassKind all_kinds[] = {GlassKind::web, GlassKind::annealed, GlassKind::tempered, GlassKind::laminated};

const GlassDef window{.kind = GlassKind::annealed};

GlassBreak hit_once(const GlassDef& def, const GlassHit& hit = bullet) {
    return must(must(Glass::create(def)).hit(hit));
}

TEST(Glass, ASquareMetreOfFourMillimetresWeighsTenKilograms) {
    for (const GlassKind kind : all_kinds) {
        const GlassBreak result = hit_once({.kind = kind, .framed = false});
        double mass = 0;
        double dust = 0;
        for (const ReleasedShard& shard : result.released) mass += shard.piece.mass;
        for (const GlassDust& grain : result.dust) dust += grain.mass;
        EXPECT_NEAR(mass + dust, 10, 1e-5) << name_of(kind);
        EXPECT_LT(dust, 0.1);
        EXPECT_EQ(dust > 0, kind != GlassKind::web) << name_of(kind);
        EXPECT_TRUE(result.remainder.mesh.empty());
    }
}

TEST(Glass, FourTimesTheSpeedGivesTwiceTheRadialCracks) {
    for (const float speed : {20.0F, 50.0F, 120.0F}) {
        const double slow = hit_once(window, {.speed = speed}).radial_cracks;
        const double fast = hit_once(window, {.speed = 4 * speed}).radial_cracks;
        EXPECT_NEAR(fast / slow, 2, 0.25) << speed;
    }
    EXPECT_EQ(hit_once(window, {.speed = 1e5F}).radial_cracks, 64U);
}

TEST(Glass, AWebHasItsRaysAndRings) {
    const WebPattern web{.rays = 12, .rings = 8, .angle_jitter = 0, .radius_jitter = 0};
    Glass glass = must(Glass::create({.kind = GlassKind::web, .size = {6, 8}, .web = web}));
    EXPECT_EQ(must(glass.hit({})).radial_cracks, 12U);
    for (int ring = 1; ring <= 5; ++ring) {
        const double radius = 5 * std::pow(ring / 8.0, 1.45);
        const auto is_chord = [&](const Crack& crack) {
            return std::abs(glm::length(crack.from) - radius) < 1e-5 && std::abs(glm::length(crack.to) - radius) < 1e-5;
        };
        EXPECT_EQ(std::ranges::count_if(glass.cracks(), is_chord), 12) << "ring " << ring;
    }
}

TEST(Glass, ThreeRaysFromACornerOrBeyondStillBreakASmallPane) {
    for (const Vec2 point : {Vec2(0.05F), Vec2(-7, 3), Vec2(0, -0.05F)}) {
        const GlassDef def{.kind = GlassKind::web, .size = {0.1F, 0.1F}, .framed = false, .web = {.rays = 3}};
        const GlassBreak result = hit_once(def, {.point = point});
        EXPECT_LT(glm::distance(result.point, glm::clamp(point, -0.05F, 0.05F)), 0.003);
        EXPECT_GE(result.released.size(), 4U);
        for (const ReleasedShard& shard : result.released) EXPECT_GE(shard.piece.volume / def.thickness, def.min_area);
    }
}

TEST(Glass, AWebGoesOnBehindAHole) {
    const Polygon shape{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}, {{{-0.1, -0.9}, {0.1, -0.9}, {0.1, 0.9}, {-0.1, 0.9}}}};
    const GlassBreak result =
        hit_once({.kind = GlassKind::web, .shape = shape, .framed = false}, {.point = {-0.5F, 0}});
    EXPECT_GT(std::ranges::count_if(result.released, [](const auto& shard) { return shard.piece.center.x > 0.1; }), 10);
    EXPECT_FALSE(hit_once({.shape = shape}, {}).touched);
}

TEST(Glass, ShardsAreCentredAndKeepThePanesPicture) {
    const GlassDef def{.kind = GlassKind::annealed, .size = {2, 1}, .thickness = 0.01F, .framed = false};
    for (const ReleasedShard& shard : hit_once(def).released) {
        const Piece& piece = shard.piece;
        const VolumeProperties truth = volume_properties(piece.mesh);
        EXPECT_NEAR(piece.volume / truth.volume, 1, 1e-4);
        EXPECT_LT(glm::length(truth.center), 1e-5);
        for (int axis = 0; axis < 3; ++axis) {
            EXPECT_LT(glm::distance(DVec3(piece.inertia[axis]), truth.inertia[axis] * 2500.0),
                      1e-3 * piece.inertia[2][2]);
        }
        for (std::size_t v = 0; v < piece.mesh.positions.size(); ++v) {
            const DVec3 point = piece.center + DVec3(piece.mesh.positions[v]);
            EXPECT_LT(glm::distance(DVec2(piece.mesh.uv_sets[0][v]), DVec2(point.x / 2 + 0.5, 0.5 - point.y)), 1e-6);
        }
        for (std::size_t t = 0; t < piece.mesh.triangles.size(); ++t) {
            const float z = piece.mesh.normals[piece.mesh.triangles[t][0]].z;
            EXPECT_EQ(piece.mesh.groups[t], z > 0 ? front_group : z < 0 ? back_group : edge_group);
            EXPECT_EQ(piece.mesh.materials[t], z == 0 ? glass_edge_material : glass_face_material);
        }
    }
}

TEST(Glass, AConcaveShardsColliderFits) {
    const Polygon u{{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, {}};
    const Piece piece = must(must(Glass::create({.shape = u})).piece(0));
    double volume = 0;
    for (const Hull& hull : piece.hulls) volume += volume_properties(hull).volume;
    EXPECT_NEAR(volume / piece.volume, 1, 1e-5);
    EXPECT_EQ(piece.hulls.size(), 3U);
}

TEST(Glass, LaterCracksStopAtEarlierOnes) {
    Glass glass = must(Glass::create({.kind = GlassKind::annealed, .size = {2, 2}}));
    must(glass.crack({.point = {-0.5F, 0}, .speed = 30}));
    const auto largest = std::ranges::max_element(glass.shards().subspan(1), {}, &Shard::area);
    const Polygon struck = must(glass.outline(std::to_address(largest) - glass.shards().data()));
    must(glass.crack({.point = largest->center, .speed = 300}));
    int later = 0;
    for (const Crack& crack : glass.cracks()) {
        if (crack.hit == 0) continue;
        ++later;
        EXPECT_TRUE(contains(struck.outline, (crack.from + crack.to) / 2.0F));
    }
    EXPECT_GT(later, 50);
}

TEST(Glass, AFrameHoldsOnlyWhatIsJoinedToIt) {
    Glass glass = must(Glass::create({.kind = GlassKind::annealed, .size = {2.4F, 1.8F}}));
    const GlassBreak first = must(glass.hit(bullet));
    EXPECT_GT(first.remainder.area, 0.8 * glass.area());
    EXPECT_NEAR(test::volume_of(first.remainder.mesh), first.remainder.area * 0.004, 1e-7);
    EXPECT_FALSE(must(glass.hit(bullet)).touched);

    // A ring of blows cuts out an island.
    Glass ringed = must(Glass::create({.kind = GlassKind::laminated, .size = {3, 3}, .laminate_limit = 1e9F}));
    for (int i = 0; i < 24; ++i) {
        must(ringed.hit({.point = {std::cos(i * pi / 12), std::sin(i * pi / 12)}, .speed = 10, .radius = 0.2F}));
        if (i == 0) EXPECT_GT(ringed.held_area(), 8);
    }
    EXPECT_GT(ringed.held_area(), 1);
    for (const Shard& shard : ringed.shards()) {
        if (shard.state == ShardState::held) EXPECT_GT(glm::length(shard.center), 1);
    }
}

TEST(Glass, TemperedGlassComesDownInClumpsOfDice) {
    Glass glass = must(Glass::create({.kind = GlassKind::tempered}));
    const GlassBreak result = must(glass.hit(bullet));
    EXPECT_EQ(glass.held_area(), 0);
    EXPECT_GT(result.released.size(), 50U);
    EXPECT_LT(result.released.size(), 300U);
    for (const ReleasedShard& clump : result.released) EXPECT_LT(clump.piece.volume / 0.004, 0.021);
    // A square grid of 16,000 dice has this many metres of crack.
    double length = 0;
    for (const Crack& crack : glass.dice_cracks()) length += glm::distance(crack.from, crack.to);
    EXPECT_NEAR(length / (2 * std::sqrt(16000.0)), 1, 0.25);
}

TEST(Glass, DiceAtTheHitLieInTheirOwnClumpsAndStayAsOthersBreak) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        Glass glass = must(
            Glass::create({.kind = GlassKind::tempered, .min_area = 0.01F, .dice_size = 0.08F, .clump_area = 0.1F}));
        const GlassBreak result = must(glass.hit({.point = {0.1F, 0.2F}, .seed = seed}));
        const auto dice_by_clump = [&] {
            std::vector<int> counts(glass.shards().size());
            for (const Crack& crack : glass.dice_cracks()) {
                if (crack.from == crack.to) continue;
                ++counts[crack.left];
                if (crack.from != result.point) continue;
                EXPECT_TRUE(contains(must(glass.outline(crack.left)).outline, (crack.from + crack.to) / 2.0F));
            }
            return counts;
        };
        const std::vector<int> before = dice_by_clump();
        for (const ReleasedShard& clump : result.released) {
            must(glass.break_shard(clump.id, {.point = result.point}));
            const std::vector<int> after = dice_by_clump();
            for (std::uint32_t id = clump.id + 1; id < before.size(); ++id) ASSERT_EQ(after[id], before[id]) << seed;
        }
    }
}

TEST(Glass, LaminatedGlassHoldsUntilItHasTakenEnough) {
    Glass glass = must(Glass::create({.kind = GlassKind::laminated}));
    for (int shot = 0; shot < 4; ++shot) {
        must(glass.hit({.point = {0.2F * shot - 0.3F, 0.1F}, .speed = 350}));
        EXPECT_GT(glass.held_area(), 0.99);
        EXPECT_LT(glass.held_area(), 1);
    }
    must(glass.hit({.point = {0, -0.3F}, .speed = 350}));
    EXPECT_EQ(glass.held_area(), 0);
}

TEST(Glass, TheCracksSpreadThenTheCentreFliesThenTheRestFalls) {
    const GlassPhases phases{.crack_speed = 5, .burst_delay = 0.5F, .fall_delay = 1, .fall_spread = 0.25F};
    Glass glass = must(Glass::create({.kind = GlassKind::web, .framed = false, .phases = phases}));
    const GlassBreak result = must(glass.hit(bullet));
    for (const Crack& crack : glass.cracks()) {
        EXPECT_NEAR(crack.to_time, glm::distance(crack.to, result.point) / 5, 1e-6);
        EXPECT_LE(crack.from_time, crack.to_time);
    }
    int burst = 0;
    for (const ReleasedShard& shard : result.released) {
        const float wait = shard.release_time - glm::distance(Vec2(shard.piece.center), result.point) / 5;
        EXPECT_NEAR(wait, shard.burst ? 0.5 : 1.625, shard.burst ? 1e-5 : 0.126);
        burst += shard.burst ? 1 : 0;
    }
    EXPECT_GE(burst, 18);
    EXPECT_LT(burst, 50);
}

TEST(Glass, ThePushIsSharedAndFallsOff) {
    const GlassDef def{.kind = GlassKind::web, .size = {3, 2}, .framed = false, .push = {.min_speed = 0}};
    const GlassBreak result = hit_once(def);
    double momentum = 0;
    float slowest_near = infinity;
    float fastest_far = 0;
    for (const ReleasedShard& shard : result.released) {
        const Vec2 offset = Vec2(shard.piece.center) - result.point;
        momentum -= shard.piece.mass * shard.velocity.z;
        EXPECT_GT(glm::dot(Vec2(shard.velocity), offset), 0);
        EXPECT_GT(glm::length(shard.spin), 0);
        EXPECT_LE(glm::length(shard.spin), 20.001);
        if (glm::length(offset) < 0.3F) slowest_near = std::min(slowest_near, -shard.velocity.z);
        if (glm::length(offset) > 1.2F) fastest_far = std::max(fastest_far, -shard.velocity.z);
    }
    EXPECT_NEAR(momentum, 0.5 * 0.008 * 350, 1e-4);
    EXPECT_NEAR(result.impulse, momentum, 1e-4);
    EXPECT_GT(slowest_near, fastest_far);
    for (const ReleasedShard& shard : hit_once(window, {.speed = 900, .mass = 5}).released) {
        EXPECT_GT(shard.velocity.z, 0);
        EXPECT_LT(glm::length(shard.velocity), 11);
    }
}

TEST(Glass, ALooseShardBreaksAgainWithNoNetMomentum) {
    Glass glass = must(Glass::create(window));
    EXPECT_TRUE(fails_with(glass.break_shard(0, {}), "not loose"));
    ASSERT_EQ(glass.let_go().released.size(), 1U);
    const GlassBreak result = must(glass.break_shard(0, {.point = {0.5F, -0.5F}, .speed = 5}));
    EXPECT_GE(result.released.size(), 3U);
    DVec3 momentum{0};
    for (const ReleasedShard& shard : result.released) momentum += DVec3(shard.velocity) * shard.piece.mass;
    EXPECT_LT(glm::length(momentum), 1e-5);
    EXPECT_TRUE(fails_with(glass.piece(0), "any more"));
}

TEST(Glass, BondsCoverTheCracksAndRibbonsFollowThem) {
    Glass glass = must(Glass::create({.kind = GlassKind::web}));
    must(glass.crack(bullet));
    double length = 0;
    for (const Crack& crack : glass.cracks()) length += glm::distance(crack.from, crack.to);
    double area = 0;
    for (const Bond& bond : glass.bonds()) {
        area += bond.area;
        EXPECT_GT(glm::dot(DVec2(bond.normal), glass.shards()[bond.b].center - glass.shards()[bond.a].center), 0);
    }
    EXPECT_NEAR(area, length * 0.004, 1e-6);
    EXPECT_NEAR(surface_area(crack_ribbons(glass.cracks(), 0.001F)), length * 0.001, length * 0.0003);
}

TEST(Glass, TheSeedDecidesThePattern) {
    const auto first_piece = [](std::uint32_t seed) { return hit_once(window, {.seed = seed}).released.at(0).piece; };
    EXPECT_TRUE(first_piece(1) == first_piece(1));
    EXPECT_FALSE(first_piece(1) == first_piece(2));
}

TEST(Glass, RefusesBadInput) {
    EXPECT_TRUE(fails_with(Glass::create({.size = {0, 1}}), "width"));
    EXPECT_TRUE(fails_with(Glass::create({.size = {1, NAN}}), "height"));
    EXPECT_TRUE(fails_with(Glass::create({.thickness = -1}), "thickness"));
    EXPECT_TRUE(fails_with(Glass::create({.shape = {{{0, 0}, {2, 1}, {2, 0}, {0, 2}}, {}}}), "cross"));
    EXPECT_TRUE(fails_with(Glass::create({.web = {.rays = 2}}), "rays"));
    EXPECT_TRUE(fails_with(Glass::create({.web = {.rings = 33}}), "rings"));
    EXPECT_TRUE(fails_with(Glass::create({.phases = {.crack_speed = 0}}), "crack_speed"));
    EXPECT_TRUE(fails_with(glass_kind_named("tempred"), "tempered"));
    Glass glass = must(Glass::create({}));
    EXPECT_TRUE(fails_with(glass.hit({.point = {NAN, 0}}), "hit's x"));
    EXPECT_TRUE(fails_with(glass.hit({.speed = -1}), "speed"));
    EXPECT_TRUE(fails_with(glass.outline(7), "no shard 7"));
    EXPECT_EQ(glass.shards().size(), 1U);
}

TEST(Glass, ManyHitsLeaveWhatTheyLeaveInGlassThatIsLoadedBeforeEach) {
    for (const GlassKind kind : {GlassKind::web, GlassKind::annealed, GlassKind::laminated}) {
        const GlassDef def{.kind = kind, .size = {3, 2}};
        Glass glass = must(Glass::create(def));
        Random random(1);
        for (std::uint32_t seed = 0; seed < 25; ++seed) {
            const GlassHit hit{.point = {random.between(-1.4F, 1.4F), random.between(-0.9F, 0.9F)},
                               .speed = 100,
                               .radius = seed % 5 == 4 ? 0.1F : 0.004F,
                               .seed = seed};
            Glass loaded = must(Glass::load(def, glass.save()));
            const GlassBreak broken = must(glass.hit(hit));
            ASSERT_EQ(must(loaded.hit(hit)).released.size(), broken.released.size());
            if (!broken.touched) continue;
            const GlassRemainder expected = loaded.remainder();
            ASSERT_TRUE(broken.remainder.mesh == expected.mesh && broken.remainder.hulls == expected.hulls) << seed;
        }
    }
}

}  // namespace
}  // namespace sunder

// The rules of a hit, with no physics; and wrecks as bytes.
#include "sunder/asset/hits.h"

#include "support/blocks.h"

#include <algorithm>

namespace sunder {
namespace {

using namespace test;

/// Every island that is not held.
std::vector<Mover> loose_movers(Wreck& wreck) {
    wreck.structure().update();
    std::vector<Mover> movers;
    for (std::uint32_t island = 0; island < wreck.structure().island_count(); ++island) {
        const bool moves = !wreck.structure().pieces_of(island).empty() && !wreck.structure().is_held(island);
        if (moves) movers.push_back(mover_of(wreck, island));
    }
    return movers;
}

TEST(Hits, WhatAShotLosesIsWhatALooseBodyGains) {
    Wreck wreck = must(Wreck::create({slab({1, 1, 0.2F}, {.pieces = 40}, "ceramic")}));
    const WreckShot shot{.piece = wreck.piece_at({0, 0.5F, 0.1F}), .point = {0, 0.5F, 0.1F}, .mass = 0.4F};
    HitEffects effects;
    const float exit_speed = must(take_shot(wreck, shot, effects));
    std::vector<Mover> movers = loose_movers(wreck);
    ASSERT_GT(movers.size(), 2U);
    share_pushes(wreck, effects.pushes, false, movers);
    Vec3 momentum(0);
    for (const Mover& mover : movers) momentum += mover.mass.mass * mover.velocity;
    EXPECT_LT(glm::distance(momentum, shot.direction * shot.mass * (shot.speed - exit_speed)), 0.01F);
}

TEST(Hits, ABallGoesThroughAWallOnlyAboveItsSolidity) {
    const AssetPtr wall = slab({3, 2, 0.1F}, {.pieces = 60}, "brick");
    for (const float times : {0.2F, 10.0F}) {
        Wreck wreck = must(Wreck::create({wall, {footing}}));
        const Vec3 point(0, 1.2F, 0.05F);
        const float speed = times * wreck.solidity_of(0);
        const WreckContact ball{wreck.piece_at(point),         point, {0, 0, 1}, speed, 50 * speed, 1, 50,
                                Aabb{point, point}.grown(0.2F)};
        HitEffects effects;
        const ContactOutcome outcome = must(take_contacts(wreck, {.whole = true}, std::span(&ball, 1), effects));
        std::vector<Mover> movers = loose_movers(wreck);
        ASSERT_EQ(movers.empty(), times < 1);
        ASSERT_EQ(outcome.rebounds.size(), times < 1 ? 0U : 1U);
        if (times < 1) continue;
        // The ball and the bricks together carry no more energy than it brought.
        share_pushes(wreck, effects.pushes, true, movers);
        const float after = outcome.rebounds[0].kept * speed;
        float energy = 50 * after * after / 2;
        for (const Mover& mover : movers) energy += mover.mass.mass * length_squared(mover.velocity) / 2;
        EXPECT_GT(after, 0);
        EXPECT_LT(energy, 50 * speed * speed / 2);
    }
}

TEST(Hits, NameWhatIsWrongWithTheirInput) {
    const AssetPtr wall = slab({1, 1, 1}, grid(2, 1, 1));
    Wreck wreck = must(Wreck::create({wall}));
    HitEffects effects;
    const WreckContact astray{.piece = 2};
    EXPECT_TRUE(fails_with(take_shot(wreck, {.piece = 2}, effects), "no piece 2"));
    EXPECT_TRUE(fails_with(take_contacts(wreck, {}, std::span(&astray, 1), effects), "no piece 2"));
    EXPECT_TRUE(fails_with(take_blast(wreck, {}, {.radius = -1}, effects), "radius"));
    EXPECT_TRUE(fails_with(Wreck::create({.asset = wall, .settings = {.most_burst = 1}}), "most_burst"));
    EXPECT_TRUE(effects.pushes.empty());
}

TEST(SavedWreck, OpensWholeWhenItsModelIsFracturedInAnotherWay) {
    const Vec3 size(2, 2, 0.3F);
    WreckDef def{.asset = slab(size, {.pieces = 30}), .anchors = {footing}, .stress = true, .refracture = {2, 5}};
    Wreck wreck = must(Wreck::create(def));
    HitEffects effects;
    for (const Vec3& point : {Vec3(0.3F, 1.4F, 0.15F), Vec3(-0.5F, 1, 0.15F)}) {
        must(take_shot(wreck, {.piece = wreck.piece_at(point), .point = point, .mass = 0.1F}, effects));
    }
    ASSERT_TRUE(ok(wreck.structure().remove_piece(wreck.piece_at({0.9F, 1.9F, 0}))));
    wreck.structure().update();
    ASSERT_GE(wreck.cuts().size(), 2U);
    const std::vector<std::byte> bytes = wreck.save();

    for (const AssetPtr& asset : {def.asset, slab(size, {.pieces = 45, .seed = 7})}) {
        def.asset = asset;
        const Wreck loaded = must(Wreck::load(def, bytes));
        const Structure& structure = loaded.structure();
        ASSERT_EQ(structure.graph().def(), wreck.structure().graph().def());
        for (std::uint32_t bond = 0; bond < structure.graph().bond_count(); ++bond) {
            EXPECT_EQ(structure.holds(bond), wreck.structure().holds(bond));
        }
        for (std::uint32_t piece = 0; piece < loaded.piece_count(); ++piece) {
            EXPECT_EQ(loaded.piece(piece), wreck.piece(piece));
            EXPECT_EQ(structure.has_piece(piece), wreck.structure().has_piece(piece));
            EXPECT_EQ(structure.damage(piece), wreck.structure().damage(piece));
        }
        EXPECT_EQ(structure.integrity(), wreck.structure().integrity());
    }
    def.asset = slab({2, 3, 0.3F}, {.pieces = 30});
    EXPECT_TRUE(fails_with(Wreck::load(def, bytes), "another asset"));
    EXPECT_TRUE(fails_with(Wreck::load(def, std::span(bytes).first(200)), "cut off"));
}

}  // namespace
}  // namespace sunder

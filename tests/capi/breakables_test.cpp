// A world's destructibles, panes and debris.
#include "capi/world_fixture.h"

#include <algorithm>

namespace sunder::test {
namespace {

/// With the pyramid, anchored at its base.
class CDestructible : public CWorld {
protected:
    void SetUp() override {
        CWorld::SetUp();
        stone = add_pyramid(world);
        tip = get<uint32_t>(sunder_wreck_piece_at, wreck(), apex);
    }

    SunderWreck wreck() const { return get<SunderWreck>(sunder_destructibles_wreck, world, stone); }
    float integrity() const { return get<float>(sunder_destructibles_integrity, world, stone); }
    SunderBodyId body_of_tip() const { return get<SunderBodyId>(sunder_destructibles_body_of, world, stone, tip); }
    bool tip_is_loose() const { return state_of(body_of_tip()).motion == SUNDER_MOTION_DYNAMIC; }

    const SunderVec3 apex{0.5F, 2.9F, 0.25F};
    SunderDestructibleId stone{};
    uint32_t tip = 0;
};

TEST_F(CDestructible, IsOneBodyUntilAPieceIsActivated) {
    EXPECT_EQ(all<SunderDestructibleId>(sunder_destructibles_list, world).at(0).bits, stone.bits);
    const auto whole = get<SunderBodyId>(sunder_destructibles_whole_body, world, stone);
    EXPECT_EQ(body_of_tip().bits, whole.bits);
    EXPECT_FALSE(tip_is_loose());
    OK(sunder_destructibles_activate(world, stone, tip));
    EXPECT_TRUE(tip_is_loose());
    EXPECT_EQ(get<SunderBodyId>(sunder_destructibles_whole_body, world, stone).bits, 0);
    EXPECT_EQ(get<SunderObjectId>(sunder_physics_owner_of, world, body_of_tip()).bits, stone.bits);
}

TEST_F(CDestructible, DamageFreesTheNearestPiece) {
    SunderDamageDef damage = defaults(sunder_damage_def_init);
    damage.point = apex;
    damage.amount = 1;
    OK(sunder_destructibles_damage(world, stone, &damage));
    EXPECT_FALSE(tip_is_loose());
    damage.amount = 5000;
    OK(sunder_destructibles_damage(world, stone, &damage));
    EXPECT_TRUE(tip_is_loose());
}

TEST_F(CDestructible, AHitboxStrikesWhatItOverlaps) {
    SunderHitboxDef hitbox = defaults(sunder_hitbox_def_init);
    hitbox.shape = {.kind = SUNDER_SHAPE_SPHERE, .pose = {{9, 9, 9}}, .radius = 0.2F};
    hitbox.amount = 5000;
    EXPECT_EQ(get<uint32_t>(sunder_destructibles_strike, world, &hitbox), 0);
    hitbox.shape.pose.position = apex;
    EXPECT_EQ(get<uint32_t>(sunder_destructibles_strike, world, &hitbox), 1);
    EXPECT_TRUE(tip_is_loose());
}

TEST_F(CDestructible, ASliceHalfWayUpFreesAnEighth) {
    const SunderBlade blade{{0, 1.5F, 0}, {0, 1, 0}};
    OK(sunder_destructibles_slice(world, stone, &blade, 0));
    EXPECT_NEAR(get<SunderBodyMass>(sunder_physics_mass, world, body_of_tip()).mass, 2600 * 2.0 / 8, 1);
}

TEST_F(CDestructible, APieceComesLooseWithItsLastBond) {
    const auto bonds = all<SunderBond>(sunder_fragments_bonds, get<SunderFragments>(sunder_asset_fragments, asset()));
    for (uint32_t bond = 0; bond < bonds.size(); ++bond) {
        if (bonds[bond].a != tip && bonds[bond].b != tip) continue;
        EXPECT_FALSE(tip_is_loose());
        OK(sunder_destructibles_break_bond(world, stone, bond));
    }
    run(1);
    EXPECT_TRUE(tip_is_loose());
}

TEST_F(CDestructible, PiecesAreRemovedByNumberAndByBox) {
    OK(sunder_destructibles_remove_piece(world, stone, tip));
    EXPECT_EQ(body_of_tip().bits, 0);
    const SunderAabb above{{-9, 1, -9}, {9, 9, 9}};
    OK(sunder_world_remove_pieces(world, &above));
    const SunderRay ray{{apex.x, 10, apex.z}, {0, -1, 0}, 100};
    EXPECT_LE(get<SunderHit>(sunder_physics_cast_ray, world, &ray, nullptr).point.y, 1);
    EXPECT_GT(integrity(), 0);
}

TEST_F(CDestructible, CollapsesOverItsDurationWithinTheBudgetOfDebris) {
    SunderCollapseDef collapse = defaults(sunder_collapse_def_init);
    collapse.duration = 0.5F;
    OK(sunder_destructibles_collapse(world, stone, &collapse));
    EXPECT_EQ(integrity(), 100);
    run(31);
    EXPECT_TRUE(tip_is_loose());
    EXPECT_GT(get<SunderDebrisCounts>(sunder_debris_counts, world).total, 10);

    SunderDebrisBudget budget = defaults(sunder_debris_budget_init);
    budget.max_total = 3;
    budget.fade_seconds = 0.1F;
    OK(sunder_debris_set_budget(world, &budget));
    run(20);
    EXPECT_EQ(get<SunderDebrisCounts>(sunder_debris_counts, world).total, 3);
}

/// With a square metre of glass, whose shards weigh 2 kg each.
class CPane : public CWorld {
protected:
    void SetUp() override {
        CWorld::SetUp();
        SunderShardDef shards = defaults(sunder_shard_def_init);
        shards.has_mass = 1;
        shards.mass = 2;
        SunderPaneDef def = defaults(sunder_pane_def_init);
        def.shards = &shards;
        pane = get<SunderPaneId>(sunder_world_add_pane, world, &def);
    }

    std::vector<SunderPanePiece> pieces() const { return all<SunderPanePiece>(sunder_panes_list_pieces, world, pane); }
    SunderBodyId held() const { return get<SunderBodyId>(sunder_panes_held_body, world, pane); }

    SunderPaneId pane{};
};

TEST_F(CPane, IsMovedAndResized) {
    EXPECT_EQ(all<SunderPaneId>(sunder_panes_list, world).at(0).bits, pane.bits);
    const SunderPose pose{{0, 5, 0}};
    OK(sunder_panes_move(world, pane, &pose));
    run(1);
    EXPECT_TRUE(is_at(get<SunderPose>(sunder_panes_pose, world, pane).position, {0, 5, 0}));
    OK(sunder_panes_resize(world, pane, {3, 2}));
    EXPECT_TRUE(is_at(get<SunderAabb>(sunder_physics_bounds, world, held()).max, {1.5, 6, 0}, 0.01));
}

TEST_F(CPane, AHitLeavesAHoleAndShardsUntilItIsReset) {
    const SunderPaneHit hit = defaults(sunder_pane_hit_init);
    EXPECT_TRUE(get<SunderFlag>(sunder_panes_hit, world, pane, &hit));
    run(20);
    EXPECT_FALSE(get<SunderFlag>(sunder_panes_hit, world, pane, &hit)) << "it goes through the hole";
    const SunderPanePiece shard = pieces().at(1);
    EXPECT_EQ(get<SunderBodyId>(sunder_panes_body_of, world, pane, shard.shard).bits, shard.body.bits);
    EXPECT_NEAR(get<SunderBodyMass>(sunder_physics_mass, world, shard.body).mass, 2, 1e-4);
    OK(sunder_panes_reset(world, pane));
    EXPECT_EQ(pieces().size(), 1);
    EXPECT_TRUE(all<SunderCrack>(sunder_panes_cracks, world, pane).empty());
}

TEST_F(CPane, FallsWholeWhenItIsLetGoAndInShardsWhenItIsShattered) {
    OK(sunder_panes_let_go(world, pane));
    run(20);
    ASSERT_EQ(pieces().size(), 1);
    EXPECT_LT(pieces()[0].transform.position.y, -0.1);
    OK(sunder_panes_reset(world, pane));
    OK(sunder_panes_shatter(world, pane));
    run(20);
    EXPECT_GT(pieces().size(), 20);
    EXPECT_NE(pieces().at(0).shard, SUNDER_NO_INDEX) << "nothing is held";
}

}  // namespace
}  // namespace sunder::test

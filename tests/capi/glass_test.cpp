// A square metre of glass 4 mm thick, with no physics.
#include "capi/host.h"

namespace sunder::test {
namespace {

class CGlass : public Host {
protected:
    void SetUp() override {
        Host::SetUp();
        glass = get<SunderGlass>(sunder_glass_create, context, nullptr);
    }

    static double area_freed(SunderGlassBreak result) {
        return volume_of(get<SunderFragments>(sunder_glass_break_fragments, result)) / 0.004;
    }

    double held_area() const { return get<double>(sunder_glass_held_area, glass); }
    SunderShard shard(uint32_t id) const { return all<SunderShard>(sunder_glass_shards, glass).at(id); }

    SunderGlass glass{};
};

TEST_F(CGlass, AShardIsTakenOutAndBrokenAgainAndTheRestIsLetGo) {
    get<SunderGlassBreak>(sunder_glass_crack, glass, nullptr);
    const auto id = get<uint32_t>(sunder_glass_shard_at, glass, SunderVec2{0.3F, 0.2F});
    const SunderShard taken = shard(id);
    EXPECT_LT(std::hypot(taken.center.x - 0.3, taken.center.y - 0.2), 0.15);
    EXPECT_NEAR(area_freed(get<SunderGlassBreak>(sunder_glass_take_out, glass, &id, 1U)), taken.area, 1e-6);
    EXPECT_GT(
        all<SunderPiece>(sunder_fragments_pieces, get<SunderFragments>(sunder_glass_remainder, glass)).at(0).hull_count,
        1);

    SunderGlassHit hit = defaults(sunder_glass_hit_init);
    hit.point = {static_cast<float>(taken.center.x), static_cast<float>(taken.center.y)};
    EXPECT_NEAR(area_freed(get<SunderGlassBreak>(sunder_glass_break_shard, glass, id, &hit)), taken.area, 1e-6);
    EXPECT_EQ(shard(id).state, SUNDER_SHARD_BROKEN);

    EXPECT_NEAR(area_freed(get<SunderGlassBreak>(sunder_glass_let_go, glass)), 1 - taken.area, 1e-5);
    EXPECT_NEAR(held_area(), 0, 1e-9);
}

TEST_F(CGlass, AllOfItComesDownWhenItIsShattered) {
    EXPECT_NEAR(area_freed(get<SunderGlassBreak>(sunder_glass_shatter, glass, nullptr)), 1, 1e-5);
    EXPECT_NEAR(held_area(), 0, 1e-9);
}

TEST_F(CGlass, ABlastTakesOnlyWhatItReaches) {
    SunderBlastDef blast = defaults(sunder_blast_def_init);
    blast.center = {0, 0, 2};
    EXPECT_EQ(area_freed(get<SunderGlassBreak>(sunder_glass_take_blast, glass, &blast, 1U, nullptr)), 0);
    blast.radius = 4;
    EXPECT_GT(area_freed(get<SunderGlassBreak>(sunder_glass_take_blast, glass, &blast, 1U, nullptr)), 0.9);
}

TEST_F(CGlass, TemperedGlassHasHairlinesOnceItIsHit) {
    SunderGlassDef def = defaults(sunder_glass_def_init);
    def.kind = SUNDER_GLASS_TEMPERED;
    def.size = {0.2F, 0.2F};
    glass = get<SunderGlass>(sunder_glass_create, context, &def);
    EXPECT_TRUE(all<SunderCrack>(sunder_glass_dice_cracks, glass).empty());
    get<SunderGlassBreak>(sunder_glass_hit, glass, nullptr);
    EXPECT_GT(all<SunderCrack>(sunder_glass_dice_cracks, glass).size(), 0.04 / (def.dice_size * def.dice_size));
}

}  // namespace
}  // namespace sunder::test

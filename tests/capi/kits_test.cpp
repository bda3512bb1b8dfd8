// Presets, parts and rules.
#include "capi/host.h"

#include <algorithm>

namespace sunder::test {
namespace {

/// Two pyramids, of which the second is group 1 and lies half inside the first.
class Kits : public Host {
protected:
    Kits() {
        const SunderMesh one = pyramid();
        for (const uint32_t copy : {0U, 1U}) {
            for (uint32_t v = 0; v < 5; ++v)
                positions.push_back(
                    {one.positions[v].x + static_cast<float>(copy), one.positions[v].y, one.positions[v].z});
            for (uint32_t i = 0; i < 18; ++i) indices.push_back(one.indices[i] + 5 * copy);
            groups.resize(groups.size() + 6, static_cast<uint16_t>(copy));
        }
        two = {.struct_size = sizeof(SunderMesh), .vertex_count = 10, .triangle_count = 12};
        two.positions = positions.data();
        two.indices = indices.data();
        two.groups = groups.data();
    }

    std::vector<SunderVec3> positions;
    std::vector<uint32_t> indices;
    std::vector<uint16_t> groups;
    SunderMesh two{};
};

TEST_F(Kits, PartsComeAwayAsTheyWereModelled) {
    SunderPatternDef pattern = defaults(sunder_pattern_def_init);
    pattern.pieces = 1;
    const auto fragments = get<SunderFragments>(sunder_shatter_parts, context, &two, &pattern, nullptr, nullptr);
    const std::vector<SunderPiece> pieces = all<SunderPiece>(sunder_fragments_pieces, fragments);
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_NEAR(pieces[0].volume + pieces[1].volume, 2 + 2 - 5 / 8.0, 0.03);
    EXPECT_EQ(all<SunderBond>(sunder_fragments_bonds, fragments).size(), 1U);
}

TEST_F(Kits, APresetFillsTheDefsAndARuleOverridesIt) {
    SunderPatternDef pattern = defaults(sunder_pattern_def_init);
    SunderRepairDef repair = defaults(sunder_repair_def_init);
    SunderCutDef cut = defaults(sunder_cut_def_init);
    SunderAssetDef def = defaults(sunder_asset_def_init);
    OK(sunder_apply_preset(SUNDER_PRESET_TIMBER, 4, &pattern, &repair, &cut, &def));
    const auto timber =
        get<SunderPresetSettings>(sunder_preset_settings, context, SunderPreset{SUNDER_PRESET_TIMBER}, 4.0F);
    EXPECT_STREQ(def.material.name, "wood");
    EXPECT_EQ(def.split, SunderSplit{SUNDER_SPLIT_PARTS});
    EXPECT_EQ(def.cut->jagged, timber.jagged);
    EXPECT_TRUE(refused(sunder_apply_preset(99, 4, &pattern, &repair, &cut, &def), SUNDER_INVALID_ARGUMENT, "99"));

    const std::vector<SunderPartRule> rules{{.has_group = 1, .group = 1, .role = SUNDER_ROLE_UNBREAKABLE},
                                            {.has_group = 1, .group = 7, .role = SUNDER_ROLE_GLASS}};
    def.part_rules = rules.data();
    def.part_rules_count = 2;
    pattern.pieces = 5;
    EXPECT_EQ(
        get<uint32_t>(sunder_asset_piece_count, get<SunderAsset>(sunder_asset_shatter, context, &two, &pattern, &def)),
        6U);
    EXPECT_EQ(std::ranges::count(logged, "part rule 1 fits no part"), 1);
}

TEST_F(Kits, GlassBecomesAPaneOfTheDestructible) {
    const SunderPartRule rule{.has_group = 1, .group = 1, .role = SUNDER_ROLE_GLASS};
    SunderAssetDef def = defaults(sunder_asset_def_init);
    def.part_rules = &rule;
    def.part_rules_count = 1;
    SunderDestructibleDef placed = defaults(sunder_destructible_def_init);
    placed.asset = get<SunderAsset>(sunder_asset_shatter, context, &two, nullptr, &def);
    const auto world = get<SunderWorld>(sunder_world_create, context, nullptr);
    const auto id = get<SunderDestructibleId>(sunder_world_add_destructible, world, &placed);
    EXPECT_EQ(all<SunderPaneId>(sunder_panes_fitted_in, world, id).size(), 1U);
}

}  // namespace
}  // namespace sunder::test

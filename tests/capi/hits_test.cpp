// The rules of a hit, and saved wrecks and glass.
#include "capi/host.h"

namespace sunder::test {
namespace {

using Hits = Host;

TEST_F(Hits, AShotThrowsChipsOffAWreckWhichIsSavedAndLoaded) {
    SunderWreckDef def = defaults(sunder_wreck_def_init);
    def.asset = asset();
    def.anchors = &footing;
    def.anchors_count = 1;
    const auto wreck = get<SunderWreck>(sunder_wreck_create, context, &def);
    const auto harm = get<SunderHarm>(sunder_harm_create, context);
    SunderWreckShot shot = defaults(sunder_wreck_shot_init);
    shot.point = {0.5F, 2.8F, 0.25F};
    shot.piece = get<uint32_t>(sunder_wreck_piece_at, wreck, shot.point);
    shot.mass = 1;
    shot.damage = 5;
    EXPECT_LT(get<float>(sunder_wreck_take_shot, wreck, &shot, harm), shot.speed);
    EXPECT_EQ(all<uint32_t>(sunder_harm_struck, harm), std::vector{shot.piece});

    const auto structure = get<SunderStructure>(sunder_wreck_structure, wreck);
    OK(sunder_structure_update(structure));
    const uint32_t island = all<SunderPieceState>(sunder_structure_piece_states, structure).at(shot.piece).island;
    const SunderMover chip = all<SunderMover>(sunder_wreck_share_pushes, wreck, harm, 1U, &island, 1U).at(0);
    EXPECT_TRUE(chip.knocked_out);
    EXPECT_NE(chip.velocity.z, 0);

    const std::vector<uint8_t> saved = all<uint8_t>(sunder_wreck_save, wreck);
    const auto loaded =
        get<SunderWreck>(sunder_wreck_load, context, &def, saved.data(), static_cast<uint32_t>(saved.size()));
    const auto integrity = get<float>(sunder_structure_integrity, get<SunderStructure>(sunder_wreck_structure, loaded));
    EXPECT_LT(integrity, 100);
    EXPECT_EQ(integrity, get<float>(sunder_structure_integrity, structure));
}

TEST_F(Hits, AStoneBreaksGlassWhichIsSavedAndLoaded) {
    const auto glass = get<SunderGlass>(sunder_glass_create, context, nullptr);
    SunderGlassContact stone = defaults(sunder_glass_contact_init);
    stone.speed = 5;
    SunderGlassSettings tough = defaults(sunder_glass_settings_init);
    tough.energy_to_crack = 100;
    for (const SunderGlassSettings* settings : {&tough, static_cast<SunderGlassSettings*>(nullptr)}) {
        const auto result = get<SunderGlassBreak>(sunder_glass_take_contact, glass, &stone, settings);
        EXPECT_EQ(get<SunderGlassOutcome>(sunder_glass_break_outcome, result).touched != 0, settings == nullptr);
    }
    const std::vector<uint8_t> saved = all<uint8_t>(sunder_glass_save, glass);
    const auto loaded =
        get<SunderGlass>(sunder_glass_load, context, nullptr, saved.data(), static_cast<uint32_t>(saved.size()));
    EXPECT_LT(get<double>(sunder_glass_held_area, loaded), 1);
    EXPECT_EQ(get<double>(sunder_glass_held_area, loaded), get<double>(sunder_glass_held_area, glass));
}

}  // namespace
}  // namespace sunder::test

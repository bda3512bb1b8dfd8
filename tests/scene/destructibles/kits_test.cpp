// Presets, splits and rules, as scenes give them.
#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"
#include "support/results.h"

#include <algorithm>

namespace sunder {
namespace {

using namespace test;

Result<Player> scene_of(const std::string& keys, const std::string& events = "") {
    return Player::parse(R"({"duration": 1, "objects": [{"name": "it", "type": "destructible", )" + keys +
                             R"(}], "events": [)" + events + "]}",
                         "scene.json", {.draws = false});
}

const Wreck& wreck_in(Player& player) {
    const ObjectId id = std::ranges::find(player.objects(), "it", &PlayedObject::name)->id;
    return *player.world().destructibles().wreck(id.as<DestructibleId>());
}

TEST(KitScene, ASignThatStandsOffItsWallStaysUpWhenTheFarEndIsShot) {
    const auto sign_stays = [](const std::string& more) {
        Player player =
            must(scene_of(R"("shape": [{"box": [4, 2, 0.2]}, {"box": [0.6, 0.4, 0.05], "position": [1.4, 0.5, 0.1255]}],
            "anchors": [{"min": [-3, -2, -1], "max": [3, -0.98, 1]}])" +
                              more,
                          R"({"at": 0.1, "do": "shoot", "from": [-1.5, 0.5, 5], "speed": 120, "mass": 6})"));
        while (!player.finished()) EXPECT_TRUE(ok(player.step()));
        const Wreck& wreck = wreck_in(player);
        EXPECT_LT(wreck.structure().integrity(), 100);
        return wreck.structure().is_held(wreck.structure().island_of(wreck.piece_at({1.4F, 0.5F, 0.14F})));
    };
    EXPECT_TRUE(sign_stays(""));
    EXPECT_FALSE(sign_stays(R"(, "bonds": {"gap": 0.0001})"));
}

TEST(KitScene, KeysOverrideAPreset) {
    const std::string block = R"("shape": {"box": [1, 1, 1]}, "pieces": 12, "preset": "pottery")";
    Player pot = must(scene_of(block));
    EXPECT_EQ(wreck_in(pot).asset()->data().graph.materials[0].name, "ceramic");
    EXPECT_LT(wreck_in(pot).asset()->volume(), 0.15);
    EXPECT_GT(wreck_in(pot).asset()->data().cut.jagged, 0);

    Player lump = must(scene_of(block + R"(, "hollow": 0, "jagged": 0, "material": "steel")"));
    EXPECT_EQ(wreck_in(lump).asset()->data().graph.materials[0].name, "steel");
    EXPECT_NEAR(wreck_in(lump).asset()->volume(), 1, 1e-5);
    EXPECT_EQ(wreck_in(lump).asset()->data().cut.jagged, 0);
    EXPECT_EQ(wreck_in(lump).piece_count(), 12U);
}

TEST(KitScene, RulesThatCannotWorkSaySo) {
    const std::string shapes =
        R"("shape": [{"box": [1, 1, 1]}, {"box": [1, 1, 1], "position": [1, 0, 0]}], "material_rules": )";
    EXPECT_TRUE(fails_with(scene_of(shapes + R"([{"node": "shape_1"}])"), "it needs"));
    EXPECT_TRUE(fails_with(scene_of(shapes + R"([{"role": "glass", "piece_size": 1}])"), "only what is breakable"));
    EXPECT_TRUE(fails_with(scene_of(shapes + R"([{"role": "glass"}], "precut": true)"), "pre-cut"));
    Player player = must(scene_of(
        shapes + R"([{"node": "shape_1", "role": "unbreakable"}, {"node": "shape_1", "role": "decoration"}])"));
    EXPECT_EQ(wreck_in(player).asset()->data().unbreakable.size(), 1U);
    EXPECT_EQ(player.take_warnings().size(), 1U);
}

}  // namespace
}  // namespace sunder

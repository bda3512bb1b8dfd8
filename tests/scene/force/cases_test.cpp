// Small scenes whose outcomes are beyond doubt, each over ten seeds.
#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"
#include "support/results.h"

#include <algorithm>
#include <string>

namespace sunder::test {
namespace {

struct Played {
    Player player;
    std::vector<Event> events;

    Played(const std::string& name, std::uint64_t seed)
        : player(must(Player::load("tests/scene/force/cases/" + name + ".json", {.seed = seed, .draws = false}))) {
        while (!player.finished() && ok(player.step())) {
            events.insert(events.end(), world().events().begin(), world().events().end());
        }
        EXPECT_TRUE(player.finished());
        EXPECT_EQ(count(EventType::warning), 0);
    }

    World& world() { return player.world(); }
    ObjectId id(std::string_view name) { return std::ranges::find(player.objects(), name, &PlayedObject::name)->id; }
    Vec3 place(std::string_view name) { return must(world().physics().pose(id(name).as<BodyId>())).position; }
    long count(EventType type) const { return std::ranges::count(events, type, &Event::type); }
    float integrity(std::string_view name) {
        return must(world().destructibles().integrity(id(name).as<DestructibleId>()));
    }

    bool broke(std::string_view name, std::string_view cause) {
        return std::ranges::any_of(events, [&](const Event& event) {
            return event.type == EventType::broke && event.object == id(name) && event.other == id(cause);
        });
    }
};

struct Force : testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, Force, testing::Range<std::uint64_t>(1, 11));

TEST_P(Force, FortyTonnesAtAWalkGoThroughTenCentimetresOfBrick) {
    Played scene("slow_truck", GetParam());
    EXPECT_LT(scene.place("truck").z, -1.5);  // With nothing in its way it would reach -2.5.
    EXPECT_TRUE(scene.broke("wall", "truck"));
}

TEST_P(Force, AWallOnAFoundationLeavesNoSillThatStopsATank) {
    EXPECT_LT(Played("foundation", GetParam()).place("tank").z, -6);
}

TEST_P(Force, ASkylightDoesNotBearTwentyTonnes) {
    Played scene("skylight", GetParam());
    EXPECT_LT(scene.place("w").y, 1);
    EXPECT_TRUE(scene.broke("pane", "w"));
}

TEST_P(Force, AKinematicBulldozerBreaksAWall) {
    Played scene("bulldozer", GetParam());
    EXPECT_TRUE(scene.broke("wall", "truck"));
    EXPECT_LT(scene.integrity("wall"), 70);  // It covers a third of the wall.
}

TEST_P(Force, AnAnimatedRunnerBreaksAWindow) {
    EXPECT_TRUE(Played("runner", GetParam()).broke("pane", "man"));
}

TEST_P(Force, ABunkerShieldsWhatIsBehindIt) {
    Played scene("bunker", GetParam());
    EXPECT_EQ(scene.count(EventType::broke), 0);
    EXPECT_LT(glm::distance(scene.place("crate"), Vec3(-1, 0.25F, -1.5F)), 0.01F);
}

TEST_P(Force, APistolOnlyChipsConcrete) {
    Played scene("pistol", GetParam());
    EXPECT_GT(scene.integrity("wall"), 100 * (1 - 1 / 5760.0F));  // A kilogram of the wall.
    EXPECT_EQ(scene.count(EventType::dust), 1);
}

TEST_P(Force, ALooseBeamBreaksUnderItsOwnWeight) {
    EXPECT_GT(Played("loose_beam", GetParam()).count(EventType::broke), 0);
}

TEST_P(Force, ARopeThatIsDrapedOverABeamBreaksIt) {
    EXPECT_LT(Played("draped_rope", GetParam()).integrity("beam"), 95);
}

TEST_P(Force, EightBulletsStartNoCollapse) {
    const float left = Played("integrity", GetParam()).integrity("house");
    EXPECT_GT(left, 98);
    EXPECT_LT(left, 100);
}

TEST(ForceKeys, ReachTheWorldAndAreChecked) {
    const auto parse = [](const std::string& wall, const std::string& event) {
        return Player::parse(R"({"version": 1, "duration": 1, "objects": [{"name": "wall", "type": "destructible",
            "shape": {"box": [2, 2, 0.1]}, "material": "concrete", "pieces": 40,
            "foundations": [{"min": [-2, -2, -1], "max": [2, -0.99, 1]}])" +
                                 wall + R"(}], "events": [{"at": 0, )" + event + "}]}",
                             "scene.json", {.draws = false});
    };
    const auto breaks = [&](const std::string& wall, const std::string& event) {
        Player player = must(parse(wall, event));
        EXPECT_TRUE(ok(player.step()));
        return std::ranges::count(player.world().events(), EventType::broke, &Event::type) > 0;
    };
    const std::string shot = R"("do": "shoot", "from": [0, 0, 5])";
    EXPECT_FALSE(breaks("", shot));
    EXPECT_TRUE(breaks("", shot + R"(, "damage": 100)"));
    EXPECT_TRUE(breaks(R"(, "shot_damage": 100)", shot));
    const std::string blast = R"("do": "explode", "center": [0, 0, 2], "charge": )";
    EXPECT_FALSE(breaks("", blast + "0.01"));
    EXPECT_TRUE(breaks("", blast + "10"));
    EXPECT_TRUE(fails_with(parse("", blast + R"(1, "radius": 3)"), "leave out"));
}

}  // namespace
}  // namespace sunder::test

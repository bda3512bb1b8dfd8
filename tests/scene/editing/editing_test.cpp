// What an editor does to a scene: settings, throwing and dragging.
#include "sunder/physics/joint_lines.h"
#include "sunder/scene/baker.h"
#include "sunder/scene/settings.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

Player yard(const std::string& more_objects = "") {
    return must(Player::parse(R"({"version": 1, "duration": 2,
        "events": [{"at": 1.5, "do": "explode", "center": [9, 9, 9]}], "objects": [
        {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -0.5, 0]},
        {"name": "crate", "type": "body", "shape": {"box": [1, 1, 1]}, "position": [0, 0.5, 0], "material": "wood"})" +
                                  more_objects + "]}",
                              "yard.json"));
}

Setting setting_of(const Player& player, std::string_view object, std::string_view path) {
    const std::vector<Setting> all = must(settings_of(player, object));
    const auto found = std::ranges::find(all, path, &Setting::path);
    EXPECT_NE(found, all.end()) << path;
    return found != all.end() ? *found : Setting{.numbers = {0}};
}

BodyId body_of(const Player& player, std::size_t object) {
    return player.objects()[object].id.as<BodyId>();
}

float crate_mass(const Player& player) {
    return must(player.world().physics().mass(body_of(player, 1))).mass;
}

void play(Player& player, int steps) {
    for (int i = 0; i < steps; ++i) ASSERT_TRUE(ok(player.step()));
}

TEST(Repeat, OneCountMakesARowAlongTheSpacing) {
    const Player player = yard(R"(, {"name": "rail", "type": "body", "shape": {"sphere": 1},
                                     "repeat": {"count": 2, "spacing": [0, 3, 4]}})");
    EXPECT_EQ(must(player.world().physics().pose(body_of(player, 3))).position, Vec3(0, 3, 4));
}

TEST(Settings, ComeWithTheirValuesDefaultsAndRanges) {
    const Player player = yard();
    const Setting size = setting_of(player, "crate", "objects[1].shape.box");
    EXPECT_TRUE(size.given);
    EXPECT_EQ(size.group, "shape");
    EXPECT_EQ(size.numbers, std::vector<double>(3, 1));

    const Setting material = setting_of(player, "crate", "objects[1].material");
    EXPECT_EQ(material.text, "wood");
    EXPECT_EQ(std::ranges::count(material.choices, "steel"), 1);

    const Setting rate = setting_of(player, "", "rate");
    EXPECT_FALSE(rate.given);
    EXPECT_EQ(rate.numbers[0], 60);
    EXPECT_EQ(rate.low, 1);
    EXPECT_EQ(setting_of(player, "", "events[0].radius").group, "explode at 1.5 s");
    EXPECT_TRUE(fails_with(settings_of(player, "create"), "no object"));
}

TEST(Settings, ABuiltInMaterialIsChangedAndChangedBack) {
    Player player = yard();
    const std::string before = must(player.keys_of(""));
    Setting density = setting_of(player, "crate", "materials.wood.density");
    EXPECT_NEAR(density.numbers[0], crate_mass(player), 0.1);
    density.numbers = {123};
    density.given = true;
    ASSERT_TRUE(ok(apply(player, density)));
    EXPECT_NEAR(crate_mass(player), 123, 0.1);
    density.given = false;
    ASSERT_TRUE(ok(apply(player, density)));
    EXPECT_EQ(must(player.keys_of("")), before);
}

TEST(Settings, ABadOneChangesNothing) {
    Player player = yard();
    play(player, 3);
    for (const char* path :
         {"objects[1].mass", "objects[7].mass", "objects[", "duration.x", "[0]", "", "..", "objects[1"}) {
        EXPECT_FALSE(apply(player, {.path = path, .given = true, .numbers = {-1}})) << path;
    }
    EXPECT_EQ(player.world().step_count(), 3U);
}

TEST(Settings, TheExamplesOfferWhatPeopleTune) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> wanted{
        {"glass", {"kind", "rays", "rings", "angle_jitter", "radius_jitter"}},
        {"slicing", {"pieces", "pattern", "tension", "compression", "shear"}},
        {"cables", {"length", "segments"}},
        {"ragdoll", {"weight", "blend_time"}}};
    for (const auto& [example, names] : wanted) {
        Player player = must(Player::load("examples/scenes/" + example + ".json"));
        std::vector<Setting> all;
        for (const PlayedObject& object : player.objects()) {
            for (const Setting& setting : must(settings_of(player, object.name))) all.push_back(setting);
        }
        for (const std::string& name : names) {
            const auto found = std::ranges::find(all, name, &Setting::name);
            ASSERT_NE(found, all.end()) << example << " has no " << name;
            found->given = true;
            EXPECT_TRUE(ok(apply(player, *found))) << "its present value is refused";
        }
    }
}

TEST(Dragger, AThrownBallFliesIsBakedAndIsForgotten) {
    Player player = yard();
    Baker baker;
    ASSERT_TRUE(ok(baker.record(player)));
    ASSERT_TRUE(ok(player.add_event(R"({"do": "throw", "from": [0, 9, 0], "velocity": [4, 0, 0]})")));
    play(player, 30);
    ASSERT_TRUE(ok(baker.record(player)));
    EXPECT_NEAR(must(player.world().physics().pose(body_of(player, 2))).position.x, 2, 0.05);
    const std::vector<std::byte> bake = must(baker.finish());
    EXPECT_FALSE(std::ranges::search(bake, std::as_bytes(std::span(std::string_view("ball_0")))).empty());

    ASSERT_TRUE(ok(apply(player, {.path = "seed", .given = true, .numbers = {5}})));
    play(player, 1);
    EXPECT_EQ(player.objects().size(), 3U);
    ASSERT_TRUE(ok(player.forget_added_events()));
    play(player, 1);
    EXPECT_EQ(player.objects().size(), 2U);
    EXPECT_EQ(player.world().def().seed, 5U);
    EXPECT_NE(must(player.keys_of("")).find("explode"), std::string::npos);
}

TEST(Dragger, ABodyHangsFromTheGripUntilItIsLetGo) {
    Player player = yard();
    const Vec3 corner(0.5F);
    const auto grip = [&] { return must(player.world().physics().pose(body_of(player, 1))).apply(corner); };
    ASSERT_TRUE(ok(player.add_event(R"({"do": "hold", "point": [0.5, 1, 0.5]})")));
    ASSERT_TRUE(ok(player.add_event(R"({"do": "pull", "to": [2, 4, 0]})")));
    play(player, 240);
    EXPECT_LT(glm::distance(grip(), Vec3(2, 4, 0)), 0.02F);
    ASSERT_TRUE(ok(player.add_event(R"({"do": "let_go"})")));
    play(player, 120);
    EXPECT_LT(grip().y, 1.8F);
}

TEST(JointLines, AHingesArcSpansItsLimits) {
    Player player = yard();
    Physics& physics = player.world().physics();
    ASSERT_TRUE(ok(physics.add(
        JointDef{.b = body_of(player, 1), .kind = HingeJoint{.min_angle = 0, .max_angle = radians(90.0F)}})));
    std::vector<Line> lines;
    joint_lines(physics, lines, 1);
    lines.pop_back();
    Aabb arc;
    for (const Line& line : lines) arc.include(line.to);
    EXPECT_LT(glm::length(arc.min) + glm::distance(arc.max, Vec3(0, 1, 1)), 1e-5F);
}

}  // namespace
}  // namespace sunder::test

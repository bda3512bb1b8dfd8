// Cables in scene files and bakes.
#include "sunder/scene/baker.h"
#include "sunder/world/cables.h"
#include "support/cable_checks.h"
#include "support/glb_file.h"

namespace sunder::test {
namespace {

Result<Player> parse(const std::string& objects, const std::string& events = "") {
    return Player::parse(
        R"({"version": 1, "duration": 3, "objects": [)" + objects + R"(], "events": [)" + events + "]}", "scene.json");
}

std::string wire(const std::string& keys) {
    return R"({"name": "wire", "type": "cable", )" + keys + "}";
}

std::ptrdiff_t play(Player& player, EventType counted) {
    std::ptrdiff_t count = 0;
    while (!player.finished() && player.step())
        count += std::ranges::count(player.world().events(), counted, &Event::type);
    EXPECT_TRUE(player.finished());
    return count;
}

TEST(CableScene, AMistakeNamesItsKey) {
    EXPECT_TRUE(fails_with(parse(wire(R"("length": 0)")), "length"));
    EXPECT_TRUE(fails_with(parse(wire(R"("segments": 1)")), "segments"));
    EXPECT_TRUE(fails_with(parse(wire(R"("sides": 2)")), "sides"));
    EXPECT_TRUE(fails_with(parse(wire(R"("lenght": 2)")), "\"length\""));
    EXPECT_TRUE(fails_with(parse(wire(R"("end": {"object": "bal"})")), "bal"));
    EXPECT_TRUE(fails_with(parse(wire(R"("pins": [{"index": 17}])")), "index"));
    EXPECT_TRUE(fails_with(parse(wire(R"("length": 1)"), R"({"at": 1, "do": "reel", "object": "wire"})"), "length"));
}

TEST(CableScene, ABakeHasASkinnedTubeForEachStrand) {
    Player player =
        must(parse(wire(R"("start": {"point": [-2, 5, 0]}, "end": {"point": [2, 5, 0]}, "length": 5, "segments": 40)"),
                   R"({"at": 1, "do": "cut", "object": "wire", "fraction": 0.25})"));
    Baker baker;
    ASSERT_TRUE(ok(baker.record(player)));
    while (!player.finished() && player.step()) ASSERT_TRUE(ok(baker.record(player)));
    const GlbFile file(as_string(must(baker.finish())));

    const auto joints_of = [&](std::string_view mesh) {
        return at(file.item("skins", at(file.node(mesh), "skin")), "joints").size();
    };
    EXPECT_EQ(joints_of("wire"), 41);
    EXPECT_EQ(joints_of("wire_tube1"), 11);
    EXPECT_EQ(joints_of("wire_cut1"), 31);
    EXPECT_NEAR(at(file.node("wire_point_20"), "translation").at(1).get<double>(), 5 - catenary_sag(4, 5), 0.002);
    EXPECT_EQ(file.track<Vec3>("wire_point_20", "scale").values.back(), Vec3(0));
    EXPECT_EQ(file.track<Vec3>("wire_cut1_point_0", "scale").values.front(), Vec3(0));
    EXPECT_EQ(file.track<Vec3>("wire_point_10", "translation").values.back(),
              player.world().cables().points(player.objects()[0].id.as<CableId>()).back());
}

TEST(CableScene, EventsAttachAndRelease) {
    Player player = must(parse(wire(R"("length": 2, "segments": 8, "damping": 5)"),
                               R"({"at": 0.1, "do": "attach", "object": "wire", "to": {"point": [1, 0, 0]}},
                                  {"at": 0.2, "do": "release", "object": "wire", "index": 0})"));
    play(player, EventType::broke);
    const std::span<const Vec3> points = player.world().cables().points(player.objects()[0].id.as<CableId>());
    EXPECT_EQ(points.back(), Vec3(1, 0, 0));
    EXPECT_LT(glm::distance(points.front(), Vec3(1, -2, 0)), 0.05);
}

const std::string lamp_on_a_wall = R"(
    {"name": "wall", "type": "destructible", "shape": {"box": [2, 4, 0.4]}, "pattern": "grid", "pieces": [2, 4, 1],
     "anchors": [{"min": [-2, -3, -1], "max": [2, -1.9, 1]}]},
    {"name": "lamp", "type": "body", "shape": {"sphere": 0.1}, "position": [0.5, 0.5, 0.4], "mass": 5},
    {"name": "wire", "type": "cable", "start": {"object": "wall", "point": [0.5, 1.5, 0.4]}, "end": {"object": "lamp"}})";

TEST(CableScene, ACableFollowsThePieceThatItIsTiedTo) {
    Player player = must(
        parse(lamp_on_a_wall, R"({"at": 2, "do": "explode", "center": [0.5, 1.5, -0.3], "radius": 0.9, "speed": 5})"));
    EXPECT_EQ(play(player, EventType::detached), 0);
    const std::span<const Vec3> points = player.world().cables().points(player.objects()[2].id.as<CableId>());
    EXPECT_GT(points.front().z, 1.5);
    EXPECT_NEAR(length_of(points), 1, 0.03);
}

TEST(CableScene, ACableLetsGoOfAPieceThatIsRemoved) {
    Player player =
        must(parse(lamp_on_a_wall, R"({"at": 2, "do": "remove", "min": [0.4, 1.4, -1], "max": [0.6, 1.6, 0]})"));
    EXPECT_EQ(play(player, EventType::detached), 1);
    EXPECT_LT(must(player.world().physics().pose(player.objects()[1].id.as<BodyId>())).position.y, -3);
}

TEST(CableScene, ARagdollHangsByABone) {
    Player player = must(parse(
        R"({"name": "figure", "type": "character", "sample": "figure"},)" +
            wire(R"("start": {"point": [0, 4, 0]}, "end": {"object": "figure", "joint": "chest"}, "length": 3.5)"),
        R"({"at": 0.5, "do": "ragdoll", "object": "figure"})"));
    EXPECT_EQ(play(player, EventType::detached), 0);
    const auto cable = player.objects()[1].id.as<CableId>();
    EXPECT_NEAR(glm::distance(player.world().cables().points(cable).back(), Vec3(0, 4, 0)), 3.5, 0.02);
    EXPECT_GT(must(player.world().cables().tension(cable)), 300);
}

TEST(CableScene, ALightHookHoldsAHeavyLoad) {
    Player player = must(parse(R"(
        {"name": "hook", "type": "body", "shape": {"sphere": 0.1}, "position": [0, 4, 0], "mass": 1},
        {"name": "load", "type": "body", "shape": {"sphere": 0.2}, "position": [0, 2, 0], "mass": 500},
        {"name": "fall", "type": "cable", "start": {"point": [0, 6, 0]}, "end": {"object": "hook"}, "length": 2},
        {"name": "sling", "type": "cable", "start": {"object": "hook"}, "end": {"object": "load"}, "length": 2})"));
    while (!player.finished() && player.step())
        ASSERT_GT(player.world().cables().points(player.objects()[3].id.as<CableId>()).back().y, 1.96);
}

TEST(CableScene, APointIsScaledWithItsObject) {
    Player player = must(parse(
        R"({"name": "post", "type": "body", "motion": "static", "shape": {"box": [1, 1, 1]}, "scale": [2, 4, -1]},)" +
        wire(R"("start": {"object": "post", "point": [0.5, -0.5, 0.5]}, "length": 1)")));
    EXPECT_EQ(player.world().cables().points(player.objects()[1].id.as<CableId>()).front(), Vec3(1, -2, -0.5F));
}

TEST(CableScene, ACableOnACharacterHoldsItsRagdoll) {
    Player player = must(parse(R"({"name": "man", "type": "character", "sample": "figure"},)" +
                                   wire(R"("start": {"point": [0, 4, 0]}, "length": 3.7,
                                           "end": {"object": "man", "point": [0, 1.3, 0]})"),
                               R"({"at": 0.1, "do": "ragdoll", "object": "man"})"));
    play(player, EventType::broke);
    EXPECT_NEAR(player.world().cables().points(player.objects()[1].id.as<CableId>()).back().y, 0.3, 0.1);
}

}  // namespace
}  // namespace sunder::test

#include "core/errors.h"
#include "sunder/io/files.h"
#include "sunder/scene/player.h"
#include "support/real_models.h"
#include "support/rig_checks.h"

namespace sunder::test {
namespace {

constexpr const char* floor_json =
    R"({"name": "floor", "type": "body", "motion": "static", "shape": {"box": [900, 10, 900]}, "position": [0, -5, 0]})";

template <class TypedId>
TypedId id_of(const Player& player, std::string_view name) {
    return std::ranges::find(player.objects(), name, &PlayedObject::name)->id.as<TypedId>();
}

std::string replaced(std::string json, std::string_view from, std::string_view to) {
    return json.replace(json.find(from), from.size(), to);
}

void expect_sound_hoist(const std::string& json, const std::string& path, const GrabDef& grip, std::uint32_t clip) {
    for (const std::string weighted : {"false", "true"}) {
        const std::string edited = replaced(json, R"("do": "grab",)", R"("do": "grab", "weighted": )" + weighted + ",");
        Player player = must(Player::parse(edited, path, {.draws = false}));
        const auto victim = id_of<CharacterId>(player, "player");
        HoldWatch watch(player.world(), id_of<ChainId>(player, "tongue"), victim, grip, clip);
        float highest = 0;
        while (!player.finished()) {
            ASSERT_TRUE(ok(player.step()));
            watch.look();
            raise_to(highest, must(player.world().characters().state(victim)).root.position.y);
        }
        watch.expect_sound();
        EXPECT_GT(highest, 1);
        EXPECT_NEAR(must(player.world().characters().state(victim)).root.position.y, 0, 0.02);
    }
}

TEST(TongueScene, HoistsCesiumMan) {
    SKIP_WITHOUT_REAL_MODELS();
    const std::string path = real_scene("tongue.json");
    expect_sound_hoist(must(read_text_file(path)), path, {"Skeleton_torso_joint_2", {"leg_joint_L_1", "leg_joint_R_1"}},
                       0);
}

TEST(TongueScene, HoistsTheKnight) {
    SKIP_WITHOUT_REAL_MODELS();
    const std::string path = real_scene("tongue.json");
    std::string json = replaced(must(read_text_file(path)), "cesiumman", "knight");
    json = replaced(replaced(json, "leg_joint_L_1", "upperleg.l"), "leg_joint_R_1", "upperleg.r");
    for (const std::string joint : {"chest", "spine"}) {
        expect_sound_hoist(replaced(json, "Skeleton_torso_joint_2", joint), path, {joint, {"upperleg.l", "upperleg.r"}},
                           0);
    }
}

TEST(TongueScene, HoistsCesiumManFromAMovingTiltedHead) {
    SKIP_WITHOUT_REAL_MODELS();
    const std::string path = real_scene("tongue.json");
    std::string json = replaced(must(read_text_file(path)), R"("position": [0, 6, 0], "length": 5.3, "bones": 24,)",
                                R"("object": "monster", "first": "tongue_0", "last": "tongue_20", "mouth": "mouth",)");
    json =
        replaced(json, R"("objects": [)", R"("objects": [{"name": "monster", "type": "character", "sample": "monster",
        "animation": "sway", "scale": 1.5, "position": [0, 6.6, 0], "rotation": [20, 0, -25], "velocity": [0.3, 0, 0.2]},)");
    expect_sound_hoist(json, path, {"Skeleton_torso_joint_2", {"leg_joint_L_1", "leg_joint_R_1"}}, 0);
}

struct Model {
    const char* file;
    float scale;
    float height;
    float seconds = 8;
};

TEST(RagdollScene, RealModelsComeToRest) {
    SKIP_WITHOUT_REAL_MODELS();
    for (const Model& model :
         {Model{"cesiumman", 1, 1.5F}, {"knight", 1, 2.3F}, {"fox", 0.01F, 0.79F}, {"fox", 1, 79, 40}}) {
        for (const float lift : {0.0F, 0.7F}) {
            SCOPED_TRACE(text(model.file, " at scale ", model.scale, " lifted by ", lift));
            const std::string json =
                text(R"({"version": 1, "duration": )", model.seconds, R"(, "objects": [)", floor_json,
                     R"(, {"name": "doll", "type": "character", "animation": 0, "model": ")", model.file,
                     R"(.glb", "scale": )", model.scale, R"(, "position": [0, )", lift * model.height,
                     R"(, 0], "rotation": [0, 0, )", 50 * lift,
                     R"(]}], "events": [{"at": 0.3, "do": "ragdoll", "object": "doll"}]})");
            Player player = must(Player::parse(json, real_model("scene.json"), {.draws = false}));
            while (!player.finished()) ASSERT_TRUE(ok(player.step()));
            expect_at_rest(player.world(), id_of<CharacterId>(player, "doll"), model.height);
        }
    }
}

TEST(RigScenes, TheExamplesGiveOneHashForAnyThreadCount) {
    for (const std::string name : {"ragdoll", "tongue"}) {
        std::vector<std::uint64_t> hashes;
        for (const std::uint32_t threads : {1, 2, 5}) {
            ThreadPool pool(threads);
            Player player = must(Player::load("examples/scenes/" + name + ".json", {.executor = &pool}));
            while (!player.finished()) ASSERT_TRUE(ok(player.step()));
            EXPECT_TRUE(player.take_warnings().empty());
            hashes.push_back(player.world().hash());
        }
        EXPECT_EQ(std::ranges::count(hashes, hashes[0]), 3) << name;
    }
}

TEST(RigScenes, MistakesAreNamed) {
    const auto loaded = [](std::string_view objects) {
        return Player::parse(text(R"({"version": 1, "duration": 1, "objects": [)", objects, "]}"), "scene.json");
    };
    const std::string figure = R"({"name": "a", "type": "character", "sample": "figure", "animation": "walk"})";
    EXPECT_TRUE(ok(loaded(figure)));
    EXPECT_TRUE(fails_with(loaded(replaced(figure, "walk", "wlak")), "\"walk\""));
    EXPECT_TRUE(fails_with(loaded(replaced(figure, "\"walk\"", "7")), "no animation 7"));
    EXPECT_TRUE(fails_with(loaded(R"({"name": "a", "type": "character"})"), "model"));
    EXPECT_TRUE(
        fails_with(loaded(figure + R"(, {"name": "b", "type": "chain", "object": "a", "joint": "hed"})"), "\"head\""));
    EXPECT_TRUE(fails_with(loaded(R"({"name": "b", "type": "chain", "bones": 0})"), "bones"));
}

}  // namespace
}  // namespace sunder::test

// The core of scenes, tried on plain bodies.
#include "scene/timeline.h"
#include "sunder/scene/baker.h"
#include "sunder/scene/report.h"
#include "support/glb_file.h"
#include "support/model_text.h"
#include "support/scratch_folder.h"

namespace sunder::test {
namespace {

const std::string drop = R"({"version": 1, "duration": 3, "objects": [
    {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -0.5, 0]},
    {"name": "crate", "type": "body", "shape": {"box": [1, 1, 1]}, "position": [0, 2, 0], "material": "wood"}]})";

Result<Player> parse(const std::string& scene, const PlayerDef& def = {}) {
    return Player::parse(scene, "scene.json", def);
}

std::string with_keys(const std::string& keys) {
    return replaced(drop, R"("version": 1)", keys);
}

std::string with_crate_keys(const std::string& keys) {
    return replaced(drop, R"("material": "wood")", keys);
}

Report play(Player& player, std::uint64_t last_step = no_index) {
    Report report;
    while (!player.finished() && player.world().step_count() < last_step && report.step(player)) {
    }
    EXPECT_EQ(player.world().step_count(), std::min<std::uint64_t>(last_step, player.total_steps()));
    return report;
}

GlbFile bake(const std::string& scene, const BakeDef& def = {}) {
    Player player = must(parse(scene));
    Baker baker(def);
    EXPECT_TRUE(ok(baker.record(player)));
    while (!player.finished() && player.step()) EXPECT_TRUE(ok(baker.record(player)));
    return GlbFile(as_string(must(baker.finish())));
}

BodyId body_of(const Player& player, std::size_t object) {
    return player.objects()[object].id.as<BodyId>();
}

TEST(Scene, AMistakeIsNamedWithItsPlaceAndCure) {
    const auto event = [](const std::string& keys) { return with_keys(R"("events": [{"at": 1, )" + keys + "}]"); };
    const std::vector<std::pair<std::string, std::string>> cases = {
        {with_keys(R"("gravty": [0, 0, 0])"), R"(scene.json: unknown key "gravty"; did you mean "gravity"?)"},
        {with_keys(R"("version": 2)"), "newer Sunder"},
        {replaced(drop, R"("duration": 3)", R"("duration": 1e12)"), "duration: 1e+12 s at 60 Hz is over the limit"},
        {replaced(drop, R"("duration": 3)", R"("duration": -1)"), "duration: expected"},
        {with_keys(R"("materials": {"foam": {"densty": 1}})"), R"(materials.foam: unknown key "densty")"},
        {with_crate_keys(R"("material": "wod")"), R"(objects[1].material: unknown name "wod"; did you mean "wood"?)"},
        {with_crate_keys(R"("responses": {"debri": "block"})"), R"(did you mean "debris"?)"},
        {with_crate_keys(R"("color": "#12345g")"), "expected a colour"},
        {with_crate_keys(R"("model": "a.obj")"), "both a shape and a model"},
        {with_crate_keys(R"("repeat": {"count": [1000, 1000, 1000], "spacing": [1, 1, 1]})"), "over the limit"},
        {replaced(drop, "shape", "shap"), R"(did you mean "shape"?)"},
        {replaced(drop, "box", "bx"), R"(did you mean "box"?)"},
        {replaced(drop, "[1, 1, 1]", "[1, 0, 1]"), "objects[1].shape.box: expected three sizes above zero"},
        {replaced(drop, R"("body")", R"("bod")"), R"(did you mean "body"?)"},
        {replaced(drop, R"("type")", R"("typ")"), "objects[0].type is missing"},
        {replaced(drop, "crate", "floor"), R"(two objects are named "floor")"},
        {replaced(drop, R"("shape": {"box": [1, 1, 1]})", R"("model": "none.obj")"), "crate: none.obj: there is no"},
        {event(R"("do": "explod")"), R"(events[0].do: unknown name "explod"; did you mean "explode"?)"},
        {event(R"("do": "remove", "object": "crat")"), R"(did you mean "crate"?)"},
        {event(R"("do": "explode", "object": "crate")"), R"("crate" is a body)"},
        {event(R"("do": "shoot", "from": [0, 0, 0], "direction": [0, 0, 0])"), "direction that is not zero"},
        {"[]", "expected an object"},
    };
    for (const auto& [scene, words] : cases) EXPECT_TRUE(fails_with(parse(scene), words)) << scene;
}

TEST(Scene, CopiesAreNumberedAlongXFirstAndShareTheirMesh) {
    Player player = must(parse(with_crate_keys(R"("repeat": {"count": [3, 1, 2], "spacing": [2, 0, 5]})")));
    ASSERT_EQ(player.objects().size(), 7U);
    EXPECT_EQ(player.name_of(player.objects()[5].id), "crate_4");
    EXPECT_EQ(player.world().physics().pose(body_of(player, 5))->position, Vec3(2, 2, 5));
    std::vector<Drawable> drawables;
    player.draw(drawables);
    ASSERT_EQ(drawables.size(), 7U);
    EXPECT_EQ(drawables[1].mesh, drawables[6].mesh);
}

TEST(Scene, EachShapeWeighsWhatItsVolumeSays) {
    const std::vector<std::pair<std::string, double>> shapes = {
        {R"({"box": [1, 2, 3]})", 6},
        {R"({"sphere": 1})", 4 * pi / 3},
        {R"({"capsule": {"radius": 1, "length": 2}})", 10 * pi / 3},
        {R"({"cylinder": {"radius": 1, "height": 2}})", 2 * pi},
        {R"({"lathe": {"outline": [[0, 0], [1, 0], [0, 3]], "segments": 30}})", pi},
        {R"({"extrude": {"outline": [[0, 0], [2, 0], [0, 3]], "thickness": 2}})", 6},
        {R"({"hull": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]})", 1},
        {R"([{"box": [1, 1, 1]}, {"box": [1, 1, 2], "position": [3, 0, 0], "rotation": [0, 90, 0]}])", 3},
    };
    const std::string scene =
        replaced(with_keys(R"("materials": {"wood": {"density": 10}})"), "[0, 2, 0]", "[0, 9, 0]");
    for (const auto& [shape, volume] : shapes) {
        const Player player = must(parse(replaced(scene, R"({"box": [1, 1, 1]})", shape)));
        EXPECT_NEAR(player.world().physics().mass(body_of(player, 1))->mass, 10 * volume, 0.2 * volume) << shape;
    }
}

TEST(Scene, AReportHasAnEntryAStepAndNamesWhatHit) {
    Player player = must(parse(replaced(drop, "crate", R"(a \"crate\"\n)")));
    const Json report = must(parse_json(play(player).json()));
    EXPECT_EQ(at(report, "steps").get<double>(), 180);
    for (const char* key : {"step_ms", "physics_ms", "bodies", "awake"}) EXPECT_EQ(at(report, key).size(), 180U);
    EXPECT_EQ(at(report, "awake").front().get<double>(), 1);
    EXPECT_EQ(at(report, "awake").back().get<double>(), 0);

    const Json& hit = at(report, "events").at(0);
    EXPECT_EQ(at(hit, "type").get<std::string>(), "hit");
    EXPECT_NEAR(at(hit, "time").get<double>(), std::sqrt(2 * 1.5 / 9.81), 0.04);
    EXPECT_EQ((std::set{at(hit, "object").get<std::string>(), at(hit, "other").get<std::string>()}),
              (std::set<std::string>{"floor", "a \"crate\"\n"}));
}

TEST(Scene, TheHashFollowsTheRunAndNotTheThreads) {
    ThreadPool pool(3);
    Player alone = must(parse(drop));
    Player threaded = must(parse(drop, {.executor = &pool, .server = true}));
    Player other = must(parse(replaced(drop, "[0, 2, 0]", "[0, 2.001, 0]")));
    const std::uint64_t hash = play(alone).hash();
    EXPECT_EQ(play(threaded).hash(), hash);
    EXPECT_NE(play(other).hash(), hash);
    ASSERT_TRUE(ok(alone.restart()));
    EXPECT_EQ(play(alone).hash(), hash);
}

TEST(Scene, WhatWasEditedAndAddedReplaysFromAnotherFolder) {
    const ScratchFolder folder;
    folder.write("a/my box.obj", box_obj);
    folder.write("b/keep", "");
    const std::string scene = replaced(drop, R"("shape": {"box": [1, 1, 1]})", R"("model": "my box.obj")");
    Player player = must(Player::load(folder.write("a/scene.json", scene), {.seed = 7}));
    EXPECT_TRUE(fails_with(player.set_keys("crate", R"({"mas": 5})"), "did you mean \"mass\""));
    ASSERT_TRUE(ok(player.set_keys("crate", R"({"mass": 5, "material": null})")));
    EXPECT_EQ(player.world().physics().mass(body_of(player, 1))->mass, 5);
    EXPECT_EQ(must(player.keys_of("crate")).find("material"), std::string::npos);

    play(player, 37);
    EXPECT_TRUE(fails_with(player.add_event(R"({"do": "shoot"})"), "from is missing"));
    ASSERT_TRUE(ok(player.add_event(R"({"do": "shoot", "from": [0.3, 1, 9], "mass": 0.1})")));
    play(player);
    ASSERT_TRUE(ok(player.add_event(R"({"do": "explode", "center": [0, 0, 0], "radius": 9})")));
    ASSERT_FALSE(player.finished());
    play(player);
    ASSERT_TRUE(ok(player.save(folder.path("b/saved.json"))));

    Player again = must(Player::load(folder.path("b/saved.json")));
    play(again);
    EXPECT_EQ(again.world().def().seed, 7U);
    EXPECT_EQ(again.world().hash(), player.world().hash());
    ASSERT_TRUE(ok(again.set_keys("", R"({"events": null})")));
    play(again);
    EXPECT_NE(again.world().hash(), player.world().hash());
}

TEST(Scene, AnEditKeepsTheWorkDoneForOtherObjects) {
    Player player = must(parse(drop));
    std::vector<Drawable> drawables;
    player.draw(drawables);
    ASSERT_TRUE(ok(player.set_keys("crate", R"({"scale": 2})")));
    player.draw(drawables);
    EXPECT_EQ(drawables.at(0).mesh, drawables.at(2).mesh);
    EXPECT_NE(drawables.at(1).mesh, drawables.at(3).mesh);
}

TEST(Bake, KeysOnlyWhatMovesAndHidesWhatIsGone) {
    const GlbFile file = bake(with_keys(R"("events": [{"at": 2.5, "do": "remove", "object": "crate"}])"));
    const GlbTrack<Vec3> fall = file.track<Vec3>("crate", "translation");
    ASSERT_GT(fall.times.size(), 30U);
    EXPECT_FLOAT_EQ(fall.times[30], 0.5F);
    EXPECT_NEAR(fall.values[30].y, 2 - 9.81 * 0.125, 0.05);
    EXPECT_LT(fall.times.back(), 2);

    const GlbTrack<Vec3> scale = file.track<Vec3>("crate", "scale");
    EXPECT_EQ(scale.interpolation, "STEP");
    EXPECT_EQ(scale.values, (std::vector{Vec3(1), Vec3(0)}));
    EXPECT_FLOAT_EQ(scale.times.at(1), 151.0F / 60);
    EXPECT_EQ(file.track<Vec3>("floor", "translation").times, (std::vector{0.0F, 3.0F}));
}

TEST(Bake, CanLeaveOutIdleTime) {
    const std::string scene = with_keys(R"("events": [{"at": 20, "do": "remove", "object": "crate"}])");
    const GlbFile file = bake(replaced(scene, R"("duration": 3)", R"("duration": 30)"), {.skip_idle = true});
    const GlbTrack<Vec3> fall = file.track<Vec3>("crate", "translation");
    EXPECT_NEAR(fall.values.at(30).y, 2 - 9.81 * 0.125, 0.05);
    const float removal = file.track<Vec3>("crate", "scale").times.at(1);
    EXPECT_GT(removal, fall.times.back() + 0.5F);
    EXPECT_LT(removal, 2.5F);
    EXPECT_NEAR(file.track<Vec3>("floor", "translation").times.back(), removal + 0.5F, 1e-4);
}

TEST(Bake, CanBeOneSkinnedMeshThatMovesAsTheNodesDo) {
    const GlbFile file = bake(drop, {.skinned = true});
    ASSERT_EQ(at(file.json, "meshes").size(), 1U);
    EXPECT_EQ(file.track<Vec3>("crate", "translation").values, bake(drop).track<Vec3>("crate", "translation").values);
    const Json& skin = file.item("skins", 0);
    EXPECT_EQ(at(file.item("nodes", at(skin, "joints")[1]), "name"), Json("crate"));
    const Json& attributes = at(at(file.item("meshes", 0), "primitives")[0], "attributes");
    const auto joints = file.values<std::array<std::uint16_t, 4>>(at(attributes, "JOINTS_0"));
    const auto positions = file.values<Vec3>(at(attributes, "POSITION"));
    const Mat4 inverse_bind = file.values<Mat4>(at(skin, "inverseBindMatrices")).at(1);
    Aabb crate;
    for (std::size_t v = 0; v < positions.size(); ++v) {
        if (joints[v][0] == 1) crate.include(Vec3(inverse_bind * Vec4(positions[v], 1)));
    }
    EXPECT_EQ(crate, (Aabb{Vec3(-0.5F), Vec3(0.5F)}));
}

TEST(Bake, ANodeIsHeldUntilItMovesAndHiddenUntilItAppears) {
    Timeline early;
    Timeline late;
    for (std::uint32_t frame = 0; frame < 10; ++frame) {
        const Transform place{.position = Vec3(frame < 8 ? 0 : 1)};
        early.show(frame, place);
        if (frame >= 3) late.show(frame, place);
    }
    EXPECT_EQ(late.positions.frames, (std::vector<std::uint32_t>{3, 7, 8}));
    EXPECT_EQ(late.scales.values, (std::vector{Vec3(0), Vec3(1)}));
    EXPECT_TRUE(early.outlives(late));
    EXPECT_FALSE(late.outlives(early));
}

}  // namespace
}  // namespace sunder::test

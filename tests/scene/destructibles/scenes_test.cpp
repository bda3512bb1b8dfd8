#include "sunder/scene/player.h"
#include "sunder/world/destructibles.h"
#include "support/real_models.h"
#include "support/results.h"

#include <algorithm>
#include <string>

namespace sunder {
namespace {

using namespace test;

/// A scene, and measures of its destructibles by name.
struct Show {
    Player player;

    explicit Show(const std::string& path) : player(must(Player::load(path, {.draws = false}))) {}
    Show(const std::string& objects, const std::string& events)
        : player(must(Player::parse(
              R"({"version": 1, "duration": 1, "objects": [)" + objects + R"(], "events": [)" + events + "]}",
              "scene.json", {.draws = false}))) {}

    World& world() { return player.world(); }
    const Destructibles& all() { return world().destructibles(); }
    DestructibleId id(std::string_view name) {
        return std::ranges::find(player.objects(), name, &PlayedObject::name)->id.as<DestructibleId>();
    }
    bool is_whole(std::string_view name) { return static_cast<bool>(all().whole_body(id(name))); }
    std::vector<LumpInfo> lumps(std::string_view name) { return must(all().lumps(id(name))); }
    float integrity(std::string_view name) { return must(all().integrity(id(name))); }
    std::uint32_t awake() { return world().physics().awake_count(); }

    void play(double until = infinity) {
        while (!player.finished() && world().time() < until) ASSERT_TRUE(ok(player.step()));
    }

    /// Round every vertex that is left.
    Aabb bounds(std::string_view name) {
        Aabb box;
        for (const LumpInfo& lump : lumps(name)) {
            const Pose pose = must(world().physics().pose(lump.body));
            for (const std::uint32_t number : lump.pieces) {
                const Piece& piece = all().wreck(id(name))->piece(number);
                for (const Vec3& point : piece.mesh.positions) box.include(pose.apply(point + Vec3(piece.center)));
            }
        }
        return box;
    }

    float height_of_mass(std::string_view name) {
        float mass = 0;
        float moment = 0;
        for (const LumpInfo& lump : lumps(name)) {
            const LumpMass own = all().wreck(id(name))->mass_of(lump.pieces);
            mass += own.mass;
            moment += own.mass * must(world().physics().pose(lump.body)).apply(own.center).y;
        }
        return moment / mass;
    }

    /// What is left, as a share of the asset.
    double volume_kept(std::string_view name) {
        const Wreck& wreck = *all().wreck(id(name));
        double left = 0;
        double whole = 0;
        for (const LumpInfo& lump : lumps(name)) left += wreck.mass_of(lump.pieces).volume;
        for (const Piece& piece : wreck.asset()->data().pieces) whole += piece.volume;
        return left / whole;
    }
};

std::string example(const std::string& name) {
    return "examples/scenes/" + name + ".json";
}

TEST(RealScenes, ADroppedCowBreaksAndComesToRest) {
    SKIP_WITHOUT_REAL_MODELS();
    Show show(real_scene("drop.json"));
    const float clearance = show.bounds("cow").min.y;
    for (int seed = 1; seed <= 24; ++seed) {
        ASSERT_TRUE(ok(show.player.set_keys("", R"({"seed": )" + std::to_string(seed) + "}")));
        // It lands within a second, and no wedged chip may launch it again.
        for (int tenths = 10; tenths < 30; ++tenths) {
            show.play(0.1 * tenths);
            ASSERT_LT(show.height_of_mass("cow"), 1) << seed;
        }
        show.play();
        EXPECT_GE(show.lumps("cow").size(), 20U) << seed;
        EXPECT_GT(show.volume_kept("cow"), 0.99) << seed;
        EXPECT_EQ(show.awake(), 0U) << seed;
        EXPECT_GT(show.bounds("cow").min.y, -0.01) << seed;
    }
    ASSERT_TRUE(ok(show.player.set_keys("cow", R"({"position": [0, )" + std::to_string(3.02 - clearance) + ", 0]}")));
    show.play();
    EXPECT_TRUE(show.is_whole("cow"));
}

TEST(RealScenes, TheTopOfACutTowerFallsAndItsFootStays) {
    SKIP_WITHOUT_REAL_MODELS();
    Show show(real_scene("tower.json"));
    while (show.world().time() < 0.99) {
        ASSERT_TRUE(ok(show.player.step()));
        ASSERT_EQ(show.awake(), 0U);
    }
    show.play(1.1);
    const float foot = show.integrity("tower");
    show.play();
    EXPECT_LT(show.bounds("tower").max.y, 5.5);
    EXPECT_GT(foot, 20);
    EXPECT_GT(show.integrity("tower"), 0.9 * foot);
}

TEST(RealScenes, TheShortCantileverHoldsAndTheLongOneBreaksAtItsRoot) {
    SKIP_WITHOUT_REAL_MODELS();
    Show show(real_scene("cantilever.json"));
    show.play(0.5);
    ASSERT_EQ(show.lumps("long").size(), 2U);
    EXPECT_NEAR(show.integrity("long"), 100.0F / 15, 1e-4);  // By volume, from corners that are floats.
    show.play();
    EXPECT_TRUE(show.is_whole("short"));
}

TEST(RealScenes, OnlyTheHouseThatIsHitComesDown) {
    SKIP_WITHOUT_REAL_MODELS();
    Show show(real_scene("town.json"));
    show.play(1.95);
    EXPECT_EQ(show.awake(), 0U);
    show.play();
    for (const PlayedObject& object : show.player.objects()) {
        if (object.type == "destructible") EXPECT_EQ(show.is_whole(object.name), object.name != "house_44");
    }
    EXPECT_GE(show.lumps("house_44").size(), 20U);
    EXPECT_LT(show.bounds("house_44").max.y, 4.8);
}

TEST(RealScenes, TheHighriseFallsToUnderHalfItsHeight) {
    SKIP_WITHOUT_REAL_MODELS();
    Show show(real_scene("highrise.json"));
    show.play(0.95);
    EXPECT_TRUE(show.is_whole("block"));
    show.play(6);
    EXPECT_LT(show.bounds("block").max.y, 30);
    EXPECT_GT(show.volume_kept("block"), 0.99 * 0.99);
}

TEST(Examples, ACannonShootsThroughTheWall) {
    Show show(example("wall"));
    show.play(3);
    EXPECT_FALSE(show.world().physics().cast_ray({{0.9F, 1.3F, 1}, {0, 0, -1}, 2}));
    EXPECT_GT(show.integrity("wall"), 40);
}

TEST(Examples, TheBridgeBearsTheCrateButNotTheRoller) {
    Show show(example("bridge"));
    show.play(1);
    EXPECT_TRUE(show.is_whole("bridge"));
    show.play(4.5);
    EXPECT_LT(show.bounds("bridge").min.y, 0.1);
}

TEST(Examples, BuildingsStandAndThenFall) {
    for (const auto& [scene, name] :
         {std::pair{"collapse", "chimney"}, {"house", "house"}, {"highrise", "block"}, {"precut", "gate"}}) {
        Show show(example(scene));
        const float height = show.height_of_mass(name);
        show.play(0.2);
        EXPECT_TRUE(show.is_whole(name)) << scene;
        EXPECT_TRUE(show.player.take_warnings().empty()) << scene;
        show.play(6.5);
        EXPECT_LT(show.height_of_mass(name), 0.7 * height) << scene;
    }
}

TEST(Examples, BladesKeepTheVolume) {
    Show slicing(example("slicing"));
    slicing.play(3);
    EXPECT_EQ(slicing.lumps("ring").size(), 4U);
    EXPECT_NEAR(slicing.volume_kept("ring"), 1, 1e-4);
    Show blade(example("blade"));
    blade.play(0.7);
    EXPECT_EQ(blade.lumps("post_1").size(), 2U);
}

TEST(Lumps, OfManyHullsSlideAsFarAsFrictionLetsThem) {
    Show show(R"({"name": "floor", "type": "body", "motion": "static", "shape": {"box": [20, 1, 20]},
                  "position": [0, -0.5, 0], "material": "ceramic"},
                 {"name": "ring", "type": "destructible", "material": "ceramic", "position": [0, 0.18, 0], "pieces": 1,
                  "solidity": 9, "shape": {"torus": {"radius": 0.45, "tube_radius": 0.18}}})",
              R"({"at": 0.2, "do": "slice", "object": "ring", "point": [0, 0, 0], "normal": [1, 0, 0.3], "speed": 4})");
    show.play();
    // Each half leaves at 2 m/s, and stops within v² / 2μg. The ring's outer radius is 0.63 m.
    const float way = 2 * 2 / (2 * 0.6F * 9.81F);
    EXPECT_NEAR(show.bounds("ring").size().x, 2 * (0.63F + way), 0.2);
}

TEST(Keys, ReachClustersAndCalls) {
    Show show(R"({"name": "a", "type": "destructible", "shape": {"box": [2, 2, 2]}, "pieces": [4, 4, 4],
                  "clustering": {"by": "proximity", "levels": [{"count": 5, "demolishable": false}]}},
                 {"name": "b", "type": "destructible", "shape": {"box": [1, 4, 1]}, "pieces": [1, 4, 1],
                  "position": [9, 0, 0], "anchors": [{"min": [-1, -3, -1], "max": [1, -1.5, 1]}],
                  "activation": {"by_lost_connection": false}})",
              R"({"at": 0, "do": "damage", "object": "a", "point": [0, 0, 0], "amount": 1e9},
                 {"at": 0, "do": "remove_piece", "object": "b", "piece": 1},
                 {"at": 0.2, "do": "activate", "object": "b"})");
    show.play(0.1);
    EXPECT_EQ(show.lumps("a").size(), 5U);
    EXPECT_EQ(show.lumps("b").size(), 1U);
    show.play(0.3);
    EXPECT_EQ(show.lumps("b").size(), 2U);
}

TEST(Keys, ThatAreWrongAreNamed) {
    const auto load = [](const std::string& keys) {
        return Player::parse(R"({"version": 1, "duration": 1, "objects": [{"name": "a", "type": "destructible",
                                 "shape": {"box": [1, 1, 1]}, )" +
                                 keys + "}]}",
                             "scene.json");
    };
    EXPECT_TRUE(fails_with(load(R"("pattern": "brick")"), "bricks"));
    EXPECT_TRUE(fails_with(load(R"("pieces": 0)"), "pieces"));
    EXPECT_TRUE(fails_with(load(R"("anchors": [{"min": [5, 5, 5], "max": [6, 6, 6]}])"), "touches nothing"));
    EXPECT_TRUE(fails_with(load(R"("material_rules": [{"node": "roof", "material": "wood"}])"), "roof"));
}

const std::string ground =
    R"({"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -0.5, 0]})";

std::string post(const std::string& keys) {
    return R"({"name": "post", "type": "destructible", "shape": {"box": [1, 6, 1]}, "material": "concrete",
               "anchors": [{"min": [-1, -3.1, -1], "max": [1, -2.9, 1]}], )" +
           keys + "}";
}

TEST(DestructibleScene, TheTopSlidesOffACutThatIsSteeperThanItsFriction) {
    const auto drop_after = [](const std::string& normal) {
        Show show(post(R"("pieces": 60)"),
                  R"({"at": 0, "do": "slice", "object": "post", "point": [0, 0, 0], "normal": )" + normal + "}");
        show.play(0.3);
        return 3 - show.bounds("post").max.y;
    };
    // At 60°, with a friction of 0.8: g (sin - 0.8 cos) sin t² / 2.
    EXPECT_NEAR(drop_after("[0.866, 0.5, 0]"), 0.18, 0.04);
    EXPECT_NEAR(drop_after("[0.3, 1, 0]"), 0, 0.005);
}

TEST(DestructibleScene, AnchorsAreScaledWithTheObject) {
    Show show(post(R"("pieces": [1, 6, 1], "scale": [1, -2, 1])"),
              R"({"at": 0, "do": "remove", "min": [-1, 0.5, -1], "max": [1, 1.5, 1]})");
    show.play();
    EXPECT_NEAR(show.bounds("post").max.y, 6, 1e-4);
    EXPECT_LT(show.bounds("post").min.y, -10);
}

const std::string marble = R"(, {"name": "marble", "type": "destructible", "shape": {"sphere": 0.04}, "pieces": 60,
                                 "material": "ceramic", "position": [0, 1.5, 0]})";

TEST(DestructibleScene, ChipsOnAWideFloorFallAsleep) {
    Show show(ground + marble, "");
    for (int seed = 1; seed <= 12; ++seed) {
        const std::string keys = R"({"duration": 5, "rate": 30, "seed": )" + std::to_string(seed) + "}";
        ASSERT_TRUE(ok(show.player.set_keys("", keys)));
        show.play();
        EXPECT_EQ(show.awake(), 0U) << seed;
    }
}

TEST(DestructibleScene, ChipsRestOnTheFloorAndNotInIt) {
    Show show(ground + marble, "");
    for (const auto& [rate, depth] : {std::pair{30, 0.006}, std::pair{60, 0.004}}) {
        ASSERT_TRUE(ok(show.player.set_keys("", R"({"duration": 5, "rate": )" + std::to_string(rate) + "}")));
        show.play();
        EXPECT_GT(show.lumps("marble").size(), 10U) << rate;
        EXPECT_GT(show.bounds("marble").min.y, -depth) << rate;
    }
}

TEST(DestructibleScene, AWeightOnACableLoadsTheBeamThatItHangsFrom) {
    // The root has 0.56 MPa of its own and gains 0.00175 for each kilogram, so brick, which bears 1, fails at 252 kg.
    const auto holds = [](const std::string& mass) {
        Show show(R"({"name": "beam", "type": "destructible", "shape": {"box": [2.2, 0.4, 0.4]}, "pieces": [11, 1, 1],
                      "material": "brick", "stress": true, "anchors": [{"min": [-2, -1, -1], "max": [-1, 1, 1]}]},
                     {"name": "rope", "type": "cable", "start": {"object": "beam", "point": [1, 0, 0]},
                      "end": {"object": "load"}, "length": 3},
                     {"name": "load", "type": "body", "shape": {"sphere": 0.2}, "position": [1, -3, 0], "mass": )" +
                      mass + "}",
                  "");
        show.play();
        return show.is_whole("beam");
    };
    EXPECT_TRUE(holds("220"));
    EXPECT_FALSE(holds("285"));
}

TEST(DestructibleScene, ABallThatMeetsManyPiecesAtOnceSpendsAllOfItsEnergy) {
    Show show(R"({"name": "wall", "type": "destructible", "shape": {"box": [0.25, 3, 4]}, "material": "brick",
                  "pieces": 200, "anchors": [{"min": [-1, -2, -3], "max": [1, -1.4, 3]}]},
                 {"name": "ball", "type": "body", "shape": {"sphere": 0.5}, "mass": 1000, "position": [-1, 0.5, 0],
                  "velocity": [7, 0, 0]})",
              "");
    show.play(0.15);
    // It covers a fifteenth of the wall, and goes on with what it has knocked out.
    EXPECT_LT(show.integrity("wall"), 100 - 2 * 100.0F / 15);
    EXPECT_GT(must(show.world().physics().state(show.player.objects()[1].id.as<BodyId>())).velocity.x, 2);
}

}  // namespace
}  // namespace sunder

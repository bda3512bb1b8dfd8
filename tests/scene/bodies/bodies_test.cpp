// Bodies, volumes and joints in scene files.
#include "sunder/scene/player.h"
#include "support/real_models.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

struct Played {
    explicit Played(Result<Player> loaded) : player(must(std::move(loaded))) {
        while (!player.finished()) {
            EXPECT_TRUE(ok(player.step()));
            events.insert(events.end(), player.world().events().begin(), player.world().events().end());
        }
    }

    BodyState state(std::string_view name) const {
        const ObjectId id = std::ranges::find(player.objects(), name, &PlayedObject::name)->id;
        return must(player.world().physics().state(id.as<BodyId>()));
    }
    Vec3 at(std::string_view name) const { return state(name).pose.position; }

    /// "object other" for each event of a type.
    std::vector<std::string> pairs(EventType type) const {
        std::vector<std::string> names;
        for (const Event& event : events) {
            if (event.type != type) continue;
            names.push_back(std::string(player.name_of(event.object)) + ' ' + std::string(player.name_of(event.other)));
        }
        return names;
    }

    Player player;
    std::vector<Event> events;
};

Result<Player> scene(const std::string& objects, const std::string& events = "") {
    return Player::parse(R"({"version": 1, "duration": 4, "objects": [
        {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [40, 1, 40]}, "position": [0, -0.5, 0]},)" +
                             objects + R"(], "events": [)" + events + "]}",
                         "test.json");
}

using Names = std::vector<std::string>;

TEST(BodyScenes, ThreeBallsMeetAShelfInThreeWays) {
    SKIP_WITHOUT_REAL_MODELS();
    const Played played(Player::load(real_scene("channels.json")));
    EXPECT_NEAR(played.at("blocked").y, 1.8, 0.002);
    EXPECT_NEAR(played.at("overlapping").y, 0.2, 0.002);
    EXPECT_NEAR(played.at("ignoring").y, 0.2, 0.002);
    EXPECT_EQ(played.pairs(EventType::overlap_begin), Names{"shelf overlapping"});
    EXPECT_EQ(played.pairs(EventType::overlap_end), Names{"shelf overlapping"});
}

TEST(BodyScenes, EventsMoveChangeAndQueryBodies) {
    const Played played(scene(R"(
        {"name": "lift", "type": "body", "motion": "kinematic", "shape": {"box": [2, 0.2, 2]}, "position": [0, 0.1, 0]},
        {"name": "crate", "type": "body", "shape": {"box": [1, 1, 1]}, "position": [0, 0.7, 0], "hit_speed": 9},
        {"name": "shelf", "type": "body", "motion": "static", "shape": {"box": [2, 0.2, 2]}, "position": [5, 1, 0]},
        {"name": "ghost", "type": "body", "shape": {"sphere": 0.2}, "position": [5, 1.3, 0], "ignore": ["shelf"]},
        {"name": "ball", "type": "body", "shape": {"sphere": 0.2}, "position": [5.5, 1.3, 0], "scale": 2},
        {"name": "puck", "type": "body", "shape": {"sphere": 0.2}, "position": [0, 9, 0], "mass": 2, "damping": 0,
         "lock_translation": "y"})",
                              R"(
        {"at": 0.5, "do": "move", "object": "lift", "position": [0, 1.1, 0], "duration": 2},
        {"at": 1, "do": "set", "object": "shelf", "responses": {"physics_body": "ignore"}},
        {"at": 1, "do": "push", "object": "puck", "impulse": [4, 0, 0]},
        {"at": 3.9, "do": "query", "from": [0, 5, 0], "direction": [0, -1, 0]})"));
    EXPECT_NEAR(played.at("crate").y, 1.7, 0.003);
    EXPECT_NEAR(played.at("ghost").y, 0.2, 0.003);
    EXPECT_NEAR(played.at("ball").y, 0.4, 0.003);
    EXPECT_NEAR(played.at("puck").x, 6, 0.04);
    EXPECT_EQ(played.pairs(EventType::hit).back(), "crate ");
}

TEST(BodyScenes, VolumesAndJointsAct) {
    const Played played(scene(R"(
        {"name": "pool", "type": "volume", "shape": {"box": [4, 4, 4]}, "fluid_density": 1000, "drag": 8},
        {"name": "raft", "type": "body", "shape": {"box": [1, 0.2, 1]}, "mass": 100, "position": [0, 2.2, 0]},
        {"name": "flap", "type": "body", "shape": {"box": [0.1, 0.1, 2]}, "position": [5, 3, 1], "mass": 1},
        {"name": "hinge", "type": "joint", "kind": "hinge", "object": "flap", "position": [5, 3, 0], "limits": [-90, 30]},
        {"name": "bob", "type": "body", "shape": {"sphere": 0.2}, "position": [8, 3, 0], "mass": 10},
        {"name": "rope", "type": "joint", "kind": "distance", "object": "bob", "position": [8, 4, 0], "end": [8, 3, 0]},
        {"name": "load", "type": "body", "shape": {"sphere": 0.2}, "position": [10, 3, 0], "mass": 10},
        {"name": "weld", "type": "joint", "object": "load", "other": "floor", "position": [10, 3, 0], "break_force": 50})",
                              R"({"at": 2, "do": "drive", "object": "rope", "target": 0.5})"));
    EXPECT_NEAR(played.at("raft").y, 2, 0.01);
    EXPECT_NEAR(played.at("flap").y, 2.5, 0.02);
    EXPECT_NEAR(played.at("bob").y, 3.5, 0.01);
    EXPECT_EQ(played.pairs(EventType::joint_broke), Names{"weld load"});
}

TEST(BodyScenes, MistakesAreNamed) {
    const std::string ball = R"({"name": "ball", "type": "body", "shape": {"sphere": 1})";
    EXPECT_TRUE(fails_with(scene(ball + R"(, "responses": {"pwan": "block"}})"), "pawn"));
    EXPECT_TRUE(fails_with(scene(ball + R"(, "lock_rotation": "w"})"), "xyz"));
    EXPECT_TRUE(fails_with(scene(ball + R"(, "fit": "triangles"})"), "cannot be dynamic"));
    EXPECT_TRUE(fails_with(scene(R"({"name": "j", "type": "joint", "object": "flor"})"), "floor"));
}

}  // namespace
}  // namespace sunder::test

// A step in which nothing breaks allocates nothing, once the world's lists have grown to their working size.
#include "support/allocations.h"

#include "sunder/scene/player.h"
#include "support/results.h"

#include <algorithm>

namespace sunder::test {
namespace {

bool is_quiet(const World& world) {
    return std::ranges::all_of(world.events(), [](const Event& event) { return event.type <= EventType::overlap_end; });
}

/// Plays two seconds, and then counts the allocations of two more, all through which something must move.
long allocations_of(const std::string& objects, const std::string& events = "") {
    Player player = must(Player::parse(R"({"version": 1, "duration": 4, "objects": [
        {"name": "floor", "type": "body", "motion": "static", "shape": {"box": [90, 1, 90]}, "position": [0, -0.5, 0]},
        )" + objects + R"(], "events": [)" +
                                           events + "]}",
                                       "scene.json"));
    for (int step = 0; step < 120; ++step) EXPECT_TRUE(player.step());
    long count = 0;
    while (!player.finished()) {
        const std::uint64_t hash = player.world().hash();
        const long before = allocations;
        const bool stepped = static_cast<bool>(player.step());
        count += allocations - before;
        EXPECT_TRUE(stepped && is_quiet(player.world()) && player.world().hash() != hash);
    }
    return count;
}

const std::string rolling_ball = R"({"name": "ball", "type": "body", "shape": {"sphere": 0.2}, "mass": 0.1,
    "position": [-3, 0.2, 0], "velocity": [2, 0, 0], "damping": 0},)";

TEST(Allocations, NoneForPanes) {
    EXPECT_EQ(allocations_of(rolling_ball + R"(
        {"name": "whole", "type": "glass", "size": [2, 2], "position": [0, 1, 2]},
        {"name": "shot", "type": "glass", "kind": "web", "size": [2, 2], "position": [0, 30, 4], "framed": false,
         "phases": {"fall_delay": 0, "fall_spread": 0}})",
                             R"({"at": 1.9, "do": "shoot", "from": [0, 30, 9], "direction": [0, 0, -1]})"),
              0);
}

TEST(Allocations, NoneForDestructibles) {
    EXPECT_EQ(allocations_of(rolling_ball + R"(
        {"name": "wall", "type": "destructible", "shape": {"box": [3, 2, 0.3]}, "position": [0, 1, 3], "pieces": 50,
         "anchors": [{"min": [-2, -2, -1], "max": [2, -0.9, 1]}], "stress": true},
        {"name": "rock", "type": "destructible", "shape": {"box": [1, 1, 1]}, "position": [9, 90, 0], "pieces": 30})",
                             R"({"at": 1, "do": "explode", "center": [9, 85, 0], "radius": 3, "speed": 2})"),
              0);
}

TEST(Allocations, NoneForCables) {
    EXPECT_EQ(allocations_of(R"(
        {"name": "load", "type": "body", "shape": {"sphere": 0.2}, "position": [2, 3, 0], "mass": 50},
        {"name": "wire", "type": "cable", "start": {"point": [0, 6, 0]}, "end": {"object": "load"}},
        {"name": "line", "type": "cable", "start": {"point": [0, 1, 3]}, "end": {"point": [5, 1, 3]}, "length": 6,
         "wind": [0, 0, 6], "gusts": 0.8})"),
              0);
}

TEST(Allocations, NoneForCharacters) {
    EXPECT_EQ(allocations_of(R"(
        {"name": "walker", "type": "character", "sample": "figure", "animation": "walk", "velocity": [0, 0, 1]})",
                             R"({"at": 0.2, "do": "ragdoll", "object": "walker", "simulate_below": ["upper_arm_l"]})"),
              0);
}

TEST(Allocations, NoneForChains) {
    EXPECT_EQ(allocations_of(R"(
        {"name": "prey", "type": "character", "sample": "figure", "animation": "struggle", "position": [0.5, 0, 0]},
        {"name": "tongue", "type": "chain", "position": [0, 6, 0], "length": 5, "bones": 20})",
                             R"({"at": 0.2, "do": "grab", "object": "tongue", "target": "prey", "joint": "chest",
                                 "simulate_below": ["thigh_l", "thigh_r"]},
                                {"at": 0.7, "do": "reel", "object": "tongue", "length": 3, "speed": 3},
                                {"at": 2, "do": "reel", "object": "tongue", "length": 4, "speed": 0.5})"),
              0);
}

/// Rubble that settles, shards that land and ropes that drape may still lengthen a list, but only now and then.
TEST(Allocations, AreRareInTheExamples) {
    for (const std::string name : {"glass", "bridge", "cables", "ragdoll", "tongue"}) {
        Player player = must(Player::load("examples/scenes/" + name + ".json", {.draws = false}));
        int quiet = 0;
        int allocating = 0;
        while (!player.finished()) {
            const long before = allocations;
            EXPECT_TRUE(player.step());
            if (!is_quiet(player.world())) continue;
            ++quiet;
            allocating += allocations > before ? 1 : 0;
        }
        EXPECT_LT(allocating, quiet / 10) << name;
    }
}

}  // namespace
}  // namespace sunder::test

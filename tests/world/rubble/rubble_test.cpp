// Rubble falls, lands and rests. bench/rubble does the same with larger things and more seeds.
#include "support/results.h"
#include "support/rubble_falls.h"

namespace sunder::test {
namespace {

class Fall {
public:
    explicit Fall(const std::string& scene, Ground ground = Ground::thick_box, std::uint64_t seed = 1)
        : player_(must(Player::parse(scene, "fall.json", {.seed = seed, .draws = false}))) {
        must(lay(player_.world(), ground));
    }

    Landing watch(double seconds) {
        return watch_fall(player_, seconds, [&] { EXPECT_TRUE(ok(player_.step())); });
    }

    const Physics& physics() const { return player_.world().physics(); }

    std::vector<BodyId> loose() const {
        std::vector<BodyId> bodies;
        physics().list_bodies(bodies);
        std::erase_if(bodies, [&](BodyId body) { return physics().state(body)->motion != Motion::dynamic; });
        return bodies;
    }

    double mean_height() const {
        double moment = 0;
        double mass = 0;
        for (const BodyId body : loose()) {
            mass += physics().mass(body)->mass;
            moment += physics().mass(body)->mass * physics().state(body)->center.y;
        }
        return moment / mass;
    }

private:
    Player player_;
};

void expect_rest(const Landing& landing) {
    EXPECT_EQ(landing.sunk, 0U) << "the deepest is " << landing.depth << " m in";
    EXPECT_LT(landing.asleep, landing.last_break + 10);
    EXPECT_LT(landing.energy_gain, 1) << "it would lift everything by a tenth of a metre";
}

class OnGround : public testing::TestWithParam<Ground> {};

INSTANTIATE_TEST_SUITE_P(Rubble, OnGround, testing::ValuesIn(all_grounds));

TEST_P(OnGround, ABlockThatFallsFromHighUpComesToRest) {
    Fall fall(falls::block(), GetParam(), static_cast<std::uint64_t>(GetParam()));
    expect_rest(fall.watch(15));
    EXPECT_GT(fall.loose().size(), 100U);
}

TEST_P(OnGround, ShardsLieFlat) {
    Fall fall(falls::tempered_pane(), GetParam(), static_cast<std::uint64_t>(GetParam()));
    expect_rest(fall.watch(15));
    EXPECT_GT(fall.loose().size(), 400U);
    for (const BodyId shard : fall.loose()) EXPECT_LT(fall.physics().bounds(shard)->max.y, 0.05);
}

// The last shard lands after a second, and one that only rocks must not go on for long.
TEST_P(OnGround, ShardsStopRocking) {
    EXPECT_LT(Fall(falls::tempered_pane(), GetParam(), 8).watch(5).asleep, 4);
}

TEST_P(OnGround, RagdollsStayOnTop) {
    expect_rest(Fall(falls::ragdolls(3, false, static_cast<std::uint64_t>(GetParam())), GetParam()).watch(15));
}

TEST(Rubble, AHeapOfRagdollsSleeps) {
    expect_rest(Fall(falls::ragdolls(10, true, 1)).watch(15));
}

TEST(Rubble, ACubeThatLandsHardSlumps) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        Fall fall(falls::cube(), Ground::thick_box, seed);
        expect_rest(fall.watch(15));
        EXPECT_LT(fall.mean_height(), 0.35) << "whole, it is 0.5; seed " << seed;
    }
}

TEST(Rubble, AColumnThatIsCrushedComesDown) {
    Fall fall(falls::weak_column());
    fall.watch(10);
    EXPECT_LT(fall.mean_height(), 2) << "standing, it is 4";
}

TEST(Rubble, TheShardsOfAWindowHeapUp) {
    Fall fall(falls::window());
    expect_rest(fall.watch(15));
    const auto is_on_another = [&](BodyId shard) { return fall.physics().bounds(shard)->min.y > 0.002F; };
    EXPECT_GT(std::ranges::count_if(fall.loose(), is_on_another), 10);
}

TEST(Rubble, PartsThatWereModelledInsideEachOtherDoNotSpringApart) {
    Player player = must(Player::parse(R"({"duration": 1, "gravity": [0, 0, 0], "objects": [
        {"name": "cross", "type": "destructible", "precut": true, "shape": [{"box": [0.4, 3, 0.4]}, {"box": [3, 0.4, 0.4]}]}],
        "events": [{"at": 0, "do": "explode", "center": [0, 0, 0], "radius": 6, "speed": 0.01}]})",
                                       "cross.json"));
    while (!player.finished()) ASSERT_TRUE(ok(player.step()));
    std::vector<BodyId> parts;
    player.world().physics().list_bodies(parts);
    ASSERT_EQ(parts.size(), 2U);
    for (const BodyId part : parts) EXPECT_LT(glm::length(player.world().physics().state(part)->center), 0.02);
}

}  // namespace
}  // namespace sunder::test

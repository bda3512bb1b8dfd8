// One hash for each scene, whatever the threads, the vector width or server mode.
#include "sunder/scene/report.h"
#include "support/real_models.h"
#include "support/results.h"

#include <hwy/targets.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace sunder::test {
namespace {

/// Enough of each example for it to break something.
constexpr std::uint32_t pinned_steps = 150;
const char* const pins_path = "tests/scene/hashes/pinned.txt";

std::string hash_of(const std::string& path, std::uint32_t threads, std::uint32_t most_steps, bool server = false) {
    ThreadPool pool(threads);
    Player player = must(Player::load(path, {.executor = &pool, .draws = false, .server = server}));
    Report report;
    while (!player.finished() && report.steps().size() < most_steps) EXPECT_TRUE(ok(report.step(player)));
    return report.hash_text();
}

/// Their paths, by name.
std::map<std::string, std::string> examples() {
    std::map<std::string, std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator("examples/scenes")) {
        if (entry.path().extension() == ".json") paths[entry.path().stem().string()] = entry.path().string();
    }
    return paths;
}

TEST(Hashes, OfTheExamplesAreThePinnedOnes) {
    std::map<std::string, std::string> found;
    for (const auto& [name, path] : examples()) found[name] = hash_of(path, 2, pinned_steps);
    if (std::getenv("SUNDER_REPIN") != nullptr) {
        std::ofstream file(pins_path);
        for (const auto& [name, hash] : found) file << name << ' ' << hash << '\n';
    }
    std::map<std::string, std::string> pinned;
    std::ifstream file(pins_path);
    for (std::string name; file >> name;) file >> pinned[name];
    for (const auto& [name, hash] : found) {
        EXPECT_EQ(hash, pinned[name]) << name << " plays differently. If it should, run this test with SUNDER_REPIN=1.";
    }
}

/// Of two players, one is replaced now and then by a snapshot of the other.
void expect_snapshots_to_change_nothing(const std::string& path, std::uint32_t most_steps) {
    Player straight = must(Player::load(path, {.draws = false}));
    Player restored = must(Player::load(path, {.draws = false}));
    for (std::uint32_t step = 0; step < std::min(most_steps, straight.total_steps()); ++step) {
        if (step % 23 == 11) ASSERT_TRUE(ok(restored.world().restore(straight.world().snapshot()))) << path;
        ASSERT_TRUE(ok(straight.step()) && ok(restored.step()));
        ASSERT_EQ(restored.world().hash(), straight.world().hash()) << path << ", step " << step;
    }
}

TEST(Hashes, OfTheExamplesSurviveSnapshots) {
    for (const auto& [name, path] : examples()) expect_snapshots_to_change_nothing(path, pinned_steps);
}

class RealScene : public testing::TestWithParam<const char*> {};

TEST_P(RealScene, HasOneHashForAnyThreadsAndVectorWidth) {
    SKIP_WITHOUT_REAL_MODELS();
    const std::string path = real_scene(GetParam() + std::string(".json"));
    const std::string expected = hash_of(path, 1, no_index);
    EXPECT_EQ(hash_of(path, 2, no_index), expected);
    EXPECT_EQ(hash_of(path, 5, no_index), expected);
    EXPECT_EQ(hash_of(path, 1, no_index, true), expected) << "in server mode";
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
        EXPECT_EQ(hash_of(path, 1, no_index), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_P(RealScene, SurvivesSnapshots) {
    SKIP_WITHOUT_REAL_MODELS();
    expect_snapshots_to_change_nothing(real_scene(GetParam() + std::string(".json")), no_index);
}

INSTANTIATE_TEST_SUITE_P(Hashes, RealScene, testing::Values("drop", "shopfront", "tower", "crane", "tongue"),
                         [](const auto& scene) { return std::string(scene.param); });

}  // namespace
}  // namespace sunder::test

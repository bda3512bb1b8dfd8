// Every example scene is played to its end, baked and drawn.
#include "sunder/scene/baker.h"
#include "support/glb_file.h"

#include <filesystem>

namespace sunder::test {
namespace {

const std::string folder = SUNDER_SOURCE_DIR "/examples/scenes/";

std::vector<std::string> example_names() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".json") names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

class Example : public testing::TestWithParam<std::string> {};

TEST_P(Example, PlaysToItsEndWithNoWarning) {
    ThreadPool pool(2);
    Player player = must(Player::load(folder + GetParam() + ".json", {.executor = &pool}));
    const std::uint64_t first_hash = player.world().hash();
    Baker baker;
    ASSERT_TRUE(ok(baker.record(player)));
    while (!player.finished()) {
        ASSERT_TRUE(ok(player.step()));
        ASSERT_TRUE(ok(baker.record(player)));
    }
    EXPECT_NE(player.world().hash(), first_hash);
    EXPECT_EQ(player.take_warnings(), std::vector<std::string>());

    std::vector<Drawable> drawables;
    player.draw(drawables);
    EXPECT_FALSE(drawables.empty());
    for (const Drawable& drawable : drawables) {
        const Aabb box = bounds(*drawable.mesh);
        ASSERT_TRUE(is_finite(drawable.transform * Vec4(box.center(), 1)));
    }
    const GlbFile file(as_string(must(baker.finish())));
    EXPECT_GT(at(file.item("animations", 0), "channels").size(), 1U);
}

std::string test_name(const testing::TestParamInfo<std::string>& example) {
    std::string name = example.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Scenes, Example, testing::ValuesIn(example_names()), test_name);

}  // namespace
}  // namespace sunder::test

// The reference of scene keys. tests/docs/schema_test.py gives its schema to a validator.
#include "core/errors.h"
#include "scene/reference/outline.h"
#include "sunder/io/files.h"
#include "sunder/scene/player.h"
#include "sunder/world/world.h"
#include "support/results.h"

#include <filesystem>
#include <map>

namespace sunder::test {
namespace {

void expect_described(const KeyOutline& outline, const std::string& path) {
    for (const KeyOutline& key : outline.keys) {
        const std::string place = text(path, '.', key.name);
        EXPECT_TRUE(key.help.ends_with('.')) << place << " needs a sentence in help()";
        const bool has_default = key.required || !key.usual.is_null() || !key.otherwise.empty();
        EXPECT_TRUE(key.forms.empty() || has_default) << place << " needs otherwise()";
        EXPECT_FALSE(key.forms.empty() && key.keys.empty() && key.item.empty()) << place << " is never read";
        expect_described(key, place);
    }
    for (const KeyOutline& item : outline.item) expect_described(item, path + "[]");
}

void expect_all_described(const SceneOutline& outline) {
    for (const KeyOutline& keys : {outline.scene, outline.every_object, outline.every_event})
        expect_described(keys, "");
    std::vector<KeyOutline> named = outline.types;
    for (const CommandOutline& command : outline.commands) named.push_back(command.keys);
    for (const KeyOutline& keys : named) {
        EXPECT_FALSE(keys.help.empty()) << keys.name;
        expect_described(keys, keys.name);
    }
}

std::vector<std::byte> world_of(const Json& scene) {
    return must(Player::parse(compact_json(scene), "scene.json")).world().snapshot();
}

/// Writes each default under `place` in turn, and gives how many there were.
int expect_defaults_change_nothing(const KeyOutline& outline, Json scene, const Json::json_pointer& place) {
    if (!scene.contains(place)) scene[place] = Json::object();
    const std::vector<std::byte> untouched = world_of(scene);
    int count = 0;
    for (const KeyOutline& key : outline.keys) {
        const bool can_be_empty = std::ranges::none_of(key.keys, &KeyOutline::required) && !key.open_ended;
        if (!key.keys.empty() && key.item.empty() && can_be_empty) {
            count += expect_defaults_change_nothing(key, scene, place / key.name);
        }
        if (key.usual.is_null() || scene.contains(place / key.name)) continue;
        Json written = scene;
        written[place / key.name] = key.usual;
        EXPECT_TRUE(world_of(written) == untouched) << compact_json(written);
        ++count;
    }
    return count;
}

void expect_true_defaults(const SceneOutline& outline) {
    const std::map<std::string, std::string> needs{
        {"body", R"({"shape": {"box": [1, 1, 1]}})"},
        {"volume", R"({"shape": {"box": [1, 1, 1]}})"},
        {"joint", R"({"object": "ball", "kind": "swing_twist"})"},
        {"destructible", R"({"shape": {"box": [1, 1, 1]}, "pieces": 4})"},
        {"character", R"({"sample": "figure"})"},
    };
    const Json ball = must(parse_json(R"({"name": "ball", "type": "body", "shape": {"sphere": 1}})"));
    int count = expect_defaults_change_nothing(outline.scene, Json::object({{"objects", Json::array({ball})}}),
                                               Json::json_pointer());
    for (KeyOutline type : outline.types) {
        Json object = must(parse_json(needs.contains(type.name) ? needs.at(type.name) : "{}"));
        object.update(Json::object({{"name", "it"}, {"type", type.name}}));
        type.keys.insert(type.keys.end(), outline.every_object.keys.begin(), outline.every_object.keys.end());
        std::erase_if(type.keys, [&](const KeyOutline& key) {
            return key.help.starts_with("`distance`") || key.help.starts_with("`hinge`:");
        });
        count += expect_defaults_change_nothing(type, Json::object({{"objects", Json::array({object, ball})}}),
                                                Json::json_pointer("/objects/0"));
    }
    EXPECT_GT(count, 150);
}

TEST(SceneReference, DescribesEveryKeyWithItsTrueDefaultAndIsWhatTheManualHas) {
    const SceneOutline outline = outline_scenes();
    expect_all_described(outline);
    expect_true_defaults(outline);
    EXPECT_TRUE(must(read_text_file("docs/scene.schema.json")) == scene_schema(outline))
        << "run: build/bin/sunder schema > docs/scene.schema.json";
    EXPECT_TRUE(must(read_text_file("docs/scene-keys.md")) == scene_keys_page(outline))
        << "run: build/bin/sunder schema --markdown > docs/scene-keys.md";
}

TEST(SceneReference, ASceneStillNamesItsSchemaWhenItIsSavedElsewhere) {
    const std::string folder = testing::TempDir() + "scene_reference";
    std::filesystem::create_directories(folder + "/inner");
    const auto saved = [&](std::string_view schema) {
        const Player player = must(Player::parse(text(R"({"$schema": ")", schema, "\"}"), folder + "/a.json"));
        EXPECT_TRUE(ok(player.save(folder + "/inner/b.json")));
        return must(load_json(folder + "/inner/b.json"))["$schema"].get<std::string>();
    };
    EXPECT_EQ(saved("scene.schema.json"), "../scene.schema.json");
    EXPECT_EQ(saved("https://example.com/scene.schema.json"), "https://example.com/scene.schema.json");
    std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace sunder::test

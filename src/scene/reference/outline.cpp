#include "scene/reference/outline.h"

#include "scene/script.h"

#include <algorithm>

namespace sunder {
namespace {

KeyOutline outline_at(const Json& scene, const std::string& path, std::initializer_list<std::string_view> left_out) {
    // Most of the scenes that are tried are wrong, but the reader asks for every key all the same.
    const auto read = [](const Json& document, JsonNotes& notes) { (void)read_script(document, "", nullptr, &notes); };
    return outline_of(read, scene, path, left_out);
}

Json scene_with(const SceneKind& kind) {
    return Json::object({{"objects", Json::array({Json::object({{"name", "it"}, {"type", kind.type}})})}});
}

template <class Action>
KeyOutline outline_command(const SceneCommand<Action>& command, Json scene) {
    Json event = Json::object({{"do", command.name}});
    if (scene.contains("objects")) event["object"] = "it";
    scene["events"].push_back(event);
    KeyOutline keys = outline_at(scene, "events[0]", {"do", "object"});
    keys.name = command.name;
    keys.help = command.help;
    return keys;
}

/// Takes out the keys that all of them have alike.
KeyOutline take_common(const std::vector<KeyOutline*>& all) {
    KeyOutline common;
    for (const KeyOutline& key : all.front()->keys) {
        const auto has_it = [&](const KeyOutline* one) { return std::ranges::count(one->keys, key) > 0; };
        if (std::ranges::all_of(all, has_it)) common.keys.push_back(key);
    }
    for (KeyOutline* one : all) {
        for (const KeyOutline& key : common.keys) std::erase(one->keys, key);
    }
    return common;
}

void add_commands_of(const SceneKind& kind, std::vector<CommandOutline>& commands) {
    for (const SceneCommand<ObjectAction>& command : commands_of(kind)) {
        const KeyOutline keys = outline_command(command, scene_with(kind));
        const auto same = std::ranges::find(commands, keys, &CommandOutline::keys);
        (same != commands.end() ? *same : commands.emplace_back(CommandOutline{.keys = keys}))
            .types.emplace_back(kind.type);
    }
}

}  // namespace

SceneOutline outline_scenes() {
    SceneOutline outline{.scene = outline_at(Json::object(), "", {"objects", "events"})};
    for (const SceneCommand<WorldAction>& command : world_commands())
        outline.commands.push_back({{}, outline_command(command, Json::object())});
    for (const SceneKind& kind : scene_kinds()) {
        KeyOutline& type = outline.types.emplace_back(outline_at(scene_with(kind), "objects[0]", {"type"}));
        type.name = kind.type;
        type.help = kind.help;
        add_commands_of(kind, outline.commands);
    }

    std::vector<KeyOutline*> all;
    all.reserve(outline.commands.size());
    for (KeyOutline& type : outline.types) all.push_back(&type);
    outline.every_object = take_common(all);
    all.clear();
    for (CommandOutline& command : outline.commands) all.push_back(&command.keys);
    outline.every_event = take_common(all);
    return outline;
}

}  // namespace sunder

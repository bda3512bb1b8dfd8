// Every key of a scene, as the code that reads scenes asks for it, and the two documents that are made of them.
#pragma once

#include "io/json_outline.h"

#include <string>
#include <vector>

namespace sunder {

/// One value of `do`, with no `object` or with one of some types.
struct CommandOutline {
    std::vector<std::string> types;
    KeyOutline keys;  ///< With the command's name and help.
};

struct SceneOutline {
    KeyOutline scene;               ///< Without `objects` and `events`.
    KeyOutline every_object;        ///< The keys that are the same in all types, without `type`.
    std::vector<KeyOutline> types;  ///< Each with its name, its help and its other keys.
    KeyOutline every_event;         ///< Without `do` and `object`.
    std::vector<CommandOutline> commands;
};

SceneOutline outline_scenes();

/// A JSON Schema, of draft 7.
std::string scene_schema(const SceneOutline& outline);

/// The manual's page of keys, in Markdown.
std::string scene_keys_page(const SceneOutline& outline);

}  // namespace sunder

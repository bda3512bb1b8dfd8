// A scene file that has been read and found right, with none of its slow work done.
#pragma once

#include "scene/kind.h"
#include "sunder/scene/player.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sunder {

struct SharedPlan {
    std::unique_ptr<ObjectPlan> plan;
    std::string recipe;  ///< All that it was read from. Plans with one recipe are alike.
    Vec3 scale{1};
    bool is_prepared = false;
};

/// An object, or one copy of it.
struct ScriptObject {
    const SceneKind* kind = nullptr;
    std::shared_ptr<SharedPlan> plan;
    Placement placement;
    std::size_t entry = 0;  ///< In the file's `objects`.
};

struct ScriptEvent {
    std::uint64_t step = 0;  ///< It runs when so many steps have been taken.
    std::string place;       ///< For errors.
    WorldAction action;
    Json added;  ///< Its keys, if it came from Player::add_event() and is not in the document.
};

struct Script {
    WorldDef world;
    std::uint32_t steps = 0;
    std::optional<SceneCamera> camera;
    SceneNames terms;
    std::vector<WorldAction> settings;
    std::vector<ScriptObject> objects;  ///< In the order in which they are added.
    std::vector<ScriptEvent> events;    ///< In the order in which they run.
};

/// Where an object is as it was in `earlier`, it takes that plan, with the work that has been done for it.
Result<Script> read_script(const Json& document, const std::string& path, const Script* earlier = nullptr,
                           JsonNotes* notes = nullptr);

/// The built-in materials and channels, and those of the scene.
SceneNames read_scene_names(const JsonField& scene, const std::string& path);

/// These two need the script's `world` and `terms`. The first adds the objects' names to the terms.
void read_objects(const JsonField& scene, Script& script, const Script* earlier);
ScriptEvent read_event(const JsonField& keys, const Script& script);

/// The events that take no `object`, and those that take one of a kind.
std::vector<SceneCommand<WorldAction>> world_commands();
std::vector<SceneCommand<ObjectAction>> commands_of(const SceneKind& kind);

/// Null if there is none.
const SceneKind* kind_named(std::string_view type);

/// The first step that starts at or after a time.
std::uint64_t step_at(double seconds, float rate);

}  // namespace sunder

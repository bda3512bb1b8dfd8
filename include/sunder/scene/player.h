// Plays a scene file: see docs/scenes.md.
//
//     auto player = Player::load("wall.json");
//     while (!player->finished()) player->step();
#pragma once

#include "sunder/core/result.h"
#include "sunder/core/tasks.h"
#include "sunder/mesh/drawable.h"
#include "sunder/world/world.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

struct PlayerDef {
    Executor* executor = nullptr;       ///< Must outlive the player.
    std::optional<std::uint64_t> seed;  ///< In place of the scene's.
    bool draws = true;                  ///< If not, textures are left undecoded. Bakes are the same.
    bool server = false;                ///< See WorldDef::server. It cannot be baked or drawn.
};

/// One object, or one copy of a repeated one.
struct PlayedObject {
    std::string name;
    std::string type;
    ObjectId id;
};

/// Where a scene asks to be seen from.
struct SceneCamera {
    Vec3 eye{0};
    Vec3 target{0};
};

/// A scene as it has been edited so far, for an editor's undo.
struct SceneDraft {
    std::string json;
    std::size_t own_events = 0;  ///< The rest were added.
    bool operator==(const SceneDraft&) const = default;
};

class Player {
public:
    /// Reads the whole file before it does any slow work. An error names the file and the key.
    static Result<Player> load(const std::string& path, const PlayerDef& def = {});

    /// `path` names the scene in errors, and is what its own paths are relative to. It need not exist.
    static Result<Player> parse(std::string_view json, const std::string& path, const PlayerDef& def = {});

    Player(Player&&) noexcept;
    Player& operator=(Player&&) noexcept;
    ~Player();

    // Playing

    /// Runs the events that are due, then one step of the world. It may be called past the end.
    Status step();
    std::uint32_t total_steps() const;  ///< The scene's duration times its rate.
    bool finished() const;

    /// Back to time zero, with no model loaded or fractured again.
    Status restart();

    /// A restart or an edit makes a new world. What is done to it directly is not saved with the scene.
    World& world();
    const World& world() const;

    std::span<const PlayedObject> objects() const;
    std::string_view name_of(ObjectId object) const;  ///< Empty for what the scene did not add.
    std::optional<SceneCamera> camera() const;

    /// Takes the warnings since the last call: missing textures, and the world's own.
    std::vector<std::string> take_warnings();

    /// Appends everything as it is at the world's blend(). What has not changed shape keeps its mesh from call to call.
    void draw(std::vector<Drawable>& drawables);
    /// The same for one of objects().
    void draw(std::size_t object, std::vector<Drawable>& drawables);

    // Editing. Values are JSON text, as in the file. A call that fails changes nothing.

    /// Adds an event, which needs no `at`, to run in the next step: `{"do": "shoot", "from": [0, 1, 5]}`.
    /// The scene is made longer if it would end before that. If the event fails, so does that step, which drops it.
    Status add_event(std::string_view json);

    /// Restarts with only the events that the scene came with. Other edits stay.
    Status forget_added_events();
    /// Makes the scene last so many steps, if it is shorter.
    void lengthen_to(std::uint64_t steps);

    /// All the keys of an object, or of the one that it is a copy of. An empty name means the scene's own keys.
    Result<std::string> keys_of(std::string_view object) const;

    /// Sets the keys that `json` has, and removes those that it sets to null: `{"pieces": 200}`. Then restarts.
    Status set_keys(std::string_view object, std::string_view json);

    /// Grows with each edit and each added event.
    std::uint64_t revision() const;
    SceneDraft draft() const;
    /// Goes back, or on, to a draft of this player. Then restarts.
    Status restore(const SceneDraft& draft);

    /// The scene with its edits and added events. Played again, it gives the same bits.
    Status save(const std::string& path) const;

    /// For Sunder's own use.
    struct State;
    State& state() const { return *state_; }

private:
    explicit Player(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace sunder

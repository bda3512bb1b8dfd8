#pragma once

#include "scene/dragger.h"
#include "scene/script.h"
#include "sunder/scene/feed_drawer.h"
#include "sunder/scene/player.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sunder {

/// One run of a script, from time zero.
class SceneRun final : public SceneContext {
public:
    /// Prepares the plans that need it, and adds every object. `def` must outlive it.
    static Result<std::unique_ptr<SceneRun>> start(const Script& script, const PlayerDef& def);
    SceneRun(World world, const PlayerDef& def) : world_(std::move(world)), def_(def) {}

    World& world() override { return world_; }
    Executor* executor() const override { return def_.executor; }
    bool draws() const override { return def_.draws && !def_.server; }
    Result<SceneObject*> object(std::string_view name) override;
    Vec3 scale_of(std::string_view name) const override;
    std::string new_name(std::string_view stem) override;
    void adopt(std::string name, std::string_view type, std::unique_ptr<SceneObject> object) override;
    Dragger& dragger() override { return dragger_; }
    void warn(std::string message) override;

    /// One step of every object and of the world.
    Status step();
    void draw(std::size_t object, std::vector<Drawable>& drawables);

    std::span<const PlayedObject> played() const { return played_; }
    /// Its place in played(), or no_index for what the scene did not add.
    std::uint32_t number_of(ObjectId object) const;
    std::string_view name_of(ObjectId object) const;
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    Status add(const ScriptObject& object);

    World world_;
    const PlayerDef& def_;
    Dragger dragger_;
    std::size_t next_number_ = 0;
    std::vector<PlayedObject> played_;
    std::vector<std::unique_ptr<SceneObject>> objects_;
    FeedDrawer painter_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::map<ObjectId, std::uint32_t> by_id_;
    std::map<std::string, Vec3, std::less<>> scales_;  ///< Of the objects that are scaled.
    std::vector<std::string> warnings_;
};

struct Player::State {
    PlayerDef def;
    std::string path;
    Json document;
    Script script;
    std::unique_ptr<SceneRun> scene_run;
    std::uint32_t runs = 0;  ///< How many performances have been started.
    std::uint64_t revision = 0;
    std::size_t next_event = 0;
    std::size_t own_events = 0;  ///< How many of the document's came with it. An edit puts added ones after those.

    /// Reads a document and starts it. A failure changes nothing.
    Status open(Json scene);
    /// With the added events after the file's own, which is the order in which those of one step run.
    Json whole_document() const;
};

}  // namespace sunder

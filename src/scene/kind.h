// How a type of object plugs into scenes. A kind is a file or folder in kinds/ with a line in kinds/kinds.cpp;
// kinds/bodies/volume.cpp is the smallest. It works in three stages:
//
//   1. SceneKind::read turns an object's keys into an ObjectPlan. It is quick and opens no file, so that every
//      mistake in a scene shows at once. It asks for every key that it knows, with its help(), and never returns
//      early. The reference and the schema are made of that.
//   2. ObjectPlan::prepare does the slow work, once for all copies: models, fractures, collision.
//   3. ObjectPlan::add puts one copy in the world, with its Look, and gives a SceneObject for events to act on.
#pragma once

#include "io/json_reader.h"
#include "scene/scene_context.h"
#include "sunder/world/feed.h"
#include "sunder/world/world.h"

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace sunder {

/// The keys that every object has, as the core has read them.
struct CommonKeys {
    Vec3 scale{1};
    Material material;          ///< SceneKind::default_material unless `material` names another.
    std::optional<Vec4> color;  ///< Linear RGBA, from `color`.
    std::uint64_t seed = 0;     ///< The object's own `seed`, or else the scene's.
};

/// What differs between the copies of one plan.
struct Placement {
    std::string name;  ///< <name>_<k> for a copy.
    Pose pose;
};

/// One object of a scene that is playing. A kind that has work or state of its own derives from it.
class SceneObject {
public:
    explicit SceneObject(ObjectId id) : id_(id) {}
    virtual ~SceneObject() = default;

    /// How the world, its events and its feed name it.
    ObjectId id() const { return id_; }

    /// It runs after the step's events, and counts in the step's time.
    virtual Status before_step(SceneContext& /*stage*/) { return {}; }

private:
    ObjectId id_;
};

/// Adds `def` to the world with a look, and makes an `Object` of its id and of `more`.
template <class Object = SceneObject, class Def, class... More>
Result<std::unique_ptr<SceneObject>> add_object(SceneContext& context, const Def& def, const Look& look,
                                                More&&... more) {
    const auto id = context.world().add(def);
    if (!id) return id.error();
    if (const Status dressed = context.world().feeds().set_look(*id, look); !dressed) return dressed.error();
    return {std::make_unique<Object>(*id, std::forward<More>(more)...)};
}

/// What an object's keys said. Objects that differ only in name, position, rotation and repeat share one plan, and
/// it outlives a restart: so it keeps nothing that belongs to one world or one copy.
class ObjectPlan {
public:
    virtual ~ObjectPlan() = default;

    /// The core puts the object's name before the errors of these two.
    virtual Status prepare(SceneContext& /*stage*/) { return {}; }
    virtual Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const = 0;
};

/// What an event does when its time comes. The object is of the kind that read the event, and may be gone from the
/// world by then. An error stops the scene.
using ObjectAction = std::function<Status(SceneContext& context, SceneObject& object)>;
using WorldAction = std::function<Status(SceneContext& context)>;

/// One value of `do`. The core has read `at`, `do` and `object`.
template <class Action>
struct SceneCommand {
    std::string_view name;
    Action (*read)(const JsonField& event, const SceneNames& terms);
    std::string_view help;
};

struct SceneKind {
    std::string_view type;
    std::string_view help;
    std::unique_ptr<ObjectPlan> (*read)(const JsonField& keys, const CommonKeys& common, const SceneNames& terms);
    std::string_view default_material = "stone";
    /// Lower ranks are added first, whatever the file's order. A kind that ties objects together comes after them.
    int rank = 0;

    std::vector<SceneCommand<ObjectAction>> commands;       ///< Events with an `object` of this kind.
    std::vector<SceneCommand<WorldAction>> world_commands;  ///< Events with no `object`.
    /// Reads top-level keys of its own. The action, if there is one, runs before any object is added.
    WorldAction (*read_settings)(const JsonField& scene, const SceneNames& terms) = nullptr;
};

/// Every kind: see kinds/kinds.cpp.
const std::vector<SceneKind>& scene_kinds();

}  // namespace sunder

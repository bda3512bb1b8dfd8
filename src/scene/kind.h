// How a type of object plugs into scenes. A kind is a file or folder in kinds/ with a line in kinds/kinds.cpp;
// kinds/bodies/volume.cpp is the smallest. It works in three stages:
//
//   1. SceneKind::read turns an object's keys into an ObjectPlan. It is quick and opens no file, so that every
//      mistake in a scene shows at once. It asks for every key that it knows and never returns early.
//   2. ObjectPlan::prepare does the slow work, once for all copies: models, fractures, collision.
//   3. ObjectPlan::add puts one copy in the world, and gives the SceneObject that bakes and draws it.
#pragma once

#include "io/json_reader.h"
#include "scene/nodes.h"
#include "scene/stage.h"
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

/// One object of a scene that is playing.
class SceneObject {
public:
    virtual ~SceneObject() = default;

    /// How the world's events name it. Null for what is no object of the world, as a joint.
    virtual ObjectId id() const = 0;

    /// For work of its own. It runs after the step's events, and counts in the step's time.
    virtual Status before_step(Stage& /*stage*/) { return {}; }

    // These three are called only for a bake or a picture, so do no work for them ahead of time.

    /// Appends the nodes that are there now, parents before children. A bake calls it after every step, and gives
    /// what is not listed a scale of zero.
    virtual void list_nodes(Stage& stage, std::vector<PlacedNode>& nodes) = 0;

    /// Called just after list_nodes(), for a key that is new. What a key stands for must never change: a new mesh
    /// needs a new key.
    virtual NodeInfo describe_node(Stage& stage, NodeKey key) = 0;

    /// Return true after appending drawables to be drawn that way, and not by the nodes.
    virtual bool draw(Stage& /*stage*/, std::vector<Drawable>& /*drawables*/) { return false; }
};

/// What an object's keys said. Objects that differ only in name, position, rotation and repeat share one plan, and
/// it outlives a restart: so it keeps nothing that belongs to one world or one copy.
class ObjectPlan {
public:
    virtual ~ObjectPlan() = default;

    /// The core puts the object's name before the errors of these two.
    virtual Status prepare(Stage& /*stage*/) { return {}; }
    virtual Result<std::unique_ptr<SceneObject>> add(Stage& stage, const Placement& placement) const = 0;
};

/// What an event does when its time comes. The object is of the kind that read the event, and may be gone from the
/// world by then. An error stops the scene.
using ObjectAction = std::function<Status(Stage& stage, SceneObject& object)>;
using WorldAction = std::function<Status(Stage& stage)>;

/// One value of `do`. The core has read `at`, `do` and `object`.
template <class Action>
struct Verb {
    std::string_view name;
    Action (*read)(const JsonField& event, const SceneTerms& terms);
};

struct SceneKind {
    std::string_view type;
    std::unique_ptr<ObjectPlan> (*read)(const JsonField& keys, const CommonKeys& common, const SceneTerms& terms);
    std::string_view default_material = "stone";
    /// Lower ranks are added first, whatever the file's order. A kind that ties objects together comes after them.
    int rank = 0;

    std::vector<Verb<ObjectAction>> verbs;       ///< Events with an `object` of this kind.
    std::vector<Verb<WorldAction>> world_verbs;  ///< Events with no `object`.
    /// Reads top-level keys of its own. The action, if there is one, runs before any object is added.
    WorldAction (*read_settings)(const JsonField& scene, const SceneTerms& terms) = nullptr;
};

/// Every kind: see kinds/kinds.cpp.
const std::vector<SceneKind>& scene_kinds();

}  // namespace sunder

#include "core/errors.h"
#include "scene/player_state.h"
#include "sunder/world/panes.h"

#include <algorithm>

namespace sunder {

Result<std::unique_ptr<SceneRun>> SceneRun::start(const Script& script, const PlayerDef& def) {
    WorldDef world_def = script.world;
    world_def.physics.executor = def.executor;
    world_def.server = def.server;
    Result<World> world = World::create(world_def);
    SUNDER_TRY(world);
    for (const std::string& channel : script.terms.channels) SUNDER_TRY(world->physics().add_channel(channel));

    auto scene_run = std::make_unique<SceneRun>(*std::move(world), def);
    for (const WorldAction& setting : script.settings) SUNDER_TRY(setting(*scene_run));
    for (const ScriptObject& object : script.objects) {
        if (const Status added = scene_run->add(object); !added) return within(object.placement.name, added.error());
    }
    return scene_run;
}

Status SceneRun::add(const ScriptObject& object) {
    SharedPlan& shared = *object.plan;
    if (!shared.is_prepared) SUNDER_TRY(shared.plan->prepare(*this));
    shared.is_prepared = true;
    Result<std::unique_ptr<SceneObject>> added = shared.plan->add(*this, object.placement);
    SUNDER_TRY(added);
    if (shared.scale != Vec3(1)) scales_.emplace(object.placement.name, shared.scale);
    const ObjectId id = (*added)->id();
    adopt(object.placement.name, object.kind->type, *std::move(added));

    const std::vector<PaneId> fitted = world_.panes().fitted_in(id.as<DestructibleId>());
    for (std::size_t k = 0; k < fitted.size(); ++k) {
        adopt(text(object.placement.name, "_pane_", k), "glass", std::make_unique<SceneObject>(fitted[k]));
    }
    return {};
}

std::string SceneRun::new_name(std::string_view stem) {
    while (by_name_.contains(text(stem, '_', next_number_))) ++next_number_;
    return text(stem, '_', next_number_);
}

void SceneRun::adopt(std::string name, std::string_view type, std::unique_ptr<SceneObject> object) {
    const ObjectId id = object->id();
    by_name_.emplace(name, objects_.size());
    if (id) by_id_.emplace(id, objects_.size());
    played_.push_back({std::move(name), std::string(type), id});
    objects_.push_back(std::move(object));
}

Result<SceneObject*> SceneRun::object(std::string_view name) {
    const auto found = by_name_.find(name);
    if (found != by_name_.end()) return objects_[found->second].get();
    return fail(ErrorCode::not_found, '"', name, "\" has not been added yet; put it earlier in the file");
}

Vec3 SceneRun::scale_of(std::string_view name) const {
    const auto found = scales_.find(name);
    return found != scales_.end() ? found->second : Vec3(1);
}

std::uint32_t SceneRun::number_of(ObjectId object) const {
    const auto found = by_id_.find(object);
    return found != by_id_.end() ? found->second : no_index;
}

std::string_view SceneRun::name_of(ObjectId object) const {
    const std::uint32_t number = number_of(object);
    return number != no_index ? played_[number].name : std::string_view();
}

void SceneRun::warn(std::string message) {
    // A world that is full says so at every step.
    constexpr std::size_t most_kept = 100;
    if (warnings_.size() < most_kept && std::ranges::find(warnings_, message) == warnings_.end()) {
        warnings_.push_back(std::move(message));
    }
}

Status SceneRun::step() {
    for (std::size_t i = 0; i < objects_.size(); ++i) {
        if (const Status ready = objects_[i]->before_step(*this); !ready) return within(played_[i].name, ready.error());
    }
    SUNDER_TRY(dragger_.before_step(world_));
    SUNDER_TRY(world_.step());
    for (const Event& event : world_.events()) {
        if (event.type != EventType::warning) continue;
        const std::string_view name = name_of(event.object);
        warn(text(name, name.empty() ? "" : ": ", event.message));
    }
    return {};
}

void SceneRun::draw(std::size_t object, std::vector<Drawable>& drawables) {
    if (object >= played_.size()) return;
    painter_.follow(world_);
    painter_.draw(played_[object].id, drawables);
}

}  // namespace sunder

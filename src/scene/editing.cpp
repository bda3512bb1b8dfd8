// Changing a scene while it plays, and saving it.
#include "core/errors.h"
#include "io/relative_paths.h"
#include "scene/player_state.h"
#include "sunder/core/limits.h"
#include "sunder/io/files.h"

#include <algorithm>

namespace sunder {
namespace {

Result<Json> parse_keys(std::string_view json) {
    Result<Json> keys = parse_json(json);
    if (keys && keys->type() != Json::Type::object) return invalid("expected keys in braces, as {\"key\": value}");
    return keys;
}

Result<Json*> find_keys(Json& document, const Script& script, std::string_view name) {
    if (name.empty()) return &document;
    std::vector<std::string> names;
    for (const ScriptObject& object : script.objects) {
        Json& keys = document.find("objects")->items()[object.entry];
        if (object.placement.name == name || keys.find("name")->string() == name) return &keys;
        names.push_back(object.placement.name);
    }
    return unknown_name("object", name, names);
}

bool is_path_key(std::string_view key) {
    return key == "model" || key == "file" || key.ends_with("asset") || key.ends_with("_model") ||
           key.ends_with("_file");
}

void move_paths(Json& value, const std::string& old_owner, const std::string& new_owner) {
    for (std::size_t i = 0; i < value.items().size(); ++i) {
        Json& item = value.items()[i];
        if (item.type() != Json::Type::string) {
            move_paths(item, old_owner, new_owner);
        } else if (!value.keys().empty() && is_path_key(value.keys()[i])) {
            item = path_from(new_owner, path_beside(old_owner, item.string()));
        }
    }
}

}  // namespace

Json Player::State::whole_document() const {
    Json whole = document;
    for (const ScriptEvent& event : script.events) {
        if (event.added.is_null()) continue;
        Json* events = whole.find("events");
        (events != nullptr ? *events : whole.set("events", {})).push(event.added);
    }
    return whole;
}

void Player::lengthen_to(std::uint64_t steps) {
    Script& script = state_->script;
    if (steps <= script.steps) return;
    script.steps = static_cast<std::uint32_t>(std::min<std::uint64_t>(steps, limits::scene_steps));
    state_->document.set("duration", static_cast<double>(script.steps) / script.world.rate);
}

Status Player::forget_added_events() {
    Json document = state_->document;
    if (Json* events = document.find("events"); events != nullptr && events->items().size() > state_->own_events) {
        events->items().resize(state_->own_events);
    }
    return state_->open(std::move(document));
}

Status Player::add_event(std::string_view json) {
    constexpr double seconds_to_settle = 3;
    Script& script = state_->script;
    const std::uint64_t now = world().step_count();
    if (now >= limits::scene_steps) {
        return fail(ErrorCode::limit_exceeded, "the scene is past the limit of ", limits::scene_steps, " steps");
    }
    Result<Json> keys = parse_keys(json);
    SUNDER_TRY(keys);
    keys->set("at", static_cast<double>(now) / script.world.rate);
    const JsonReader reader(*keys);
    ScriptEvent event = read_event(reader.root(), script);
    SUNDER_TRY(reader.finish());

    event.place = "the added event";
    event.added = *keys;
    script.events.insert(std::ranges::upper_bound(script.events, now, {}, &ScriptEvent::step), std::move(event));
    if (now >= script.steps) lengthen_to(now + step_at(seconds_to_settle, script.world.rate));
    return {};
}

Result<std::string> Player::keys_of(std::string_view object) const {
    Json document = state_->whole_document();
    const Result<Json*> keys = find_keys(document, state_->script, object);
    SUNDER_TRY(keys);
    return pretty_json(**keys);
}

Status Player::set_keys(std::string_view object, std::string_view json) {
    const Result<Json> changes = parse_keys(json);
    SUNDER_TRY(changes);
    Json document = state_->whole_document();
    const Result<Json*> keys = find_keys(document, state_->script, object);
    SUNDER_TRY(keys);
    for (std::size_t i = 0; i < changes->keys().size(); ++i) {
        (*keys)->set(changes->keys()[i], changes->items()[i]);
        if (changes->items()[i].is_null()) (*keys)->erase(changes->keys()[i]);
    }
    SUNDER_TRY(state_->open(std::move(document)));
    if (object.empty() && changes->find("events") != nullptr) state_->own_events = state_->script.events.size();
    return {};
}

Status Player::save(const std::string& path) const {
    Json document = state_->whole_document();
    move_paths(document, state_->path, path);
    return write_file(path, pretty_json(document));
}

}  // namespace sunder

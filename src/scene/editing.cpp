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
    if (keys && !keys->is_object()) return invalid("expected keys in braces, as {\"key\": value}");
    return keys;
}

Result<Json*> find_keys(Json& document, const Script& script, std::string_view name) {
    if (name.empty()) return &document;
    std::vector<std::string> names;
    for (const ScriptObject& object : script.objects) {
        Json& keys = document["objects"][object.entry];
        if (object.placement.name == name || keys["name"] == Json(name)) return &keys;
        names.push_back(object.placement.name);
    }
    return unknown_name("object", name, names);
}

bool is_path_key(std::string_view key) {
    return key == "model" || key == "file" || key == "root" || key == "animations" || key.ends_with("asset") ||
           key.ends_with("_model") || key.ends_with("_file");
}

/// `key` is the one that `value`, or the list that it is in, stands under.
void move_paths(Json& value, std::string_view key, const std::string& old_owner, const std::string& new_owner) {
    const auto is_schema_file = [&] {
        return key == "$schema" && value.get<std::string>().find(':') == std::string::npos;
    };
    if (value.is_string() && (is_path_key(key) || is_schema_file())) {
        value = path_from(new_owner, path_beside(old_owner, value.get<std::string>()));
    }
    if (!value.is_structured()) return;
    for (const auto& item : value.items()) {
        move_paths(item.value(), value.is_object() ? item.key() : key, old_owner, new_owner);
    }
}

}  // namespace

Json Player::State::whole_document() const {
    Json whole = document;
    for (const ScriptEvent& event : script.events) {
        if (!event.added.is_null()) whole["events"].push_back(event.added);
    }
    return whole;
}

void Player::lengthen_to(std::uint64_t steps) {
    Script& script = state_->script;
    if (steps <= script.steps) return;
    script.steps = static_cast<std::uint32_t>(std::min<std::uint64_t>(steps, limits::scene_steps));
    state_->document["duration"] = static_cast<double>(script.steps) / script.world.rate;
}

Status Player::forget_added_events() {
    Json document = state_->document;
    if (const auto events = document.find("events"); events != document.end() && events->size() > state_->own_events) {
        events->get_ref<Json::array_t&>().resize(state_->own_events);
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
    (*keys)["at"] = static_cast<double>(now) / script.world.rate;
    const JsonReader reader(*keys);
    ScriptEvent event = read_event(reader.root(), script);
    SUNDER_TRY(reader.finish());

    event.place = "the added event";
    event.added = *keys;
    script.events.insert(std::ranges::upper_bound(script.events, now, {}, &ScriptEvent::step), std::move(event));
    ++state_->revision;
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
    for (const auto& [key, value] : changes->items()) {
        (**keys)[key] = value;
        if (value.is_null()) (*keys)->erase(key);
    }
    SUNDER_TRY(state_->open(std::move(document)));
    if (object.empty() && changes->contains("events")) state_->own_events = state_->script.events.size();
    return {};
}

std::uint64_t Player::revision() const {
    return state_->revision;
}

SceneDraft Player::draft() const {
    return {compact_json(state_->whole_document()), state_->own_events};
}

Status Player::restore(const SceneDraft& draft) {
    Result<Json> document = parse_keys(draft.json);
    SUNDER_TRY(document);
    SUNDER_TRY(state_->open(*std::move(document)));
    state_->own_events = std::min(draft.own_events, state_->script.events.size());
    return {};
}

Status Player::save(const std::string& path) const {
    Json document = state_->whole_document();
    move_paths(document, "", state_->path, path);
    return write_file(path, pretty_json(document));
}

}  // namespace sunder

// Settings are found by reading the scene again and noting what its kinds ask for, so no list of them is kept.
#include "sunder/scene/settings.h"

#include "core/errors.h"
#include "scene/player_state.h"
#include "sunder/world/cables.h"

#include <algorithm>
#include <charconv>

namespace sunder {
namespace {

/// Where in the file a group of settings lies.
struct Source {
    std::string prefix;
    std::string title;
};

std::string text_at(const Json& keys, std::string_view key, std::string_view absent = {}) {
    return keys.contains(key) && keys[key].is_string() ? keys[key].get<std::string>() : std::string(absent);
}

Json& member(Json& keys, std::string_view key) {
    if (keys[key].is_null()) keys[key] = Json::object();
    return keys[key];
}

/// Also gives a built-in material an entry in `document`, so that its values are asked for.
Result<std::vector<Source>> sources_of(const Player::State& state, Json& document, std::string_view name) {
    std::vector<Source> sources{{}};
    if (!name.empty()) {
        const std::vector<ScriptObject>& objects = state.script.objects;
        const auto found =
            std::ranges::find(objects, name, [](const ScriptObject& o) -> auto& { return o.placement.name; });
        if (found == objects.end()) return fail(ErrorCode::not_found, "the scene's file has no object \"", name, '"');
        const Json& keys = document["objects"][found->entry];
        const std::string material = text_at(keys, "material", found->kind->default_material);
        member(member(document, "materials"), material);
        sources = {{text("objects[", found->entry, "].")}, {text("materials.", material, '.'), "material " + material}};
    }
    for (std::size_t i = 0; i < state.own_events; ++i) {
        const Json& event = document["events"][i];
        const bool is_target = !name.empty() && text_at(event, "target") == name;
        if (text_at(event, "object") != name && !is_target) continue;
        sources.push_back({text("events[", i, "]."), text(text_at(event, "do"), " at ", event.value("at", 0.0), " s")});
    }
    return sources;
}

/// Nothing for what names a thing or is not the source's own.
std::optional<Setting> setting_in(const Source& source, const AskedValue& asked) {
    if (!asked.path.starts_with(source.prefix)) return std::nullopt;
    const std::string key = asked.path.substr(source.prefix.size());
    const std::size_t dot = key.rfind('.');
    for (const char* label : {"name", "type", "do", "version", "description", "$schema"}) {
        if (key == label) return std::nullopt;
    }
    if (source.prefix.empty() && dot != std::string::npos &&
        (key.starts_with("objects[") || key.starts_with("events[") || key.starts_with("materials."))) {
        return std::nullopt;
    }
    Setting setting{.path = asked.path,
                    .group = source.title,
                    .name = key.substr(dot + 1),
                    .type = static_cast<Setting::Type>(asked.type),
                    .given = asked.given,
                    .low = asked.low,
                    .high = asked.high,
                    .text = asked.value.is_string() ? asked.value.get<std::string>() : "",
                    .choices = asked.choices};
    if (dot != std::string::npos) setting.group += text(source.title.empty() ? "" : ": ", key.substr(0, dot));
    // A plain value is its own one item.
    for (const Json& item : asked.value)
        setting.numbers.push_back(item.is_number() ? item.get<double>() : item == true);
    if (setting.numbers.empty()) setting.numbers = {0};
    return setting;
}

/// A cable's length and a body's mass have no default until they are in a world.
void fill_in(Setting& setting, const World& world, ObjectId object) {
    if (setting.given || !setting.group.empty()) return;
    if (setting.name == "length" && object.kind == ObjectKind::cable) {
        if (const Result<float> length = world.cables().length(object.as<CableId>())) setting.numbers = {*length};
    } else if (setting.name == "mass") {
        if (const Result<BodyMass> body = world.physics().mass(object.as<BodyId>())) setting.numbers = {body->mass};
    }
}

Json value_of(const Setting& setting) {
    if (setting.type == Setting::Type::text) return setting.text;
    if (setting.numbers.size() != 1) return setting.numbers;
    return setting.type == Setting::Type::flag ? Json(setting.numbers[0] != 0) : Json(setting.numbers[0]);
}

/// The first key of a path. One that is there already may have dots in it.
std::string_view first_key(const Json& keys, std::string_view path) {
    for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
         end = path.find_last_of(".[", end - 1)) {
        if (keys.contains(path.substr(0, end))) return path.substr(0, end);
    }
    return path.substr(0, path.find_first_of(".["));
}

/// Makes the objects on the way. Null removes a key, and an object that is then empty. False if the path leads nowhere.
bool write(Json& place, std::string_view path, const Json& value) {
    if (path.empty()) {
        place = value;
        return true;
    }
    if (path.starts_with('[')) {
        std::size_t index = 0;
        const char* end = std::from_chars(path.data() + 1, path.data() + path.size(), index).ptr;
        path.remove_prefix(end - path.data());
        return path.starts_with(']') && place.is_array() && index < place.size() &&
               write(place[index], path.substr(1), value);
    }
    if (!place.is_object()) return false;
    if (path.starts_with('.')) path.remove_prefix(1);
    const std::string_view key = first_key(place, path);
    Json& inner = member(place, key);
    const bool written = write(inner, path.substr(key.size()), value);
    if (inner.is_null() || (inner.is_object() && inner.empty())) place.erase(key);
    return written;
}

}  // namespace

Result<std::vector<Setting>> settings_of(const Player& player, std::string_view object) {
    const Player::State& state = player.state();
    Json document = state.document;
    const Result<std::vector<Source>> sources = sources_of(state, document, object);
    SUNDER_TRY(sources);
    JsonNotes notes;
    SUNDER_TRY(read_script(document, state.path, nullptr, &notes));

    std::vector<Setting> settings;
    for (const Source& source : *sources) {
        for (const AskedValue& value : notes.values) {
            std::optional<Setting> setting = setting_in(source, value);
            if (setting && std::ranges::find(settings, value.path, &Setting::path) == settings.end()) {
                settings.push_back(*std::move(setting));
            }
        }
    }
    const auto played = std::ranges::find(player.objects(), object, &PlayedObject::name);
    if (played == player.objects().end()) return settings;
    for (Setting& setting : settings) fill_in(setting, player.world(), played->id);
    return settings;
}

Status apply(Player& player, const Setting& setting) {
    constexpr std::size_t longest_path = 1000;
    Json document = player.state().whole_document();
    if (setting.path.size() > longest_path ||
        !write(document, setting.path, setting.given ? value_of(setting) : Json())) {
        return fail(ErrorCode::not_found, "the scene has no place \"", setting.path, "\"; take one from settings_of()");
    }
    return player.state().open(std::move(document));
}

}  // namespace sunder

// The outline of scenes as a JSON Schema. It passes every scene that Sunder reads; what depends on several keys at
// once, or on the names in a scene, only Sunder checks.
#include "core/errors.h"
#include "scene/reference/outline.h"

#include <array>
#include <cmath>
#include <limits>
#include <map>

namespace sunder {
namespace {

Json any_of(Json schemas) {
    return schemas.size() == 1 ? schemas[0] : Json::object({{"anyOf", std::move(schemas)}});
}

Json schema_of_form(const ValueForm& form) {
    constexpr std::array types{"boolean", "integer", "number", "string"};
    Json one = Json::object({{"type", types[static_cast<std::size_t>(form.type)]}});
    if (form.low == std::numeric_limits<float>::min()) {
        one["exclusiveMinimum"] = 0;
    } else if (std::isfinite(form.low)) {
        one["minimum"] = form.low;
    }
    if (std::isfinite(form.high)) one["maximum"] = form.high;
    if (!form.choices.empty()) one["enum"] = form.choices;
    if (form.count == 1) return one;
    return Json::object({{"type", "array"}, {"items", one}, {"minItems", form.count}, {"maxItems", form.count}});
}

/// `then` applies to an object whose `key` has this value.
Json where(std::string_view key, const std::string& value, Json then) {
    Json test;
    test["properties"][key]["const"] = value;
    test["required"].push_back(key);
    return Json::object({{"if", test}, {"then", std::move(then)}});
}

class SchemaWriter {
public:
    Json scene(const SceneOutline& outline) {
        Json schema = Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Sunder scene"}});
        schema.update(object(outline.scene));
        schema["properties"]["objects"] = Json::object({{"type", "array"}, {"items", objects(outline)}});
        schema["properties"]["events"] = Json::object({{"type", "array"}, {"items", events(outline)}});
        schema["definitions"] = definitions_;
        return schema;
    }

private:
    /// Each object that is nested in another is written once.
    Json shared(const std::string& stem, const Json& schema) {
        const auto [entry, is_new] = names_.try_emplace(compact_json(schema), stem);
        for (int n = 2; is_new && definitions_.contains(entry->second); ++n) entry->second = text(stem, '_', n);
        definitions_[entry->second] = schema;
        return Json::object({{"$ref", "#/definitions/" + entry->second}});
    }

    Json value(const KeyOutline& key, const std::string& stem) {
        Json forms = Json::array();
        for (const ValueForm& form : key.forms) {
            forms.push_back(schema_of_form(form));
            if (key.open_ended && !form.choices.empty()) forms.push_back(schema_of_form({form.type}));
        }
        if (!key.keys.empty()) forms.push_back(shared(stem, object(key)));
        for (const KeyOutline& item : key.item) {
            forms.push_back(Json::object({{"type", "array"}, {"items", value(item, stem)}}));
        }
        return any_of(std::move(forms));
    }

    Json described(const KeyOutline& key) {
        std::string words = key.help;
        if (!key.unit.empty()) words += text(" Unit: ", key.unit, '.');
        if (!key.otherwise.empty()) words += text(" Default: ", key.otherwise, '.');
        Json schema = Json::object({{"description", words}});
        if (!key.usual.is_null()) schema["default"] = key.usual;
        // What stands beside a reference is ignored.
        const Json forms = value(key, key.name.empty() ? "named" : key.name);
        schema.update(forms.contains("$ref") ? Json::object({{"allOf", Json::array({forms})}}) : forms);
        return schema;
    }

    Json object(const KeyOutline& outline) {
        Json schema = Json::object({{"type", "object"}, {"properties", Json::object()}});
        for (const KeyOutline& key : outline.keys) {
            if (!key.name.empty()) schema["properties"][key.name] = described(key);
            if (key.required) schema["required"].push_back(key.name);
        }
        schema["additionalProperties"] = outline.open_ended ? described(outline.keys.front()) : Json(false);
        return schema;
    }

    /// What all objects, or all events, have. The key `chooser` says which other keys belong.
    Json family(const KeyOutline& common, std::string_view chooser, const Json& choices) {
        Json schema = object(common);
        schema.erase("additionalProperties");
        schema["properties"][chooser]["enum"] = choices;
        schema["required"].push_back(chooser);
        return schema;
    }

    Json member(const KeyOutline& own, const KeyOutline& common, std::string_view chooser) {
        Json schema = object(own);
        schema["properties"][chooser]["description"] = own.help;
        for (const KeyOutline& key : common.keys) schema["properties"][key.name] = true;
        return schema;
    }

    Json objects(const SceneOutline& outline) {
        Json names;
        Json cases;
        for (const KeyOutline& type : outline.types) {
            names.push_back(type.name);
            cases.push_back(where("type", type.name, member(type, outline.every_object, "type")));
        }
        Json schema = family(outline.every_object, "type", names);
        schema["allOf"] = cases;
        return schema;
    }

    /// A schema cannot look up the type of an event's `object`, so the keys for any type pass.
    Json events(const SceneOutline& outline) {
        Json variants;
        for (const CommandOutline& command : outline.commands) {
            Json keys = member(command.keys, outline.every_event, "do");
            if (!command.types.empty()) {
                keys["properties"]["object"] = Json::object({{"description", "Its name."}, {"type", "string"}});
                keys["required"].push_back("object");
            }
            variants[command.keys.name].push_back(keys);
        }
        Json names;
        Json cases;
        for (const auto& command : variants.items()) {
            names.push_back(command.key());
            cases.push_back(where("do", command.key(), any_of(command.value())));
        }
        Json schema = family(outline.every_event, "do", names);
        schema["allOf"] = cases;
        return schema;
    }

    Json definitions_ = Json::object();
    std::map<std::string, std::string> names_;  ///< Of the definitions, by their text.
};

}  // namespace

std::string scene_schema(const SceneOutline& outline) {
    return pretty_json(SchemaWriter().scene(outline));
}

}  // namespace sunder

#include "io/json_outline.h"

#include "sunder/core/id.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <set>
#include <unordered_map>

namespace sunder {
namespace {

constexpr std::string_view sample_name = "name_of_your_own";

/// "a.b[0]" is "a.b" and then "[0]", and "a.b" is "a" and then "b".
std::pair<std::string, std::string> split_last(const std::string& path) {
    const std::size_t at = path.find_last_of(".[");
    if (at == std::string::npos) return {"", path};
    return {path.substr(0, at), path.substr(path[at] == '.' ? at + 1 : at)};
}

/// Makes the objects and lists on the way.
Json& place_at(Json& document, const std::string& path) {
    if (path.empty()) return document;
    const auto [outer, last] = split_last(path);
    Json& parent = place_at(document, outer);
    const bool in_list = last.starts_with('[');
    if (in_list ? !parent.is_array() : !parent.is_object()) parent = in_list ? Json::array() : Json::object();
    return in_list ? parent[0] : parent[last];
}

/// Infinity and no_index stand for "none", and so does empty text.
bool can_be_written(const Json& value) {
    if (value.is_number()) return std::isfinite(value.get<double>()) && value.get<double>() != no_index;
    return !value.is_string() || !value.get<std::string>().empty();
}

class Outliner {
public:
    Outliner(const ReadFormat& read, const Json& document, const std::string& path,
             std::span<const std::string_view> left_out)
        : read_(read), left_out_(left_out) {
        numbers_[path] = 0;
        places_.push_back({.path = path});
        run(document);
        // Trying one place adds others.
        for (std::size_t next = 1; next != places_.size(); ++next) try_values(places_[next]);
    }

    KeyOutline outline(std::size_t number = 0) const {
        const Place& place = places_[number];
        KeyOutline key = place.key;
        key.required = key.required && is_always_required(place);
        if (key.required || !key.otherwise.empty() || !can_be_written(key.usual)) key.usual = nullptr;
        for (ValueForm& form : key.forms) form.high = key.open_ended ? infinity : form.high;
        for (const std::size_t inner : place.inner) {
            KeyOutline part = outline(inner);
            if (part.name.starts_with('[')) {
                key.item = {{.open_ended = part.open_ended, .forms = part.forms, .keys = part.keys, .item = part.item}};
            } else {
                if (part.name == sample_name) part.name.clear();
                key.keys.push_back(std::move(part));
            }
        }
        return key;
    }

private:
    struct Place {
        std::string path;
        std::size_t first_run = 0;  ///< In whose document it is asked for.
        KeyOutline key;
        std::vector<std::size_t> inner;
    };

    struct Run {
        Json document;
        std::set<std::string> required;
    };

    /// Null for what lies outside the object, or is left out.
    Place* find_or_add(const std::string& path) {
        if (const auto found = numbers_.find(path); found != numbers_.end()) return &places_[found->second];
        if (path.size() <= places_[0].path.size()) return nullptr;
        const auto [outer, name] = split_last(path);
        Place* parent = find_or_add(outer);
        if (parent == nullptr || (outer == places_[0].path && std::ranges::count(left_out_, name) > 0)) return nullptr;
        parent->inner.push_back(numbers_[path] = places_.size());
        return &places_.emplace_back(Place{path, runs_.size() - 1, {.name = name}});
    }

    void take(const FieldNote& note, KeyOutline& key) {
        using enum FieldNote::Kind;
        if (note.kind == help && key.help.empty()) {
            key.help = note.text;
            key.unit = note.unit;
        }
        if (note.kind == otherwise && key.otherwise.empty()) key.otherwise = note.text;
        if (note.kind == open_ended) key.open_ended = true;
        if (note.kind == required) {
            key.required = true;
            runs_.back().required.insert(note.path);
        }
    }

    static void take(const AskedValue& value, KeyOutline& key) {
        if (!value.given && key.usual.is_null()) key.usual = value.value;
        const auto is_alike = [&](const ValueForm& form) {
            return form.type == value.type && form.count == value.count;
        };
        if (std::ranges::any_of(key.forms, is_alike)) return;
        key.forms.push_back({value.type, value.count, value.low, value.high, value.choices});
    }

    void run(const Json& document) {
        runs_.push_back({document});
        JsonNotes notes;
        read_(document, notes);
        for (const FieldNote& note : notes.fields) {
            if (Place* place = find_or_add(note.path)) take(note, place->key);
        }
        for (const AskedValue& value : notes.values) {
            if (Place* place = find_or_add(value.path)) take(value, place->key);
        }
    }

    void try_values(const Place& place) {
        Json document = runs_[place.first_run].document;
        const auto try_value = [&](const Json& value) {
            place_at(document, place.path) = value;
            run(document);
        };
        const Json object = Json::object({{sample_name, Json::object()}});
        for (const Json& value : {object, Json::array({object}), Json(1), Json(sample_name)}) try_value(value);
        if (place.key.forms.empty() || place.key.open_ended) return;
        for (const std::string& choice : std::vector(place.key.forms[0].choices)) try_value(choice);
    }

    /// Some keys are needed only beside others, or only without them.
    bool is_always_required(const Place& place) const {
        const std::string outer = split_last(place.path).first;
        return std::ranges::all_of(runs_, [&](const Run& run) {
            Json document = run.document;
            const Json& parent = place_at(document, outer);
            return !parent.is_object() || parent.contains(place.key.name) || run.required.contains(place.path);
        });
    }

    const ReadFormat& read_;
    std::span<const std::string_view> left_out_;
    std::deque<Place> places_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::deque<Run> runs_;
};

}  // namespace

KeyOutline outline_of(const ReadFormat& read, const Json& document, const std::string& path,
                      std::span<const std::string_view> left_out) {
    return Outliner(read, document, path, left_out).outline();
}

}  // namespace sunder

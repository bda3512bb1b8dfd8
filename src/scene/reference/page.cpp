// The outline of scenes as a page of the manual.
#include "core/errors.h"
#include "scene/reference/outline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace sunder {
namespace {

constexpr std::string_view page_opening = R"(# Scene keys

<!-- `sunder schema --markdown` writes this page. To change it, change the help beside a key in src/scene/. -->

Every key that a [scene](scenes.md) takes. `a.b` is the key `b` of the object `a`, and `a[].b` is that of each item of the
list `a`. Brackets stand for a list of any length. A key of an object is required only where that object is given.
)";

void append_listed(std::string& list, std::string_view separator, const std::string& item) {
    list += text(list.empty() ? "" : separator, item);
}

std::string range_words(const ValueForm& form) {
    if (form.low == std::numeric_limits<float>::min()) return " above 0";
    if (std::isfinite(form.high)) return text(" from ", form.low, " to ", form.high);
    const bool is_plain = !std::isfinite(form.low) || (form.type == AskedValue::Type::whole && form.low == 0);
    return is_plain ? "" : text(" from ", form.low);
}

std::string form_words(const ValueForm& form, bool open_ended) {
    constexpr std::array types{"true or false", "whole number", "number", "text"};
    std::string choices;
    for (const std::string& choice : form.choices) append_listed(choices, ", ", text('`', choice, '`'));
    if (!choices.empty()) return choices + (open_ended ? ", or one of the scene's" : "");
    const char* type = types[static_cast<std::size_t>(form.type)];
    return (form.count > 1 ? text(form.count, ' ', type, 's') : type) + range_words(form);
}

std::string type_words(const KeyOutline& key) {
    std::string words;
    for (const ValueForm& form : key.forms) append_listed(words, ", or ", form_words(form, key.open_ended));
    if (!key.keys.empty()) append_listed(words, ", or ", "object");
    for (const KeyOutline& item : key.item) append_listed(words, ", or ", text('[', type_words(item), ", ...]"));
    return words;
}

std::string default_words(const KeyOutline& key) {
    if (key.required) return "required";
    if (key.usual.is_null()) return key.otherwise;
    std::string words;
    // A plain value is its own one item.
    for (const Json& item : key.usual)
        append_listed(words, ", ", item.is_string() ? item.get<std::string>() : item.dump());
    return key.usual.is_array() ? text("`[", words, "]`") : text('`', words, '`');
}

class PageWriter {
public:
    /// `level` is that of the heading.
    void section(std::size_t level, const std::string& title, const std::string& words,
                 const KeyOutline& outline = {}) {
        page += text('\n', std::string(level, '#'), ' ', title, '\n');
        if (!words.empty()) page += text('\n', words, '\n');
        title_ = title;
        if (outline.keys.empty()) return;
        page += "\n| Key | Value | Default | Unit | Meaning |\n|---|---|---|---|---|\n";
        for (const KeyOutline& key : outline.keys) rows(key, key.name);
    }

    std::string page{page_opening};

private:
    /// Keys that have been listed, and where.
    struct Listed {
        std::vector<KeyOutline> keys;
        std::string link;
    };

    std::string link_to(const std::string& path) const {
        std::string anchor;
        for (const char letter : title_) {
            if (letter != ',' && letter != '(' && letter != ')')
                anchor += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
        }
        return text('`', path, "` under [", title_, "](#", anchor, ')');
    }

    void rows(const KeyOutline& key, const std::string& path) {
        const bool is_in_items = key.keys.empty() && !key.item.empty();
        const std::vector<KeyOutline>& inner = is_in_items ? key.item[0].keys : key.keys;
        const auto earlier = std::ranges::find(listed_, inner, &Listed::keys);
        const bool is_listed = earlier != listed_.end();
        page += text("| `", path, "` | ", type_words(key), " | ", default_words(key), " | ", key.unit, " | ", key.help,
                     is_listed ? text(" Its keys are those of ", earlier->link, '.') : "", " |\n");
        if (is_listed || inner.empty()) return;
        listed_.push_back({inner, link_to(path)});
        if (key.open_ended) return rows(inner.front(), path + ".<name>");
        for (const KeyOutline& part : inner) rows(part, text(path, is_in_items ? "[]." : ".", part.name));
    }

    std::string title_;
    std::vector<Listed> listed_;
};

}  // namespace

std::string scene_keys_page(const SceneOutline& outline) {
    PageWriter writer;
    writer.section(2, "Top level", "These stand beside the lists `objects` and `events`.", outline.scene);
    writer.section(2, "Objects", "Every object has a `type`, which is one of those below, and takes these keys.",
                   outline.every_object);
    for (const KeyOutline& type : outline.types) writer.section(3, type.name, type.help, type);
    writer.section(2, "Events",
                   "Every event has a `do`, which is one of those below. Where a heading has types, it names one such "
                   "in `object`.",
                   outline.every_event);
    for (const CommandOutline& command : outline.commands) {
        std::string types;
        for (const std::string& type : command.types) append_listed(types, ", ", type);
        if (command.types.size() == outline.types.size()) types = "any object";
        writer.section(3, command.keys.name + (types.empty() ? "" : text(" (", types, ')')), command.keys.help,
                       command.keys);
    }
    return writer.page;
}

}  // namespace sunder

#include "kit_options.h"

#include "core/errors.h"
#include "io/text_lines.h"

namespace sunder {
namespace {

/// It is read as a scene's would be, so the keys and the errors are the same.
Result<NamedRule> parse_rule(std::string_view rest) {
    Json keys = Json::object();
    while (!rest.empty()) {
        std::string_view entry = take_until(rest, ',');
        const std::string key(trimmed(take_until(entry, '=')));
        const std::string value(trimmed(entry));
        if (value.empty()) return invalid("expected keys with values, as node=beam*,pattern=splinters");
        double number = 0;
        const bool is_number = key != "node" && key != "render_material" && parse_vector(value, {&number, 1});
        keys[key] = is_number ? Json(number) : Json(value);
    }
    const JsonReader reader(keys);
    NamedRule rule = read_rule(reader.root(), {.materials = built_in_materials()});
    SUNDER_TRY(reader.finish());
    return rule;
}

}  // namespace

void KitOptions::declare(Options& options) {
    options.start_group("Parts");
    options.choice("--preset", preset, preset_names(),
                   "Chooses the material, the pattern and the walls. Other options override it");
    options.choice("--split", split, {"none", "parts"},
                   "With parts, each plank or brick comes away as it was modelled");
    const auto take_rule = [this](const std::string& value) -> Status {
        const Result<NamedRule> rule = parse_rule(value);
        SUNDER_TRY(rule);
        rules.push_back(*rule);
        return {};
    };
    options
        .add("--rule", "KEY=VALUE,...",
             "For a node or a render_material: its material, pattern, piece_size, split or jagged; or a role of "
             "unbreakable, "
             "decoration or glass",
             take_rule)
        .repeatable();
    options.number("--gap", "G", gap, 1e-9, 1e6, "Bond parts this near each other (default: a hundredth of the model)");
}

}  // namespace sunder

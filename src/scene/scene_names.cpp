// The names that a scene defines, and reading the keys that use them.
#include "core/errors.h"
#include "core/portable_math.h"
#include "io/relative_paths.h"
#include "physics/profile_names.h"
#include "scene/script.h"
#include "sunder/io/files.h"

#include <algorithm>
#include <charconv>

namespace sunder {
namespace {

void read_material_keys(const JsonField& keys, Material& material) {
    keys["density"].help("Mass for each volume.", "kg/m³").read_positive(material.density);
    keys["tension"].help("Its strength when it is pulled.", "Pa").read_positive(material.tension);
    keys["compression"].help("Its strength when it is pressed.", "Pa").read_positive(material.compression);
    keys["shear"].help("Its strength when it is sheared.", "Pa").read_positive(material.shear);
    keys["friction"].help("The coefficient.").read_not_negative(material.friction);
    keys["restitution"].help("How much it bounces.").read_between(material.restitution, 0, 1);
    keys["solidity"]
        .help("The closing speed of the gentlest contact that does damage.", "m/s")
        .read_not_negative(material.solidity);
    keys["stiffness"]
        .help("Young's modulus, by which materials share a load.", "Pa")
        .otherwise("that of the most similar built-in material")
        .read_positive(material.stiffness);
    keys.check(validate(material));
}

void read_channels(const JsonField& list, std::vector<std::string>& channels) {
    const std::vector<JsonField> items = list.items();
    if (items.size() > max_custom_channels) {
        return list.refuse(fail(ErrorCode::limit_exceeded, "a scene may name up to ", max_custom_channels));
    }
    for (const JsonField& item : items) {
        std::string name;
        if (!item.required().read(name)) continue;
        if (name.empty() || name == "default") item.expected("another name");
        if (std::ranges::find(channels, name) == channels.end()) channels.push_back(std::move(name));
    }
}

bool read_response(const JsonField& field, Response& out) {
    return field.read_choice(out, {"ignore", "overlap", "block"});
}

bool parse_hex_color(std::string_view hex, Vec4& out) {
    if (!hex.starts_with('#') || (hex.size() != 7 && hex.size() != 9)) return false;
    Vec4 color{1};
    hex.remove_prefix(1);
    for (int channel = 0; !hex.empty(); ++channel, hex.remove_prefix(2)) {
        unsigned byte = 0;
        const std::string_view pair = hex.substr(0, 2);
        const char* const end = pair.data() + pair.size();
        if (std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16).ptr != end) return false;
        const double value = byte / 255.0;
        const double linear = value <= 0.04045 ? value / 12.92 : portable::pow((value + 0.055) / 1.055, 2.4);
        color[channel] = static_cast<float>(channel == 3 ? value : linear);
    }
    out = color;
    return true;
}

}  // namespace

SceneNames read_scene_names(const JsonField& scene, const std::string& path) {
    SceneNames terms{.path = path,
                     .materials = built_in_materials(),
                     .channels = {"world_static", "world_dynamic", "physics_body", "pawn", "ragdoll", "destructible",
                                  "debris", "trigger", "cable", "projectile", "visibility", "camera"}};
    const JsonField materials = scene["materials"].help("New materials, and changes to the built-in ones.");
    for (const std::string& name : materials.keys()) {
        const auto known = std::ranges::find(terms.materials, name, &Material::name);
        read_material_keys(materials[name].help("A new name starts as stone, and looks like concrete. A built-in one "
                                                "keeps its look, and the values that are not given."),
                           known != terms.materials.end() ? *known : terms.materials.emplace_back(Material{name}));
    }
    read_channels(scene["channels"].help("Names of up to 32 more collision channels."), terms.channels);
    return terms;
}

bool SceneNames::read_material(const JsonField& field, Material& out) const {
    std::vector<std::string> names(materials.size());
    std::ranges::transform(materials, names.begin(), &Material::name);
    const std::optional<std::size_t> index =
        field.open_ended().choice(names, static_cast<std::size_t>(std::ranges::find(names, out.name) - names.begin()));
    if (index) out = materials[*index];
    return index.has_value();
}

bool SceneNames::read_channel(const JsonField& field, Channel& out) const {
    const std::optional<std::size_t> index = field.open_ended().choice(channels, static_cast<std::size_t>(out));
    if (index) out = static_cast<Channel>(*index);
    return index.has_value();
}

bool SceneNames::read_object(const JsonField& field, std::string& out, std::string_view type) const {
    std::string name;
    if (!field.read(name)) return false;
    const auto found = objects.find(name);
    if (found == objects.end()) {
        if (field.has_failed()) return false;
        std::vector<std::string> names;
        names.reserve(objects.size());
        for (const auto& object : objects) names.push_back(object.first);
        field.refuse(unknown_name("object", name, names));
        return false;
    }
    if (!type.empty() && found->second != type) {
        field.refuse(invalid('"', name, "\" is a ", found->second, "; name a ", type));
        return false;
    }
    out = std::move(name);
    return true;
}

bool SceneNames::read_path(const JsonField& field, std::string& out) const {
    std::string written;
    if (!field.read(written)) return false;
    if (written.empty()) field.expected("the path of a file");
    if (!written.empty()) out = path_beside(path, written);
    return !written.empty();
}

void SceneNames::read_collision(const JsonField& keys, CollisionProfile& out) const {
    if (const std::optional<std::size_t> index =
            keys["profile"]
                .help("A channel and its responses, which the next keys then change.")
                .otherwise("that of its type")
                .choice(profile_names())) {
        out = *built_in_profile(profile_names()[*index]);
    }
    read_channel(keys["channel"].help("The collision channel that it is on."), out.channel);
    keys["collision"]
        .help("Whether it collides, is found by queries, or both.")
        .read_choice(out.mode, {"off", "query_only", "simulation_only", "both"});

    const JsonField responses = keys["responses"].help(
        "What it does on meeting each channel. Of the two responses of a pair, the weaker wins.");
    Response response = Response::block;
    const JsonField others = responses.open_ended()["default"];
    others.help("The name is a channel's, or `default` for those that are not named.").otherwise("the profile's");
    if (read_response(others, response)) {
        out.blocks = response == Response::block ? all_channels : 0;
        out.overlaps = response == Response::overlap ? all_channels : 0;
    }
    for (std::size_t i = 0; i < channels.size(); ++i) {
        const JsonField field = responses[channels[i]].help("To this channel.").otherwise("as `default`");
        if (read_response(field, response)) out = out.with(static_cast<Channel>(i), response);
    }
}

bool read_color(const JsonField& field, Vec4& out) {
    if (!field) return false;
    if (std::string hex; field.is_string() && field.read(hex) && parse_hex_color(hex, out)) return true;
    std::vector<float> numbers;
    if (field.is_array() && field.read(numbers) && (numbers.size() == 3 || numbers.size() == 4) &&
        std::ranges::all_of(numbers, [](float number) { return number >= 0 && number <= 1; })) {
        numbers.resize(4, 1);
        out = {numbers[0], numbers[1], numbers[2], numbers[3]};
        return true;
    }
    field.expected("a colour, as \"#ff8800\" or as three or four numbers from 0 to 1");
    return false;
}

Result<ObjectId> SceneContext::id_of(std::string_view name) {
    const Result<SceneObject*> found = object(name);
    SUNDER_TRY(found);
    return (*found)->id();
}

}  // namespace sunder

#include "sources.h"

#include "keys.h"
#include "sunder/io/cooked_file.h"
#include "sunder/io/files.h"
#include "sunder/io/model.h"
#include "sunder/io/rigs.h"

#include <algorithm>
#include <filesystem>

namespace sunder::viewer {
namespace {

std::filesystem::path path_of(const std::string& name) {
    return std::u8string(name.begin(), name.end());
}

std::string text_of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<Keys> model_object(const std::string& path) {
    const Result<Model> model = load_model(path, {.decode_textures = false});
    if (!model) return model.error();
    const Aabb box = bounds(merge_nodes(*model));
    // What would be lost on the floor, or would not fit it, is made two metres across.
    const float size = glm::length(box.size());
    const bool cooked = is_cooked_path(path);
    const float scale = !cooked && size > 0 && (size < 0.1F || size > 60) ? 2 / size : 1;

    Keys object;
    object.text("name", "model").text("model", text_of(path_of(path).filename())).number("scale", scale);
    // A prop whose parts are animated also reads as a rig, but is there to be broken.
    const auto is_carried = [](std::uint16_t group) { return group == carried_group; };
    const Result<Rig> rig = load_rig(path);
    if (rig && (rig->skin.mesh.groups.empty() || !std::ranges::all_of(rig->skin.mesh.groups, is_carried))) {
        if (!rig->animations.empty()) object.number("animation", 0);
        return object.text("type", "character").raw("reacts_to_shots", "true");
    }
    const Vec3 foot = Vec3(model->origin) + Vec3(box.center().x, box.min.y, box.center().z);
    if (!cooked) object.number("pieces", 100);
    return object.text("type", "destructible").vector("position", -scale * foot);
}

}  // namespace

std::span<const Example> examples() {
    static const std::vector<Example> all{
#include "examples.inc"
    };
    return all;
}

Source Source::named(const std::string& name) {
    std::error_code unknown;
    const auto example = std::ranges::find_if(examples(), [&](const Example& e) { return name == e.name; });
    const bool is_example = example != examples().end() && !std::filesystem::is_regular_file(path_of(name), unknown);
    return {name, is_example ? &*example : nullptr};
}

std::string Source::stem() const {
    return text_of(path_of(name).stem());
}

std::uint64_t Source::stamp() const {
    if (example != nullptr) return 0;
    std::error_code missing;
    const auto time = std::filesystem::last_write_time(path_of(name), missing);
    const std::uintmax_t size = std::filesystem::file_size(path_of(name), missing);
    return missing ? 0 : static_cast<std::uint64_t>(time.time_since_epoch().count()) + size;
}

Result<Player> Source::load(const PlayerDef& def) const {
    if (example != nullptr) return Player::parse(example->json, name + ".json", def);
    if (extension_of(name) == ".json") return Player::load(name, def);
    if (extension_of(name).empty() && stamp() == 0) {
        std::string message = name + ": there is no such file or example; the examples are";
        for (const Example& known : examples()) message.append(" ").append(known.name);
        return Error{ErrorCode::not_found, message};
    }
    const Result<Keys> object = model_object(name);
    if (!object) return object.error();
    const std::string floor = R"({"name": "floor", "type": "body", "motion": "static", "color": "#7d828a",
                                  "shape": {"box": [200, 1, 200]}, "position": [0, -0.5, 0]})";
    return Player::parse(Keys().number("version", 1).raw("objects", '[' + floor + ',' + object->json() + ']').json(),
                         name, def);
}

}  // namespace sunder::viewer

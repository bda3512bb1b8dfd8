// Scene files: each is read as it is, then cut down to size and played.
#include "core/errors.h"
#include "scene/script.h"
#include "sunder/io/files.h"
#include "sunder/scene/player.h"
#include "worlds.h"

#include <algorithm>

namespace sunder::fuzz {
namespace {

constexpr const char* path = "examples/scenes/fuzzed.json";

std::vector<Bytes> scene_seeds() {
    std::vector<Bytes> all;
    for (const char* name : {"blade", "bridge", "cables", "collapse", "glass", "playground", "power_lines", "ragdoll",
                             "shapes", "tongue", "wall", "winch", "wrecking_ball"}) {
        const Result<std::string> scene = read_text_file(text("examples/scenes/", name, ".json"));
        if (scene) all.push_back(bytes_of(compact_json(*parse_json(*scene))));
    }
    return all;
}

void cap_numbers(Json& value, double most) {
    if (value.is_number() && value.get<double>() > most) value = most;
    if (!value.is_structured()) return;
    for (Json& item : value) cap_numbers(item, most);
}

/// Makes every count small, and every event happen at once.
void cut_down(Json& value) {
    constexpr std::array<std::pair<std::string_view, double>, 8> caps{{{"at", 0},
                                                                       {"count", 2},
                                                                       {"pieces", 3},
                                                                       {"rays", 4},
                                                                       {"rings", 2},
                                                                       {"segments", 8},
                                                                       {"bones", 8},
                                                                       {"sides", 8}}};
    for (const auto& [key, most] : caps) {
        if (value.contains(key)) cap_numbers(value[key], most);
    }
    if (!value.is_structured()) return;
    for (Json& item : value) cut_down(item);
}

/// A made-up path could name any file of this machine, so only the examples' own are opened.
bool stays_home(const Json& value) {
    if (!value.is_string()) return !value.is_structured() || std::all_of(value.begin(), value.end(), stays_home);
    const std::string_view string = value.get_ref<const std::string&>();
    const std::string_view models = "../models/";
    const std::string_view name = string.starts_with(models) ? string.substr(models.size()) : string;
    return name.find_first_of("/\\") == std::string_view::npos;
}

Verdict run_scene(Input input) {
    Result<Json> scene = parse_json(text_of(input));
    if (!scene) return refused(scene.error());
    if (!stays_home(*scene)) return {};
    if (const Result<Script> script = read_script(*scene, path); !script) return refused(script.error());

    cut_down(*scene);
    (*scene)["max_bodies"] = 256;
    (*scene)["max_contacts"] = 512;
    Result<Player> player = Player::parse(compact_json(*scene), path);
    if (!player) return refused(player.error());
    if (const Status stepped = player->step(); !stepped) return refused(stepped.error());
    std::vector<Drawable> drawables;
    player->draw(drawables);
    return runs_on(player->world());
}

}  // namespace

const Target scenes{"scenes", true, scene_seeds, run_scene};

}  // namespace sunder::fuzz

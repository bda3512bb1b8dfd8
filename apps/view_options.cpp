#include "view_options.h"

#include "core/errors.h"

#include <algorithm>

namespace sunder {

void ViewOptions::declare(Options& options) {
    options.input("FILE", source, "A scene, a model, or the name of an example").is_required = false;
    options.add("--size", "W,H", "Of the window (default 1280,800)", [this](const std::string& value) -> Status {
        std::array<double, 2> sides{};
        SUNDER_TRY(parse_vector(value, sides));
        for (const double side : sides) SUNDER_TRY(require_between("each side", side, 64, 8192));
        size = {sides[0], sides[1]};
        return {};
    });
    options.number("--at", "SECONDS", at, 0, 3600, "Start at this time");
    options.flag("--paused", paused, "Start paused");
    const auto show = [this](const std::string& name) {
        const std::vector<std::string> known(overlay_names.begin(), overlay_names.end());
        shown.push_back(name);
        return std::ranges::count(known, name) > 0 ? Status() : unknown_name("overlay", name, known);
    };
    options.add("--show", "OVERLAY", "collision, sleep, bonds, stress, anchors or joints", show).repeatable();
    options.text("--select", "OBJECT", selected, "The object whose settings are shown");
    options.number("--explode", "SHARE", explode, 0, 2, "Push its pieces apart");
    options.flag("--bare", bare, "Hide the panels");
    options.flag("--plain", plain, "No shadows or antialiasing, for a slow driver");
    options.number("--seed", "S", seed, 0, 0x1p53 - 1, "In place of the scene's");
    options.number("--threads", "T", threads, 1, 256, "Default: every core");

    options.start_group("On exit");
    options.number("--frames", "N", frames, 1, 1e9, "Exit after N frames, each of one step");
    options.output("--picture", ".png", picture, "Save the window");
    options.output("--save", ".json", save, "Save the scene, with your shots and edits");
    options.output("--report", ".json", report, "Play to the end and save the report, as `sunder run` does");
    options.output("-o,--output", ".glb", bake, "Bake it, as `sunder run` does");
}

}  // namespace sunder

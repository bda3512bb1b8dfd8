#include "scene/script.h"

#include "core/errors.h"
#include "sunder/core/limits.h"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace {

constexpr std::uint32_t scene_version = 1;

void read_world(const JsonField& scene, WorldDef& world) {
    scene["rate"].help("Steps in a second.", "Hz").read_between(world.rate, 1, 10'000);
    scene["seed"].help("Of every fracture and break.").read(world.seed);
    scene["solidity"]
        .help("Multiplies the contact speed that it takes to break anything.")
        .read_positive(world.solidity);
    scene["gravity"].help("The acceleration of all that falls.", "m/s²").read(world.physics.gravity);
    scene["iterations"].help("Solver passes in a step.").read_between(world.physics.iterations, 2, 255);
    scene["max_bodies"]
        .help("How many bodies the world has room for.")
        .read_between(world.physics.max_bodies, 1, limits::bodies);
    scene["max_contacts"]
        .help("How many contacts it has room for.")
        .read_between(world.physics.max_contacts, 1, limits::bodies);
}

std::uint32_t read_steps(const JsonField& duration, float rate) {
    double seconds = 5;
    duration.read(seconds);
    if (seconds < 0) duration.expected("a number of seconds, zero or above");
    if (seconds * rate > limits::scene_steps) {
        duration.refuse(fail(ErrorCode::limit_exceeded, seconds, " s at ", rate, " Hz is over the limit of ",
                             limits::scene_steps, " steps; shorten the scene"));
    }
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(step_at(seconds, rate), limits::scene_steps));
}

std::optional<SceneCamera> read_camera(const JsonField& keys) {
    if (!keys) return std::nullopt;
    SceneCamera camera;
    keys["eye"].help("Where it is.", "m").required().read(camera.eye);
    if (keys["target"].help("What it looks at.", "m").required().read(camera.target) && camera.eye == camera.target) {
        keys["target"].expected("a point away from the eye");
    }
    return camera;
}

}  // namespace

std::uint64_t step_at(double seconds, float rate) {
    // A time that is typed in decimals may lie a hair past the step that it means.
    return static_cast<std::uint64_t>(std::clamp(std::ceil(seconds * rate - 1e-4), 0.0, 0x1p53));
}

const SceneKind* kind_named(std::string_view type) {
    const auto found = std::ranges::find(scene_kinds(), type, &SceneKind::type);
    return found != scene_kinds().end() ? &*found : nullptr;
}

Result<Script> read_script(const Json& document, const std::string& path, const Script* earlier, JsonNotes* notes) {
    const JsonReader reader(document, notes);
    const JsonField scene = reader.root();
    std::uint32_t version = scene_version;
    if (scene["version"].help("Of the format.").read_between(version, 1, 1e9) && version > scene_version) {
        return fail(ErrorCode::newer_version, path, ": version: the scene is of version ", version,
                    ", and this Sunder reads version ", scene_version, "; use a newer Sunder");
    }
    std::string unused;
    scene["$schema"].help("The path or address of the JSON Schema, for editors.").otherwise("none").read(unused);
    scene["description"].help("Any text.").otherwise("none").read(unused);

    Script script{.terms = read_scene_names(scene, path)};
    read_world(scene, script.world);
    script.steps = read_steps(scene["duration"].help("How long it plays.", "s"), script.world.rate);
    script.camera = read_camera(scene["camera"].help("For pictures.").otherwise("it frames the action"));
    read_objects(scene, script, earlier);
    for (const SceneKind& kind : scene_kinds()) {
        if (kind.read_settings == nullptr) continue;
        if (WorldAction action = kind.read_settings(scene, script.terms)) script.settings.push_back(std::move(action));
    }
    for (const JsonField& event : scene["events"].items()) script.events.push_back(read_event(event, script));
    std::ranges::stable_sort(script.events, {}, &ScriptEvent::step);

    if (const Status read = reader.finish(); !read) return within(path, read.error());
    return script;
}

}  // namespace sunder

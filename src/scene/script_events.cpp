// The `events` of a scene: which command an event names, and the commands that belong to no kind.
#include "core/errors.h"
#include "scene/dragger.h"
#include "scene/script.h"

#include <algorithm>

namespace sunder {
namespace {

WorldAction read_shoot(const JsonField& keys, const SceneNames& terms) {
    ShotDef shot;
    keys["from"].help("Where it is fired.", "m").required().read(shot.from);
    keys["direction"].help("Of any length but zero.").read_direction(shot.direction);
    keys["speed"].help("Of the projectile.", "m/s").read_positive(shot.speed);
    keys["mass"].help("Of the projectile.", "kg").read_positive(shot.mass);
    keys["range"].help("How far it goes.", "m").read_positive(shot.range);
    keys["damage"].help("Multiplies what it breaks out of destructibles.").read_not_negative(shot.damage);
    terms.read_channel(keys["channel"].help("It meets what blocks this channel."), shot.channel);
    return [shot](SceneContext& context) -> Status {
        SUNDER_TRY(context.world().shoot(shot));
        return {};
    };
}

WorldAction read_explode(const JsonField& keys, const SceneNames& /*terms*/) {
    BlastDef blast;
    keys["center"].help("Where it goes off.", "m").required().read(blast.center);
    keys["radius"].help("How far it reaches.", "m").read_positive(blast.radius);
    keys["speed"]
        .help("Things are thrown at `speed` × (1 − distance / `radius`) ^ `falloff`.", "m/s")
        .read_not_negative(blast.speed);
    keys["falloff"].help("See `speed`.").read_not_negative(blast.falloff);
    if (keys["charge"]
            .help("Of TNT, in place of `radius`, `speed` and `falloff`.", "kg")
            .otherwise("none")
            .read_positive(blast.charge) &&
        (keys["radius"] || keys["speed"] || keys["falloff"])) {
        keys["charge"].refuse(invalid("a charge has its own reach; leave out \"radius\", \"speed\" and \"falloff\""));
    }
    return [blast](SceneContext& context) { return context.world().explode(blast); };
}

WorldAction read_remove_pieces(const JsonField& keys, const SceneNames& /*terms*/) {
    Aabb box;
    keys.read(box);
    return [box](SceneContext& context) { return context.world().remove_pieces(box); };
}

ObjectAction read_remove_object(const JsonField& /*keys*/, const SceneNames& /*terms*/) {
    return [](SceneContext& context, SceneObject& object) {
        if (!object.id()) return Status(invalid("it is no object of the world, so it cannot be removed"));
        return context.world().contains(object.id()) ? context.world().remove(object.id()) : Status();
    };
}

/// Empty if `do` is missing, or is a command of no kind.
std::string read_command(const JsonField& field) {
    std::vector<std::string> names;
    for (const auto& command : world_commands()) names.emplace_back(command.name);
    for (const SceneKind& kind : scene_kinds()) {
        for (const auto& command : kind.commands) {
            if (std::ranges::find(names, command.name) == names.end()) names.emplace_back(command.name);
        }
    }
    const std::optional<std::size_t> index = field.required().choice(names);
    return index ? names[*index] : std::string();
}

WorldAction read_object_action(const JsonField& keys, const std::string& name, const SceneNames& terms) {
    std::string object;
    if (!terms.read_object(keys["object"].required(), object)) return {};
    const std::string& type = terms.objects.find(object)->second;
    std::string known;
    for (const SceneCommand<ObjectAction>& command : commands_of(*kind_named(type))) {
        known += text(known.empty() ? "" : ", ", command.name);
        if (command.name != name) continue;
        return [object, action = command.read(keys, terms)](SceneContext& context) -> Status {
            const Result<SceneObject*> found = context.object(object);
            SUNDER_TRY(found);
            const Status done = action(context, **found);
            return done ? done : within(object, done.error());
        };
    }
    keys["do"].refuse(invalid('"', object, "\" is a ", type, ", which takes ", known, ", but not ", name));
    return {};
}

WorldAction read_action(const JsonField& keys, const SceneNames& terms) {
    const std::string name = read_command(keys["do"]);
    if (name.empty()) return {};
    const std::vector<SceneCommand<WorldAction>> commands = world_commands();
    const auto command = std::ranges::find(commands, name, &SceneCommand<WorldAction>::name);
    return command == commands.end() || keys["object"] ? read_object_action(keys, name, terms)
                                                       : command->read(keys, terms);
}

}  // namespace

std::vector<SceneCommand<WorldAction>> world_commands() {
    std::vector<SceneCommand<WorldAction>> commands = {
        {"shoot", read_shoot, "A shot that arrives at once, and goes on through what it breaks."},
        {"explode", read_explode, "Breaks the bonds within its reach, and throws things. Cover shields from it."},
        {"remove", read_remove_pieces, "Deletes every piece that reaches into a box."},
        {"throw", read_throw, "Adds a ball, which is a body named `ball_<n>`."},
        {"hold", read_hold, "Takes hold of the dynamic body at a point."},
        {"pull", read_pull, "Draws the point that is held to a place, and keeps it there."},
        {"let_go", read_let_go, "Lets go of what `hold` took."}};
    for (const SceneKind& kind : scene_kinds()) {
        commands.insert(commands.end(), kind.world_commands.begin(), kind.world_commands.end());
    }
    return commands;
}

std::vector<SceneCommand<ObjectAction>> commands_of(const SceneKind& kind) {
    std::vector<SceneCommand<ObjectAction>> commands = kind.commands;
    commands.push_back({"remove", read_remove_object, "Deletes the object."});
    return commands;
}

ScriptEvent read_event(const JsonField& keys, const Script& script) {
    double at = 0;
    keys.required()["at"]
        .help("It runs before the first step that starts at or after this time.", "s")
        .required()
        .read_between(at, 0, 1e9);
    ScriptEvent event{step_at(at, script.world.rate), keys.path(), read_action(keys, script.terms)};
    if (!event.action) keys.ignore_other_keys();
    return event;
}

}  // namespace sunder

// The `events` of a scene: which verb an event names, and the verbs that belong to no kind.
#include "core/errors.h"
#include "scene/hand.h"
#include "scene/script.h"

#include <algorithm>

namespace sunder {
namespace {

WorldAction read_shoot(const JsonField& keys, const SceneTerms& terms) {
    ShotDef shot;
    keys["from"].required().read(shot.from);
    keys["direction"].read_direction(shot.direction);
    keys["speed"].read_positive(shot.speed);
    keys["mass"].read_positive(shot.mass);
    keys["range"].read_positive(shot.range);
    keys["damage"].read_not_negative(shot.damage);
    terms.read_channel(keys["channel"], shot.channel);
    return [shot](Stage& stage) -> Status {
        SUNDER_TRY(stage.world().shoot(shot));
        return {};
    };
}

WorldAction read_explode(const JsonField& keys, const SceneTerms& /*terms*/) {
    BlastDef blast;
    keys["center"].required().read(blast.center);
    keys["radius"].read_positive(blast.radius);
    keys["speed"].read_not_negative(blast.speed);
    keys["falloff"].read_not_negative(blast.falloff);
    if (keys["charge"].read_positive(blast.charge) && (keys["radius"] || keys["speed"] || keys["falloff"])) {
        keys["charge"].refuse(invalid("a charge has its own reach; leave out \"radius\", \"speed\" and \"falloff\""));
    }
    return [blast](Stage& stage) { return stage.world().explode(blast); };
}

WorldAction read_remove_pieces(const JsonField& keys, const SceneTerms& /*terms*/) {
    Aabb box;
    keys.read(box);
    return [box](Stage& stage) { return stage.world().remove_pieces(box); };
}

ObjectAction read_remove_object(const JsonField& /*keys*/, const SceneTerms& /*terms*/) {
    return [](Stage& stage, SceneObject& object) {
        if (!object.id()) return Status(invalid("it is no object of the world, so it cannot be removed"));
        return stage.world().contains(object.id()) ? stage.world().remove(object.id()) : Status();
    };
}

std::vector<Verb<WorldAction>> world_verbs() {
    std::vector<Verb<WorldAction>> verbs = {
        {"shoot", read_shoot}, {"explode", read_explode}, {"remove", read_remove_pieces}, {"throw", read_throw},
        {"hold", read_hold},   {"pull", read_pull},       {"let_go", read_let_go}};
    for (const SceneKind& kind : scene_kinds()) {
        verbs.insert(verbs.end(), kind.world_verbs.begin(), kind.world_verbs.end());
    }
    return verbs;
}

std::vector<Verb<ObjectAction>> verbs_of(const SceneKind& kind) {
    std::vector<Verb<ObjectAction>> verbs = kind.verbs;
    verbs.push_back({"remove", read_remove_object});
    return verbs;
}

/// Empty if `do` is missing, or is a verb of no kind.
std::string read_verb(const JsonField& field) {
    std::vector<std::string> names;
    for (const auto& verb : world_verbs()) names.emplace_back(verb.name);
    for (const SceneKind& kind : scene_kinds()) {
        for (const auto& verb : kind.verbs) {
            if (std::ranges::find(names, verb.name) == names.end()) names.emplace_back(verb.name);
        }
    }
    const std::optional<std::size_t> index = field.required().choice(names);
    return index ? names[*index] : std::string();
}

WorldAction read_object_action(const JsonField& keys, const std::string& name, const SceneTerms& terms) {
    std::string object;
    if (!terms.read_object(keys["object"].required(), object)) return {};
    const std::string& type = terms.objects.find(object)->second;
    std::string known;
    for (const Verb<ObjectAction>& verb : verbs_of(*kind_named(type))) {
        known += text(known.empty() ? "" : ", ", verb.name);
        if (verb.name != name) continue;
        return [object, action = verb.read(keys, terms)](Stage& stage) -> Status {
            const Result<SceneObject*> found = stage.object(object);
            SUNDER_TRY(found);
            const Status done = action(stage, **found);
            return done ? done : within(object, done.error());
        };
    }
    keys["do"].refuse(invalid('"', object, "\" is a ", type, ", which takes ", known, ", but not ", name));
    return {};
}

WorldAction read_action(const JsonField& keys, const SceneTerms& terms) {
    const std::string name = read_verb(keys["do"]);
    if (name.empty()) return {};
    const std::vector<Verb<WorldAction>> verbs = world_verbs();
    const auto verb = std::ranges::find(verbs, name, &Verb<WorldAction>::name);
    return verb == verbs.end() || keys["object"] ? read_object_action(keys, name, terms) : verb->read(keys, terms);
}

}  // namespace

ScriptEvent read_event(const JsonField& keys, const Script& script) {
    double at = 0;
    keys.required()["at"].required().read_between(at, 0, 1e9);
    ScriptEvent event{step_at(at, script.world.rate), keys.path(), read_action(keys, script.terms)};
    if (!event.action) keys.ignore_other_keys();
    return event;
}

}  // namespace sunder

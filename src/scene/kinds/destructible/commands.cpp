#include "scene/kinds/destructible/commands.h"

#include "core/errors.h"
#include "scene/geometry.h"
#include "sunder/world/debris.h"
#include "sunder/world/destructibles.h"

namespace sunder {
namespace {

/// `act(destructibles, id)`, unless the object has been removed.
template <class Act>
ObjectAction on_destructible(const Act& act) {
    return [act](SceneContext& context, SceneObject& object) -> Status {
        if (!context.world().contains(object.id())) return {};
        return act(context.world().destructibles(), object.id().as<DestructibleId>());
    };
}

ObjectAction read_slice(const JsonField& event, const SceneNames& /*terms*/) {
    const Blade blade = read_blade(event);
    float speed = 0;
    event["speed"].read_between(speed, 0, 1000);
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.slice(id, blade, speed); });
}

ObjectAction read_collapse_event(const JsonField& event, const SceneNames& /*terms*/) {
    CollapseDef def;
    const auto own = read_collapse(event, def) ? std::optional(def) : std::nullopt;
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.collapse(id, own); });
}

ObjectAction read_damage(const JsonField& event, const SceneNames& /*terms*/) {
    DamageDef damage;
    event["piece"].read(damage.piece);
    event["point"].required().read(damage.point);
    event["amount"].read_not_negative(damage.amount);
    event["radius"].read_not_negative(damage.radius);
    event["impulse"].read(damage.impulse);
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.damage(id, damage); });
}

ObjectAction read_activate(const JsonField& event, const SceneNames& /*terms*/) {
    std::optional<std::uint32_t> piece;
    event["piece"].read(piece);
    return on_destructible(
        [=](Destructibles& all, DestructibleId id) { return piece ? all.activate(id, *piece) : all.activate(id); });
}

ObjectAction read_remove_piece(const JsonField& event, const SceneNames& /*terms*/) {
    std::uint32_t piece = 0;
    event["piece"].required().read(piece);
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.remove_piece(id, piece); });
}

WorldAction read_strike(const JsonField& event, const SceneNames& /*terms*/) {
    GeometryKeys form;
    read_shapes(event["shape"].required(), form);
    if (event["shape"] && form.shapes.size() != 1) event["shape"].expected("one sphere, box, capsule or hull");
    Pose pose;
    event["position"].read(pose.position);
    event["rotation"].read_rotation(pose.rotation);
    HitboxDef hitbox;
    if (!form.shapes.empty()) hitbox.shape = {form.shapes[0].geometry, pose * form.shapes[0].pose};
    event["amount"].read_not_negative(hitbox.amount);
    event["impulse"].read(hitbox.impulse);
    return [=](SceneContext& context) -> Status {
        SUNDER_TRY(context.world().destructibles().strike(hitbox));
        return {};
    };
}

WorldAction read_debris(const JsonField& scene, const SceneNames& /*terms*/) {
    const JsonField keys = scene["debris"];
    DebrisBudget budget;
    keys["max_awake"].read(budget.max_awake);
    keys["max_total"].read(budget.max_total);
    keys["crowd"].read(budget.crowd);
    keys["fade_seconds"].read_not_negative(budget.fade_seconds);
    keys["focus"].read(budget.focus);
    return [=](SceneContext& context) { return context.world().debris().set_budget(budget); };
}

}  // namespace

Blade read_blade(const JsonField& event) {
    Blade blade;
    if (!event["from"] && !event["to"]) {
        event["point"].required().read(blade.point);
        event["normal"].required().read_direction(blade.normal);
        if (event["outline"].read(blade.outline)) event["outline"].check(validate(blade));
        return blade;
    }
    std::vector<Vec3> ends;
    for (const JsonField& edge : {event["from"], event["to"]}) {
        edge.required()["hilt"].required().read(ends.emplace_back(0));
        edge["tip"].required().read(ends.emplace_back(0));
    }
    const Result<Blade> swept = swept_blade(ends[0], ends[1], ends[2], ends[3]);
    return event["to"].check(swept) ? *swept : blade;
}

bool read_collapse(const JsonField& keys, CollapseDef& def) {
    keys["order"].read_choice(def.order, {"by_size", "by_bond_area", "random"});
    keys["duration"].read_not_negative(def.duration);
    keys["share"].read_between(def.share, 0, 1);
    keys["seed"].read(def.seed);
    return keys["order"] || keys["duration"] || keys["share"] || keys["seed"];
}

void add_destructible_commands(SceneKind& kind) {
    kind.commands = {{"slice", read_slice},
                     {"collapse", read_collapse_event},
                     {"damage", read_damage},
                     {"activate", read_activate},
                     {"remove_piece", read_remove_piece}};
    kind.world_commands = {{"strike", read_strike}};
    kind.read_settings = read_debris;
}

}  // namespace sunder

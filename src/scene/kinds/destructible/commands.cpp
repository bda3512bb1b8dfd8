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
    event["speed"].help("At which the sides part.", "m/s").read_between(speed, 0, 1000);
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.slice(id, blade, speed); });
}

ObjectAction read_collapse_event(const JsonField& event, const SceneNames& /*terms*/) {
    CollapseDef def;
    const auto own = read_collapse(event, def) ? std::optional(def) : std::nullopt;
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.collapse(id, own); });
}

ObjectAction read_damage(const JsonField& event, const SceneNames& /*terms*/) {
    DamageDef damage;
    event["piece"]
        .help("The number of the piece that takes it.")
        .otherwise("the nearest to `point`")
        .read(damage.piece);
    event["point"].help("In the world's space.", "m").required().read(damage.point);
    event["amount"].help("The energy that it deals.", "J").read_not_negative(damage.amount);
    event["radius"].help("How far it reaches.", "m").otherwise("no limit").read_not_negative(damage.radius);
    event["impulse"].help("Shared by what comes loose.", "N s").read(damage.impulse);
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.damage(id, damage); });
}

ObjectAction read_activate(const JsonField& event, const SceneNames& /*terms*/) {
    std::optional<std::uint32_t> piece;
    event["piece"]
        .help("The number of the piece to break out.")
        .otherwise("all that floats or waits is dropped")
        .read(piece);
    return on_destructible(
        [=](Destructibles& all, DestructibleId id) { return piece ? all.activate(id, *piece) : all.activate(id); });
}

ObjectAction read_remove_piece(const JsonField& event, const SceneNames& /*terms*/) {
    std::uint32_t piece = 0;
    event["piece"].help("Its number.").required().read(piece);
    return on_destructible([=](Destructibles& all, DestructibleId id) { return all.remove_piece(id, piece); });
}

WorldAction read_strike(const JsonField& event, const SceneNames& /*terms*/) {
    GeometryKeys form;
    read_shapes(event["shape"].help("One sphere, box, capsule or hull.").required(), form);
    if (event["shape"] && form.shapes.size() != 1) event["shape"].expected("one sphere, box, capsule or hull");
    Pose pose;
    event["position"].help("Of the hitbox.", "m").read(pose.position);
    event["rotation"].help("About X, then Y, then Z.", "degrees").read_rotation(pose.rotation);
    HitboxDef hitbox;
    if (!form.shapes.empty()) hitbox.shape = {form.shapes[0].geometry, pose * form.shapes[0].pose};
    event["amount"].help("The energy that it deals to each object.", "J").read_not_negative(hitbox.amount);
    event["impulse"].help("For each object.", "N s").read(hitbox.impulse);
    return [=](SceneContext& context) -> Status {
        SUNDER_TRY(context.world().destructibles().strike(hitbox));
        return {};
    };
}

WorldAction read_debris(const JsonField& scene, const SceneNames& /*terms*/) {
    const JsonField keys = scene["debris"].help("The budget of loose lumps and shards.");
    DebrisBudget budget;
    keys["max_awake"]
        .help("Over this many, lumps that lie still freeze, and then moving ones fade.")
        .otherwise("no limit")
        .read(budget.max_awake);
    keys["max_total"].help("Over this many, lumps fade.").otherwise("no limit").read(budget.max_total);
    keys["crowd"]
        .help(
            "With more awake, new shards and cosmetic lumps pass through each other, and contacts free whole clusters.")
        .read(budget.crowd);
    keys["fade_seconds"].help("A fading lump shrinks and touches nothing.", "s").read_not_negative(budget.fade_seconds);
    keys["focus"]
        .help("The least important lump is the smallest for its distance from here.", "m")
        .otherwise("none")
        .read(budget.focus);
    return [=](SceneContext& context) { return context.world().debris().set_budget(budget); };
}

}  // namespace

Blade read_blade(const JsonField& event) {
    Blade blade;
    event["from"].help("Where a swung blade starts, in place of a plane.");
    event["to"].help("Where it ends.");
    if (!event["from"] && !event["to"]) {
        event["point"]
            .help("On the plane of the cut, in the world's space. It needs this and `normal`, or else `from` and `to`.",
                  "m")
            .otherwise("none")
            .required()
            .read(blade.point);
        event["normal"].help("Of that plane.").otherwise("none").required().read_direction(blade.normal);
        if (event["outline"]
                .help("Points round the part of the plane that cuts.", "m")
                .otherwise("all of it")
                .read(blade.outline))
            event["outline"].check(validate(blade));
        return blade;
    }
    std::vector<Vec3> ends;
    for (const JsonField& edge : {event["from"], event["to"]}) {
        edge.required()["hilt"].help("One end of the blade.", "m").required().read(ends.emplace_back(0));
        edge["tip"].help("Its other end.", "m").required().read(ends.emplace_back(0));
    }
    const Result<Blade> swept = swept_blade(ends[0], ends[1], ends[2], ends[3]);
    return event["to"].check(swept) ? *swept : blade;
}

bool read_collapse(const JsonField& keys, CollapseDef& def) {
    keys["order"].help("In which pieces go.").read_choice(def.order, {"by_size", "by_bond_area", "random"});
    keys["duration"].help("How long it takes.", "s").read_not_negative(def.duration);
    keys["share"].help("Of the pieces or bonds that it has taken by the end.").read_between(def.share, 0, 1);
    keys["seed"].help("Of the `random` order.").read(def.seed);
    return keys["order"] || keys["duration"] || keys["share"] || keys["seed"];
}

void add_destructible_commands(SceneKind& kind) {
    kind.commands = {{"slice", read_slice, "Cuts it with a plane or a swung blade."},
                     {"collapse", read_collapse_event, "Starts its own collapse or, with any of these keys, another."},
                     {"damage", read_damage, "Frees the pieces that are nearest to a point."},
                     {"activate", read_activate, "Sets pieces in motion."},
                     {"remove_piece", read_remove_piece, "Deletes one piece."}};
    kind.world_commands = {{"strike", read_strike, "A hitbox, which damages the destructibles that it overlaps."}};
    kind.read_settings = read_debris;
}

}  // namespace sunder

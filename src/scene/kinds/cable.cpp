// The keys and events of a `cable`.
#include "cable/checks.h"
#include "core/errors.h"
#include "scene/kind.h"
#include "scene/kinds/destructible/commands.h"
#include "sunder/asset/wreck.h"
#include "sunder/core/limits.h"
#include "sunder/io/looks.h"
#include "sunder/world/cables.h"
#include "sunder/world/characters.h"

namespace sunder {
namespace {

/// Where a point of a cable is held.
struct PinKeys {
    std::string object;
    std::string joint;
    std::uint32_t piece = no_index;
    Vec3 point{0};
};

PinKeys read_pin(const JsonField& keys, const SceneNames& terms) {
    PinKeys pin;
    terms.read_object(keys["object"].help("The name of what holds it.").otherwise("the world"), pin.object);
    keys["joint"].help("The name of a bone, if that is a character.").otherwise("the nearest").read(pin.joint);
    keys["piece"].help("The number of a piece, or of a chain's bone.").otherwise("the one at `point`").read(pin.piece);
    keys["point"]
        .help("In the space of `object`, which its `scale` scales too; or else in the cable's own.", "m")
        .read(pin.point);
    return pin;
}

/// Moves a point on a character to its nearest bone that has a body, so that it follows a ragdoll, and can pull it.
Attachment on_nearest_bone(const World& world, const Attachment& on_figure, std::size_t bones) {
    const std::optional<AttachmentPlace> point = world.locate(on_figure);
    Attachment nearest = on_figure;
    float least = infinity;
    for (std::uint32_t bone = 0; point && bone < bones; ++bone) {
        const std::optional<AttachmentPlace> place = world.locate({on_figure.object, bone});
        if (!place || !place->body) continue;
        const Pose offset = inverse(place->world) * point->world;
        if (glm::length(offset.position) >= least) continue;
        least = glm::length(offset.position);
        nearest = {on_figure.object, bone, offset};
    }
    return nearest;
}

/// `space` places a point that is on no object.
Result<Attachment> attachment_for(SceneContext& context, const PinKeys& pin, const Transform& space) {
    if (pin.object.empty()) return Attachment{.frame = {space.apply(pin.point)}};
    const Result<ObjectId> object = context.id_of(pin.object);
    SUNDER_TRY(object);
    const auto asset = context.world().characters().asset(object->as<CharacterId>());
    if (pin.joint.empty()) {
        const Attachment own{*object, pin.piece, {pin.point * context.scale_of(pin.object)}};
        if (!asset || pin.piece != no_index) return own;
        return on_nearest_bone(context.world(), own, (*asset)->rig().skeleton.bones.size());
    }
    if (!asset) return invalid('"', pin.object, "\" has no joints: only a character does");
    const Result<std::uint32_t> bone = find_bone((*asset)->rig().skeleton, pin.joint);
    SUNDER_TRY(bone);
    return Attachment{*object, *bone, {pin.point}};
}

struct CablePlan final : ObjectPlan {
    CableDef def;
    std::vector<std::pair<std::uint32_t, PinKeys>> pins;  ///< The start, the pins, and any end.
    bool has_end = false;
    Vec3 scale{1};
    TubeDef tube;
    std::shared_ptr<const Palette> palette;

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        const Transform space{placement.pose.position, placement.pose.rotation, scale};
        CableDef placed = def;
        for (Vec3& place : placed.route) place = space.apply(place);
        for (const auto& [point, pin] : pins) {
            const Result<Attachment> to = attachment_for(context, pin, space);
            SUNDER_TRY(to);
            placed.ties.push_back({point, *to});
        }
        placed.start = placed.ties.front().to;
        placed.ties.erase(placed.ties.begin());
        if (has_end) {
            placed.end = placed.ties.back().to;
            placed.ties.pop_back();
        }
        SUNDER_TRY(CableTube::create(tube, def.segments + 1));
        return add_object(context, placed, {.palette = palette, .tube = tube});
    }
};

void read_properties(const JsonField& keys, CableProperties& properties) {
    keys["mass"].help("Of the whole cable.", "kg").read_positive(properties.mass);
    keys["width"].help("For the tube, collision and wind.", "m").read_positive(properties.width);
    keys["damping"].help("Slows its motion against that of its pins.", "1/s").read_not_negative(properties.damping);
    keys["bending"]
        .help("Flexural rigidity. A garden hose has about 0.1.", "N m²")
        .read_not_negative(properties.bending);
    keys["elasticity"]
        .help("Stretch under tension, as a share of the length.", "1/N")
        .read_not_negative(properties.elasticity);
    keys["friction"]
        .help("A contact has the geometric mean of this and the body's.")
        .read_not_negative(properties.friction);
    keys["gravity_scale"].help("Multiplies gravity.").read(properties.gravity_scale);
    keys["force"].help("Spread evenly over the cable.", "N").read(properties.force);
    keys["wind"].help("The velocity of the air.", "m/s").read(properties.wind);
    keys["gusts"].help("The share by which the wind rises and falls.").read_between(properties.gusts, 0, 1);
    keys["end_mass"].help("A weight on a free end.", "kg").read_not_negative(properties.end_mass);
    keys["tear_tension"]
        .help("It tears above this. It also sets which shots and blasts cut it.", "N")
        .otherwise("never")
        .read_positive(properties.tear_tension);
    keys["can_sleep"].help("Whether it stops being simulated while it is at rest.").read(properties.can_sleep);
    keys.check(validate(properties));
}

void read_tube(const JsonField& keys, TubeDef& tube) {
    keys["sides"].help("Of the tube that is drawn.").read_between(tube.sides, 3, 256);
    keys["smoothing"].help("Rings of the tube between one point and the next.").read_between(tube.smoothing, 0, 16);
    keys["taper"].help("The width at the end, as a share of that at the start.").read_not_negative(tube.taper);
    keys["tiling"].help("Repeats of the texture.", "1/m").read(tube.tiling);
    keys["caps"].help("Whether the tube's ends are closed.").read(tube.caps);
    keys.check(validate(tube));
}

std::unique_ptr<ObjectPlan> read_cable(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
    auto plan = std::make_unique<CablePlan>();
    CableDef& def = plan->def;
    if (keys["length"]
            .help("At rest. Fixed ends that are further apart give a straight cable.", "m")
            .otherwise("it just reaches, or else 1")
            .read(def.length))
        keys["length"].check(validate_cable_length(*def.length));
    keys["segments"]
        .help("It has one more point than this.")
        .read_between(def.segments, min_cable_segments, limits::segments);
    keys["route"].help("Points that it is laid through, as over a beam. They do not hold it.", "m").read(def.route);
    keys["pulls"].help("If not, it never moves a body.").read(def.pulls);
    terms.read_collision(keys, def.collision);
    read_properties(keys, def.properties);

    plan->pins.emplace_back(
        0, read_pin(keys["start"].help("Where its first point is held.").otherwise("at its origin"), terms));
    keys["start"]["free"].help("The end is only laid there.").read(def.start_free);
    for (const JsonField& pin : keys["pins"].help("More points that are held.").items()) {
        pin["index"]
            .help("The number of the point, up to `segments`.")
            .required()
            .open_ended()
            .read_between(plan->pins.emplace_back(0, read_pin(pin, terms)).first, 0, def.segments);
    }
    plan->has_end = static_cast<bool>(keys["end"]);
    if (plan->has_end)
        plan->pins.emplace_back(
            def.segments,
            read_pin(keys["end"].help("Where its last point is held.").otherwise("it hangs free"), terms));
    keys["end"]["free"].help("The end is only laid there.").read(def.end_free);

    plan->scale = common.scale;
    plan->tube = {.width = def.properties.width};
    read_tube(keys, plan->tube);
    RenderMaterial look = outer_look(common.material.name);
    look.base_color = common.color.value_or(look.base_color);
    plan->palette = std::make_shared<const Palette>(Palette{look});
    return plan;
}

/// Calls `act(stage, strand)` for the event's `strand`, unless the cable is gone.
template <class Act>
ObjectAction on_strand(const JsonField& event, const Act& act) {
    std::uint32_t index = 0;
    event["strand"].help("Strand zero has the start, and each cut or tear makes the next.").read(index);
    return [index, act](SceneContext& context, SceneObject& object) -> Status {
        const auto cable = object.id().as<CableId>();
        const std::uint32_t count = context.world().cables().strand_count(cable);
        if (count == 0) return {};
        if (index >= count) return invalid("the cable has strands 0 to ", count - 1, " by then, so no strand ", index);
        return act(context, CableStrand(cable, index));
    };
}

std::uint32_t last_point(SceneContext& context, CableStrand strand) {
    return static_cast<std::uint32_t>(context.world().cables().points(strand).size()) - 1;
}

ObjectAction read_cable_reel(const JsonField& event, const SceneNames& /*terms*/) {
    float length = 1;
    float speed = 1;
    if (event["length"].help("To be left.", "m").required().read(length))
        event["length"].check(validate_cable_length(length));
    event["speed"].help("Of the winding.", "m/s").read_positive(speed);
    return on_strand(event, [=](SceneContext& context, CableStrand strand) {
        return context.world().cables().reel(strand, length, speed);
    });
}

ObjectAction read_cut(const JsonField& event, const SceneNames& /*terms*/) {
    float fraction = 0.5F;
    event["fraction"]
        .help("Where, as a share of the length. At 0 or 1 that end is let go.")
        .read_between(fraction, 0, 1);
    return on_strand(event, [=](SceneContext& context, CableStrand strand) -> Status {
        Cables& cables = context.world().cables();
        if (fraction == 0 || fraction == 1)
            return cables.release(strand, fraction == 0 ? 0 : last_point(context, strand));
        SUNDER_TRY(cables.cut(strand, fraction));
        return {};
    });
}

ObjectAction read_cable_slice(const JsonField& event, const SceneNames& /*terms*/) {
    const Blade blade = read_blade(event);
    float speed = 0;
    event["speed"].help("At which the new ends part.", "m/s").read_between(speed, 0, 1000);
    return [=](SceneContext& context, SceneObject& object) -> Status {
        if (context.world().contains(object.id()))
            SUNDER_TRY(context.world().cables().slice(object.id().as<CableId>(), blade, speed));
        return {};
    };
}

ObjectAction read_attach(const JsonField& event, const SceneNames& terms) {
    std::optional<std::uint32_t> index;
    event["index"].help("The number of the point.").otherwise("the last").read(index);
    const PinKeys pin = read_pin(event["to"].help("What holds it.").required(), terms);
    return on_strand(event, [=](SceneContext& context, CableStrand strand) -> Status {
        const Result<Attachment> to = attachment_for(context, pin, {});
        SUNDER_TRY(to);
        return context.world().cables().attach(strand, index.value_or(last_point(context, strand)), *to);
    });
}

ObjectAction read_detach(const JsonField& event, const SceneNames& /*terms*/) {
    std::optional<std::uint32_t> index;
    event["index"].help("The number of the point.").otherwise("the last").read(index);
    return on_strand(event, [=](SceneContext& context, CableStrand strand) {
        return context.world().cables().release(strand, index.value_or(last_point(context, strand)));
    });
}

}  // namespace

SceneKind cable_kind() {
    return {.type = "cable",
            .help =
                "A rope or wire. `position`, `rotation` and `scale` move its points that are on no object. See "
                "[cables](cables.md).",
            .read = read_cable,
            .default_material = "steel",
            .rank = 3,
            .commands = {{"reel", read_cable_reel, "Winds it in or out at the start."},
                         {"cut", read_cut, "Makes a new strand of what lies past the cut."},
                         {"slice", read_cable_slice, "Cuts it wherever a plane or a swung blade crosses it."},
                         {"attach", read_attach, "Holds one of its points."},
                         {"release", read_detach, "Frees one of its points."}}};
}

}  // namespace sunder

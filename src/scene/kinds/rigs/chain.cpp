#include "core/errors.h"
#include "io/physics_asset_json.h"
#include "scene/kind.h"
#include "scene/kinds/rigs/rigs.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"

#include <algorithm>

namespace sunder {
namespace {

GrabDef read_grip(const JsonField& keys) {
    GrabDef def;
    keys["joint"].help("The victim's bone that stays on the tip.").otherwise("its pelvis").read(def.joint);
    keys["simulate_below"].help("These bones, and all under them, dangle.").read(def.simulate_below);
    keys["blend_time"].help("For the tip to reach the joint.", "s").read_not_negative(def.blend_time);
    keys["weighted"]
        .help("The victim swings as a pendulum, and pulls on what the mouth is attached to.")
        .read(def.weighted);
    keys["offset"].help("Of the joint, in the tip's space.", "m").read(def.offset);
    keys["turns"].help("The victim leans and turns with the tip.").read(def.turns);
    return def;
}

class ChainObject final : public SceneObject {
public:
    ChainObject(ChainId chain, const Pose& mouth) : SceneObject(chain), id_(chain), mouth_(mouth) {}

    void travel(const PoseKeys& to, float seconds) {
        goal_ = to.over(mouth_);
        time_left_ = seconds;
    }

    Status before_step(SceneContext& context) override {
        if (!goal_ || !context.world().contains(id_)) return {};
        Chains& chains = context.world().chains();
        const float step = 1 / context.world().def().rate;
        const float share = step / std::max(time_left_, step);
        mouth_ = {glm::mix(mouth_.position, goal_->position, share), slerp(mouth_.rotation, goal_->rotation, share)};
        const bool jumps = time_left_ == 0;
        time_left_ -= step;
        if (time_left_ <= 0) goal_.reset();
        return jumps ? chains.teleport(id_, mouth_) : chains.move(id_, mouth_);
    }

private:
    ChainId id_;
    Pose mouth_;
    std::optional<Pose> goal_;
    float time_left_ = 0;
};

class ChainPlan final : public ObjectPlan {
public:
    ChainPlan(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) {
        if (common.color) look_.palette = std::make_shared<const Palette>(1, RenderMaterial{"chain", *common.color});
        read_mount(keys, terms);
        keys["outside"].help("The length past the mouth at the start.", "m").otherwise("all of it").read(def_.outside);
        keys["radius"].help("Of its bones.", "m").read_positive(def_.radius);
        keys["mass"].help("Of the whole chain.", "kg").otherwise("as of water").read_positive(def_.mass);
        read_limits(
            keys["limits"].help(
                "How far each joint turns each way. `swing1` is about the mouth's X, and `swing2` about its Z."),
            def_.limits);
        keys["damping"].help("Slows its motion.", "1/s").read_not_negative(def_.damping);
        keys["weight"]
            .help("Of physics. At 0 it is straight, or as its rig is animated.")
            .read_between(def_.weight, 0, 1);
        keys["mouth_radius"]
            .help("No bone passes the mouth further than this from its axis.", "m")
            .read_not_negative(def_.mouth_radius);
        if (keys["throat"]
                .help("Behind the mouth, past which swallowed bones gather.", "m")
                .otherwise("where a rig's first bone rests, or else no end")
                .read(def_.throat) &&
            *def_.throat < 0)
            keys["throat"].expected("a number that is zero or above");
        keys["fade_length"]
            .help("Over which bones near the mouth go from physics to the throat.", "m")
            .otherwise("two bones")
            .read_positive(def_.fade_length);
        keys["reel_acceleration"]
            .help("Above gravity's, a victim flies on when the reel stops.", "m/s²")
            .read_positive(def_.reel_acceleration);
        keys["catch_radius"]
            .help("It grabs a character that comes this near any part of it. Zero never does.", "m")
            .read_not_negative(def_.catch_radius);
        def_.on_catch = read_grip(keys["on_catch"].help("How it then grabs."));
        terms.read_collision(keys, def_.collision);
        if (common.scale != Vec3(1)) keys.refuse(invalid("a chain has no scale: give its length and radius"));
    }

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        ChainDef def = def_;
        def.mouth.frame = placement.pose;
        if (!object_.empty()) SUNDER_TRY(attach(context, def));
        return add_object<ChainObject>(context, def, look_, placement.pose);
    }

private:
    void read_mount(const JsonField& keys, const SceneNames& terms) {
        ChainBones bones;
        const bool on_rig = keys["first"]
                                .help(
                                    "With `object` and `last`, it takes over this range of a character's bones, in "
                                    "place of `length` and `bones`.")
                                .otherwise("none")
                                .read(bones.first);
        if (on_rig || keys["last"]) {
            keys["first"].required();
            keys["last"].help("The bone that is its tip.").otherwise("none").required().read(bones.last);
            keys["mouth"]
                .help("With `first`: the bone whose origin is the mouth.")
                .otherwise("where `first` is")
                .read(bones.mouth);
            terms.read_object(keys["object"].required(), object_, "character");
            def_.on_rig = bones;
            return;
        }
        keys["length"].help("Of the whole chain.", "m").read_between(def_.length, 0.03, 1e4);
        keys["bones"].help("How many. The tip is one more.").read_between(def_.bones, 1, 256);
        const bool on_bone =
            keys["joint"].help("The bone of `object` that the mouth is on.").otherwise("none").read(joint_);
        if (on_bone) keys["object"].required();
        terms.read_object(
            keys["object"]
                .help("The name of what the mouth is on. `position` and `rotation` are then in its space.")
                .otherwise("the world"),
            object_, on_bone ? "character" : "");
    }

    Status attach(SceneContext& context, ChainDef& def) const {
        const Result<ObjectId> object = context.id_of(object_);
        SUNDER_TRY(object);
        def.mouth.object = *object;
        if (def.on_rig) def.on_rig->character = object->as<CharacterId>();
        if (joint_.empty()) return {};
        const auto asset = context.world().characters().asset(object->as<CharacterId>());
        SUNDER_TRY(asset);
        const Result<std::uint32_t> bone = find_bone((*asset)->rig().skeleton, joint_);
        SUNDER_TRY(bone);
        def.mouth.part = *bone;
        return {};
    }

    ChainDef def_;
    std::string object_;
    std::string joint_;
    Look look_;
};

/// An action that does nothing once the chain is gone.
template <class Work>
ObjectAction on_chain(const Work& work) {
    return [work](SceneContext& context, SceneObject& object) -> Status {
        return context.world().contains(object.id()) ? work(context, object.id().as<ChainId>()) : Status();
    };
}

ObjectAction read_grab(const JsonField& event, const SceneNames& terms) {
    std::string target;
    terms.read_object(event["target"].help("The name of the character.").required(), target, "character");
    return on_chain([target, def = read_grip(event)](SceneContext& context, ChainId id) -> Status {
        const Result<ObjectId> victim = context.id_of(target);
        SUNDER_TRY(victim);
        return context.world().chains().grab(id, victim->as<CharacterId>(), def);
    });
}

ObjectAction read_release(const JsonField& /*event*/, const SceneNames& /*terms*/) {
    return on_chain([](SceneContext& context, ChainId id) { return context.world().chains().release(id); });
}

ObjectAction read_reel(const JsonField& event, const SceneNames& /*terms*/) {
    float length = 0;
    float speed = 1;
    event["length"].help("To leave outside.", "m").required().read_not_negative(length);
    event["speed"].help("Of the reeling.", "m/s").read_positive(speed);
    return on_chain(
        [=](SceneContext& context, ChainId id) { return context.world().chains().reel(id, length, speed); });
}

ObjectAction read_blend(const JsonField& event, const SceneNames& /*terms*/) {
    float weight = 1;
    float blend_time = 0.3F;
    event["weight"]
        .help("Of physics. At 0 it is straight, or as its rig is animated.")
        .required()
        .read_between(weight, 0, 1);
    event["blend_time"].help("How long the change takes.", "s").read_not_negative(blend_time);
    return on_chain(
        [=](SceneContext& context, ChainId id) { return context.world().chains().set_weight(id, weight, blend_time); });
}

ObjectAction travel(const PoseKeys& to, float seconds) {
    return [=](SceneContext& /*stage*/, SceneObject& object) {
        static_cast<ChainObject&>(object).travel(to, seconds);
        return Status();
    };
}

}  // namespace

SceneKind chain_kind() {
    return {.type = "chain",
            .help =
                "A tongue or tentacle that comes out along -Y of its mouth, which is at `position`. See [the "
                "tongue](tongue.md).",
            .read = [](const JsonField& keys, const CommonKeys& common, const SceneNames& terms)
                -> std::unique_ptr<ObjectPlan> { return std::make_unique<ChainPlan>(keys, common, terms); },
            .rank = 2,
            .commands = {{"grab", read_grab, "The tip reaches for a character, and holds it."},
                         {"release", read_release, "Lets its victim go."},
                         {"reel", read_reel, "Draws it in, or lets it out."},
                         {"blend", read_blend, "Changes how far physics moves it."},
                         {"move", read_move<travel>, "Its mouth goes in a straight line."},
                         {"teleport", read_teleport<travel>, "Its mouth jumps, and carries it along."}}};
}

}  // namespace sunder

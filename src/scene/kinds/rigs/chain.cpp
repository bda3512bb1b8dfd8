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
    keys["joint"].read(def.joint);
    keys["simulate_below"].read(def.simulate_below);
    keys["blend_time"].read_not_negative(def.blend_time);
    keys["weighted"].read(def.weighted);
    keys["offset"].read(def.offset);
    keys["turns"].read(def.turns);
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
        keys["outside"].read(def_.outside);
        keys["radius"].read_positive(def_.radius);
        keys["mass"].read_positive(def_.mass);
        read_limits(keys["limits"], def_.limits);
        keys["damping"].read_not_negative(def_.damping);
        keys["weight"].read_between(def_.weight, 0, 1);
        keys["mouth_radius"].read_not_negative(def_.mouth_radius);
        if (keys["throat"].read(def_.throat) && *def_.throat < 0)
            keys["throat"].expected("a number that is zero or above");
        keys["fade_length"].read_positive(def_.fade_length);
        keys["reel_acceleration"].read_positive(def_.reel_acceleration);
        keys["catch_radius"].read_not_negative(def_.catch_radius);
        def_.on_catch = read_grip(keys["on_catch"]);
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
        const bool on_rig = keys["first"].read(bones.first);
        if (on_rig || keys["last"]) {
            keys["first"].required();
            keys["last"].required().read(bones.last);
            keys["mouth"].read(bones.mouth);
            terms.read_object(keys["object"].required(), object_, "character");
            def_.on_rig = bones;
            return;
        }
        keys["length"].read_between(def_.length, 0.03, 1e4);
        keys["bones"].read_between(def_.bones, 1, 256);
        const bool on_bone = keys["joint"].read(joint_);
        if (on_bone) keys["object"].required();
        terms.read_object(keys["object"], object_, on_bone ? "character" : "");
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
    terms.read_object(event["target"].required(), target, "character");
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
    event["length"].required().read_not_negative(length);
    event["speed"].read_positive(speed);
    return on_chain(
        [=](SceneContext& context, ChainId id) { return context.world().chains().reel(id, length, speed); });
}

ObjectAction read_blend(const JsonField& event, const SceneNames& /*terms*/) {
    float weight = 1;
    float blend_time = 0.3F;
    event["weight"].required().read_between(weight, 0, 1);
    event["blend_time"].read_not_negative(blend_time);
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
            .read = [](const JsonField& keys, const CommonKeys& common, const SceneNames& terms)
                -> std::unique_ptr<ObjectPlan> { return std::make_unique<ChainPlan>(keys, common, terms); },
            .rank = 2,
            .commands = {{"grab", read_grab},
                         {"release", read_release},
                         {"reel", read_reel},
                         {"blend", read_blend},
                         {"move", read_move<travel>},
                         {"teleport", read_teleport<travel>}}};
}

}  // namespace sunder

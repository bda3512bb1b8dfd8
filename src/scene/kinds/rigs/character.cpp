#include "scene/kinds/rigs/rigs.h"

#include "core/errors.h"
#include "rig/samples.h"
#include "scene/kind.h"
#include "sunder/io/rigs.h"
#include "sunder/world/characters.h"

namespace sunder {
namespace {

/// By name or by number.
struct AnimationKeys {
    std::optional<std::string> name;
    std::optional<std::uint32_t> index;
    PlayDef def;

    void read(const JsonField& keys) {
        const JsonField animation = keys["animation"].help("The name or number of a clip.").otherwise("the rest pose");
        !animation || animation.is_string() ? animation.read(name) : animation.read(index);
        keys["animation_speed"].help("Multiplies the clip's speed.").read_between(def.speed, -1000, 1000);
        keys["animation_time"].help("Where in the clip it starts.", "s").read(def.time);
        keys["loop"].help("Whether the clip repeats.").read(def.loop);
    }

    Status play(World& world, CharacterId id) const {
        if (name) return world.characters().play(id, *name, def);
        return index ? world.characters().play(id, *index, def) : Status();
    }
};

class CharacterObject final : public SceneObject {
public:
    CharacterObject(CharacterId character, const Vec3& velocity)
        : SceneObject(character), id_(character), velocity_(velocity) {}

    void stop() { velocity_ = Vec3(0); }

    Status before_step(SceneContext& context) override {
        if (velocity_ == Vec3(0)) return {};
        Characters& characters = context.world().characters();
        const Result<CharacterState> state = characters.state(id_);
        if (!state || state->held_by) stop();
        if (velocity_ == Vec3(0)) return {};
        return characters.move(id_,
                               {state->root.position + velocity_ / context.world().def().rate, state->root.rotation});
    }

private:
    CharacterId id_;
    Vec3 velocity_;
};

class CharacterPlan final : public ObjectPlan {
public:
    CharacterPlan(const JsonField& keys, const CommonKeys& common, const SceneNames& terms) : color_(common.color) {
        terms.read_path(
            keys["model"].help("A skinned model file. Either this or `sample` must be given.").otherwise("none"),
            model_);
        keys["sample"]
            .help(
                "A generated model. The figure has the clips `idle`, `walk` and `struggle`, and the monster `sway` and "
                "`swallow`.")
            .otherwise("none")
            .read_choice(sample_, {"figure", "monster"});
        if (static_cast<bool>(keys["model"]) == static_cast<bool>(keys["sample"])) {
            keys.refuse(invalid("a character needs either a model or a sample"));
        }
        terms.read_path(
            keys["root"].help("A folder from which the model may read the files that it names.").otherwise("none"),
            files_.root);
        for (const JsonField& file : keys["animations"].help("Files with more clips.").items())
            terms.read_path(file.required(), files_.animations.emplace_back());
        if (keys["sample"] && (keys["root"] || keys["animations"])) {
            keys.refuse(invalid("only a model takes \"animations\" or a \"root\"; leave them out"));
        }
        terms.read_path(keys["physics_asset"].help("A file from `sunder rig`.").otherwise("a ragdoll is generated"),
                        physics_asset_);
        animation_.def.blend_time = 0;
        animation_.read(keys);
        def_.mesh_in_root.scale = common.scale;
        keys["mass"]
            .help("Of all its bodies.", "kg")
            .otherwise("the physics asset's")
            .read_between(def_.mass, 0.01, 1e9);
        if (float force = 0; keys["max_force"]
                                 .help("With which its bones break what they are driven into.", "N")
                                 .otherwise("from its mass")
                                 .read_not_negative(force))
            def_.max_force = force;
        keys["velocity"].help("Of its root, until it is grabbed, falls or is moved.", "m/s").read(velocity_);
        keys["bodies"]
            .help("Whether its bones have bodies, and whether those follow the animation.")
            .read_choice(def_.bodies, {"none", "frozen", "following"});
        keys["catchable"].help("Whether a chain's `catch_radius` takes it.").read(def_.catchable);
        keys["reacts_to_shots"].help("Whether a shot makes it flinch.").read(def_.reacts_to_shots);
        terms.read_collision(keys, def_.collision);
    }

    Status prepare(SceneContext& context) override {
        Result<Rig> rig = !model_.empty()             ? load(context)
                          : sample_ == Sample::figure ? sample_figure()
                                                      : sample_monster();
        SUNDER_TRY(rig);
        if (color_) {
            Palette tinted = *rig->palette;
            for (RenderMaterial& material : tinted) material.base_color *= *color_;
            rig->palette = std::make_shared<const Palette>(std::move(tinted));
        }
        Result<PhysicsAsset> physics =
            physics_asset_.empty() ? generate_ragdoll(*rig) : load_physics_asset(physics_asset_);
        SUNDER_TRY(physics);
        const auto asset = CharacterAsset::create(*std::move(rig), *std::move(physics));
        SUNDER_TRY(asset);
        def_.asset = *asset;
        return {};
    }

    Result<std::unique_ptr<SceneObject>> add(SceneContext& context, const Placement& placement) const override {
        CharacterDef def = def_;
        def.root = placement.pose;
        Result<std::unique_ptr<SceneObject>> added = add_object<CharacterObject>(context, def, {}, velocity_);
        if (added) SUNDER_TRY(animation_.play(context.world(), (*added)->id().as<CharacterId>()));
        return added;
    }

private:
    enum class Sample : std::uint8_t { figure, monster };

    Result<Rig> load(SceneContext& context) {
        files_.decode_textures = context.draws();
        Result<RiggedModel> model = load_rigged_model(model_, files_);
        SUNDER_TRY(model);
        for (std::string& warning : model->warnings) context.warn(std::move(warning));
        return std::move(model->rig);
    }

    std::string model_;
    RiggedModelDef files_;
    Sample sample_ = Sample::figure;
    std::string physics_asset_;
    std::optional<Vec4> color_;
    AnimationKeys animation_;
    Vec3 velocity_{0};
    CharacterDef def_;
};

/// An action that is given the world and the character, and does nothing once that is gone.
template <class Work>
ObjectAction on_character(const Work& work) {
    return [work](SceneContext& context, SceneObject& object) -> Status {
        if (!context.world().contains(object.id())) return {};
        return work(context.world(), object.id().as<CharacterId>(), static_cast<CharacterObject&>(object));
    };
}

ObjectAction read_ragdoll(const JsonField& event, const SceneNames& /*terms*/) {
    SimulateDef def;
    std::vector<std::string> tops{""};
    event["simulate_below"].help("These bones, and all under them.").otherwise("the whole body").read(tops);
    event["weight"].help("Of physics. Zero goes back to the animation.").read_between(def.weight, 0, 1);
    event["blend_time"].help("How long the change takes.", "s").read_not_negative(def.blend_time);
    event["drive"].help("How stiffly motors hold the joints to the animation.").read_between(def.drive, 0, 1);
    return on_character([def, tops](World& world, CharacterId id, CharacterObject& object) -> Status {
        for (const std::string& top : tops) {
            if (top.empty()) object.stop();
            SUNDER_TRY(world.characters().simulate(id, {top, def.weight, def.blend_time, def.drive}));
        }
        return {};
    });
}

ObjectAction read_get_up(const JsonField& event, const SceneNames& /*terms*/) {
    float blend_time = 0.6F;
    event["blend_time"].help("How long it takes.", "s").read_not_negative(blend_time);
    return on_character([blend_time](World& world, CharacterId id, CharacterObject&) {
        return world.characters().get_up(id, blend_time);
    });
}

ObjectAction read_play(const JsonField& event, const SceneNames& /*terms*/) {
    AnimationKeys animation;
    event["animation"].required();
    animation.read(event);
    event["blend_time"].help("From the pose that it has.", "s").read_not_negative(animation.def.blend_time);
    return on_character(
        [animation](World& world, CharacterId id, CharacterObject&) { return animation.play(world, id); });
}

ObjectAction read_react(const JsonField& event, const SceneNames& /*terms*/) {
    ReactionDef def;
    std::string joint;
    event["joint"].help("The name of the bone that is struck.").required().read(joint);
    event["impulse"].help("In the world's space.", "N s").required().read(def.impulse);
    event["duration"].help("Until it is back in its animation.", "s").read_positive(def.duration);
    event["drive"].help("How stiffly motors bring it back.").read_between(def.drive, 0, 1);
    return on_character([def, joint](World& world, CharacterId id, CharacterObject&) -> Status {
        const Result<std::uint32_t> bone = find_bone((*world.characters().asset(id))->rig().skeleton, joint);
        SUNDER_TRY(bone);
        return world.characters().react(id, {*bone, def.impulse, {}, def.duration, def.drive});
    });
}

ObjectAction walk(const PoseKeys& to, float seconds) {
    return on_character([=](World& world, CharacterId id, CharacterObject& object) -> Status {
        const Result<CharacterState> state = world.characters().state(id);
        SUNDER_TRY(state);
        object.stop();
        const Pose goal = to.over(state->root);
        return seconds > 0 ? world.characters().move(id, goal, seconds) : world.characters().teleport(id, goal);
    });
}

}  // namespace

SceneKind character_kind() {
    return {.type = "character",
            .help = "An animated skeleton that can go limp. See [characters](characters.md).",
            .read = [](const JsonField& keys, const CommonKeys& common, const SceneNames& terms)
                -> std::unique_ptr<ObjectPlan> { return std::make_unique<CharacterPlan>(keys, common, terms); },
            .commands = {{"ragdoll", read_ragdoll, "Hands bones to physics."},
                         {"get_up", read_get_up, "Puts its root under the ragdoll, and fades back to the animation."},
                         {"play", read_play, "Starts a clip."},
                         {"react", read_react, "A limb gives way to a blow, and is driven back."},
                         {"move", read_move<walk>, "Its root goes in a straight line."},
                         {"teleport", read_teleport<walk>, "It jumps, and meets nothing on the way."}}};
}

}  // namespace sunder

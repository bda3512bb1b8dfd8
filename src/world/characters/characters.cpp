#include "sunder/world/characters.h"

#include "core/errors.h"
#include "rig/checks.h"
#include "world/characters/character_system.h"

namespace sunder {
namespace {

Result<std::uint32_t> find_top(const Character& character, std::string_view name) {
    return name.empty() ? Result<std::uint32_t>(no_index) : find_bone(character.skeleton(), name);
}

Result<Pose> checked_root(const Pose& root) {
    if (!is_sound(root)) return unsound("a character's root");
    return Pose{root.position, glm::normalize(root.rotation)};
}

Status require_blend_time(float seconds) {
    return require_not_negative("a blend time", seconds);
}

float floor_under(const Character& character, const Physics& physics, const Vec3& up) {
    float lowest = infinity;
    for (const LiveBody& body : character.bodies) {
        if (const Result<Aabb> box = physics.bounds(body.id)) lowest = std::min(lowest, lowest_along(up, *box));
    }
    return lowest;
}

}  // namespace

Result<std::shared_ptr<const CharacterAsset>> Characters::asset(CharacterId id) const {
    return with_found(system_.find(id),
                      [](Character& c) -> Result<std::shared_ptr<const CharacterAsset>> { return c.asset; });
}

Result<CharacterState> Characters::state(CharacterId id) const {
    return with_found(system_.find(id), [](Character& c) -> Result<CharacterState> {
        return CharacterState{c.motion.root, c.motion.velocity,         c.mesh_in_world(),
                              c.held_by,     c.motion.fall.has_value(), c.body_mode};
    });
}

Result<BoneState> Characters::bone(CharacterId id, std::string_view name) const {
    return with_found(system_.find(id), [&](Character& c) -> Result<BoneState> {
        const Result<std::uint32_t> bone = find_bone(c.skeleton(), name);
        SUNDER_TRY(bone);
        const std::uint32_t body = c.data().body_of[*bone];
        return BoneState{c.bone_in(c.mesh_in_world(), *bone), c.blends[*bone].weight.value(),
                         body < c.bodies.size() ? c.bodies[body].id : BodyId{}, c.blends[*bone].physical};
    });
}

std::optional<BoneHit> Characters::bone_of(const BodyShape& hit) const {
    const Character* c = system_.all().find(ObjectId::unpacked(hit.tag.owner).as<CharacterId>());
    if (c == nullptr || hit.tag.part >= c->pose.size()) return std::nullopt;
    return BoneHit{c->id, hit.tag.part, c->skeleton().bones[hit.tag.part].name};
}

Status Characters::move(CharacterId id, const Pose& root, float seconds) {
    const Result<Pose> goal = checked_root(root);
    SUNDER_TRY(goal);
    SUNDER_TRY(require_not_negative("the time of a move", seconds));
    return with_found(system_.find(id), [&](Character& c) -> Status {
        if (c.held_by) return {};
        c.motion.goal = *goal;
        c.motion.time_to_goal = seconds;
        c.motion.fall.reset();
        c.motion.remote.reset();
        return {};
    });
}

Status Characters::teleport(CharacterId id, const Pose& root) {
    const Result<Pose> goal = checked_root(root);
    SUNDER_TRY(goal);
    return with_found(system_.find(id), [&](Character& c) -> Status {
        c.set_free();
        system_.teleport(c, *goal);
        return {};
    });
}

Status Characters::receive(CharacterId id, const Pose& root, const Vec3& velocity) {
    const Result<Pose> reported = checked_root(root);
    SUNDER_TRY(reported);
    if (!is_sound(velocity)) return unsound("a character's velocity");
    return with_found(system_.find(id), [&](Character& c) -> Status {
        if (c.motion.role == CharacterRole::owner) {
            return invalid("a character's owner sends its root, and receives none: set its role to server or observer");
        }
        c.motion.remote =
            RemoteRoot{*reported, velocity, 0, c.motion.remote ? c.motion.remote->smoothed : c.motion.root};
        c.motion.goal.reset();
        return {};
    });
}

Status Characters::set_role(CharacterId id, CharacterRole role) {
    if (role > CharacterRole::observer) return invalid("a character's role is not a CharacterRole");
    return with_found(system_.find(id), [&](Character& c) -> Status {
        c.motion.role = role;
        if (role == CharacterRole::owner) c.motion.remote.reset();
        return {};
    });
}

Status Characters::play(CharacterId id, std::uint32_t animation, const PlayDef& def) {
    SUNDER_TRY(require_between("an animation's start time", def.time, -1e9, 1e9));
    SUNDER_TRY(require_between("an animation's speed", def.speed, -1000, 1000));
    SUNDER_TRY(require_blend_time(def.blend_time));
    return with_found(system_.find(id), [&](Character& c) -> Status {
        const std::size_t count = c.data().rig.animations.size();
        if (animation >= count)
            return fail(ErrorCode::not_found, "there is no animation ", animation, ": the model has ", count);
        c.playback = {animation, def.time, def.speed, def.loop};
        c.source = rest_pose(c.skeleton());
        c.sample_clip();
        c.fade_from(c.animated, def.blend_time);
        if (def.blend_time == 0) system_.ragdolls().show_source(c);
        return {};
    });
}

Status Characters::play(CharacterId id, std::string_view animation, const PlayDef& def) {
    return with_found(system_.find(id), [&](Character& c) -> Status {
        const Result<std::uint32_t> index = find_animation(c.data().rig.animations, animation);
        SUNDER_TRY(index);
        return play(id, *index, def);
    });
}

Status Characters::set_pose(CharacterId id, std::span<const Transform> pose) {
    return with_found(system_.find(id), [&](Character& c) -> Status {
        SUNDER_TRY(validate(c.skeleton(), pose));
        c.playback = {};
        for (std::size_t bone = 0; bone < pose.size(); ++bone) {
            c.source[bone] = {pose[bone].position, glm::normalize(pose[bone].rotation), pose[bone].scale};
        }
        c.changed = true;
        // Its first pose is no movement from the rest pose.
        if (!c.stepped) system_.ragdolls().show_source(c);
        return {};
    });
}

Result<std::span<const Transform>> Characters::pose(CharacterId id) const {
    return with_found(system_.find(id), [](Character& c) -> Result<std::span<const Transform>> {
        return std::span<const Transform>(c.pose);
    });
}

Status Characters::blend_into(CharacterId id, std::span<Transform> pose) const {
    return with_found(system_.find(id), [&](Character& c) -> Status {
        SUNDER_TRY(validate(c.skeleton(), pose));
        c.blend_physics_into(pose);
        return {};
    });
}

Status Characters::set_bodies(CharacterId id, BoneBodies bodies) {
    return with_found(system_.find(id), [&](Character& c) { return system_.ragdolls().set_bodies(c, bodies); });
}

Status Characters::simulate(CharacterId id, const SimulateDef& def) {
    SUNDER_TRY(require_between("a blend weight", def.weight, 0, 1));
    SUNDER_TRY(require_between("a motor's drive", def.drive, 0, 1));
    SUNDER_TRY(require_blend_time(def.blend_time));
    return with_found(system_.find(id), [&](Character& c) -> Status {
        const Result<std::uint32_t> top = find_top(c, def.below);
        SUNDER_TRY(top);
        if (c.data().bodies.empty()) return invalid("the character's physics asset has no bodies to simulate");
        SUNDER_TRY(system_.ragdolls().set_bodies(c, BoneBodies::following));
        // A chain goes on to hold it as a limp body.
        if (*top == no_index && def.weight > 0 && !c.motion.overrules_hold()) c.held_joint = no_index;
        c.aim_weights(*top, def.weight, def.blend_time, def.drive);
        system_.ragdolls().apply_weights(c);
        return {};
    });
}

Status Characters::animate(CharacterId id, std::string_view below, float blend_time) {
    SUNDER_TRY(require_blend_time(blend_time));
    return with_found(system_.find(id), [&](Character& c) -> Status {
        const Result<std::uint32_t> top = find_top(c, below);
        SUNDER_TRY(top);
        c.aim_weights(*top, 0, blend_time, 0);
        return {};
    });
}

Status Characters::get_up(CharacterId id, float blend_time) {
    SUNDER_TRY(require_blend_time(blend_time));
    return with_found(system_.find(id), [&](Character& c) -> Status {
        const bool all_physics = c.limp() && c.pelvis_blend().weight.value() == 1;
        // With any weight on the animation, what is drawn would jump with the root.
        if (all_physics && !c.held_by) {
            const Vec3 up = system_.sweeper().up();
            c.motion.root.position = c.root_under_pelvis(up, floor_under(c, system_.core().physics(), up));
            c.motion.goal.reset();
            system_.ragdolls().read_back(c);
        }
        c.aim_weights(no_index, 0, blend_time, 0);
        return {};
    });
}

Status Characters::react(CharacterId id, const ReactionDef& def) {
    if (!is_sound(def.impulse) || !is_sound(def.point.value_or(Vec3(0))))
        return unsound("a reaction's impulse and point");
    SUNDER_TRY(require_positive("a reaction's duration", def.duration));
    SUNDER_TRY(require_between("a motor's drive", def.drive, 0, 1));
    return with_found(system_.find(id), [&](Character& c) -> Status {
        if (def.bone >= c.pose.size())
            return invalid("there is no bone ", def.bone, ": the character has ", c.pose.size());
        return system_.react(c, def);
    });
}

}  // namespace sunder

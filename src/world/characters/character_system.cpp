#include "world/characters/character_system.h"

#include "core/errors.h"
#include "core/prefetch.h"
#include "physics/surroundings.h"
#include "rig/checks.h"
#include "rig/settings.h"

#include <algorithm>

namespace sunder {
namespace {

Status validate(const CharacterDef& def) {
    if (def.asset == nullptr) return invalid("a character needs an asset: see CharacterAsset::create()");
    if (!is_sound(def.root)) return unsound("a character's root");
    if (!is_sound(def.mesh_in_root)) return unsound("a character's mesh_in_root");
    for (int axis = 0; axis < 3; ++axis) {
        SUNDER_TRY(require_between("a character's scale", std::abs(def.mesh_in_root.scale[axis]), 1e-4, 1e4));
    }
    if (def.role > CharacterRole::observer) return invalid("a character's role is not a CharacterRole");
    if (def.mass != 0) SUNDER_TRY(require_between("a character's mass", def.mass, 0.01, 1e9));
    if (!(def.max_force.value_or(0) >= 0)) return invalid("a character's greatest force cannot be ", *def.max_force);
    if (!def.sweep_shape) return {};
    const Status sound = validate(PhysicsAsset{.bodies = {{"sweep_shape", {*def.sweep_shape}}}});
    return sound ? sound : within("a character", sound.error());
}

bool any_body_awake(const Physics& physics, const Character& character) {
    return std::ranges::any_of(character.bodies, [&](const LiveBody& body) {
        if (!body.dynamic) return false;
        const Result<BodyState> state = physics.state(body.id);
        return state && state->awake;
    });
}

/// Visits each character, while `fetch(next)` asks for the lists of the one after it.
template <class Fetch, class Visit>
void for_each_fetched(SlotMap<CharacterId, Character>& characters, Fetch fetch, Visit visit) {
    characters.for_each([&](CharacterId id, Character& character) {
        if (const Character* later = characters.find(characters.id_at(id.index + 2)))
            prefetch(later, sizeof(Character));
        if (const Character* next = characters.find(characters.id_at(id.index + 1))) fetch(*next);
        visit(character);
    });
}

}  // namespace

Characters& World::characters() {
    return core_->system<CharacterSystem>(ObjectKind::character).calls();
}

const Characters& World::characters() const {
    return core_->system<CharacterSystem>(ObjectKind::character).calls();
}

Result<CharacterId> World::add(const CharacterDef& def) {
    return core_->add(core_->system<CharacterSystem>(ObjectKind::character), def);
}

Result<CharacterId> CharacterSystem::add(const CharacterDef& def) {
    SUNDER_TRY(validate(def));
    const CharacterAsset::Data& data = def.asset->data();
    const CharacterId id = characters_.add({});
    Character& character = *characters_.find(id);
    character.id = id;
    character.asset = def.asset;
    character.shared = &data;
    character.mesh_in_root = def.mesh_in_root;
    character.mass = def.mass > 0 ? def.mass : data.mass > 0 ? data.mass : RagdollDef().mass;
    character.bulk = def.sweep_shape ? *def.sweep_shape : bulk_shape(data.bulk, def.mesh_in_root);
    character.collision = def.collision;
    character.catchable = def.catchable;
    character.reacts_to_shots = def.reacts_to_shots;
    character.max_force = def.max_force;
    character.motion.root = {def.root.position, glm::normalize(def.root.rotation)};
    character.motion.role = def.role;
    character.source = character.animated = character.simulated = character.pose = rest_pose(data.rig.skeleton);
    character.blends.resize(character.pose.size());
    if (const Status made = ragdolls_.set_bodies(character, def.bodies); !made) {
        characters_.remove(id);
        return made.error();
    }
    core().remember_asset(data.fingerprint, def.asset);
    return id;
}

Result<Character*> CharacterSystem::find(CharacterId id) {
    Character* character = characters_.find(id);
    if (character == nullptr) return fail(ErrorCode::stale_id, "the character was removed, or never existed");
    core().feeds().note_move(id);
    return character;
}

void CharacterSystem::remove(ObjectId object) {
    core().check(ragdolls_.set_bodies(*characters_.find(object.as<CharacterId>()), BoneBodies::none), object);
    characters_.remove(object.as<CharacterId>());
}

void CharacterSystem::teleport(Character& character, const Pose& root) {
    ragdolls_.carry(character, root * inverse(character.motion.root));
    character.motion.teleport(root);
    core().feeds().note_move(character.id);
}

Status CharacterSystem::react(Character& character, const ReactionDef& def) {
    const std::uint32_t body = character.data().carrier[def.bone];
    if (body == no_index) return invalid("bone \"", character.skeleton().bones[def.bone].name, "\" has no body");
    SUNDER_TRY(ragdolls_.set_bodies(character, BoneBodies::following));
    const std::uint32_t pushed = character.give_way(body, character.limp(), def.duration, def.drive);
    ragdolls_.apply_weights(character);
    return core().physics().add_impulse(character.bodies[pushed].id, def.impulse, def.point);
}

Status CharacterSystem::pin(Attachment& attachment) const {
    const std::size_t count = characters_.find(attachment.object.as<CharacterId>())->pose.size();
    if (attachment.part == no_index || attachment.part < count) return {};
    return invalid("there is no bone ", attachment.part, ": the character has ", count);
}

std::optional<AttachmentPlace> CharacterSystem::locate(const Attachment& attachment) const {
    const Character& character = *characters_.find(attachment.object.as<CharacterId>());
    const Transform mesh = character.mesh_in_world();
    const std::uint32_t bone = attachment.part;
    if (bone == no_index) return AttachmentPlace{.local = mesh.pose() * attachment.frame};
    if (bone >= character.pose.size()) return std::nullopt;

    const std::uint32_t body = character.data().carrier[bone];
    const bool carried =
        body != no_index && character.body_mode == BoneBodies::following && !character.blends[bone].lent;
    if (carried && character.data().body_of[bone] == body)
        return AttachmentPlace{character.bodies[body].id, attachment.frame};
    const Pose world = character.bone_in(mesh, bone).pose() * attachment.frame;
    if (!carried) return AttachmentPlace{.local = world};
    const Pose carrier = character.bone_in(mesh, character.data().bodies[body].bone).pose();
    return AttachmentPlace{character.bodies[body].id, inverse(carrier) * world};
}

void CharacterSystem::advance(Character& character, float seconds) {
    const bool held = static_cast<bool>(character.held_by);
    RootMotion& motion = character.motion;
    const bool root_moves = motion.moving();
    if (root_moves) {
        const Pose before = motion.root;
        if (character.limp() && character.pelvis_blend().weight.to > 0) motion.fall.reset();
        motion.advance(sweeper_, character.bulk, held, seconds);
        if (glm::distance(before.position, motion.root.position) > root_tuning.teleport_speed * seconds &&
            !motion.fall) {
            ragdolls_.carry(character, motion.root * inverse(before));
            motion.velocity = Vec3(0);
        }
    }
    character.stepped = true;
    const bool moved = character.advance_animation(seconds) || root_moves;
    // Bodies need one more turn after the last move, to learn that they have stopped.
    if (!held && (moved || character.unsettled)) ragdolls_.follow(character);
    character.unsettled = moved || held || (character.any_physical && any_body_awake(core().physics(), character));
}

void CharacterSystem::before_step(float seconds) {
    const auto fetch = [](const Character& next) {
        if (!next.unsettled) return;
        prefetch_lists(next.source, next.animated, next.pose, next.earlier, next.blends, next.bodies, next.joints);
    };
    for_each_fetched(characters_, fetch, [&](Character& character) { advance(character, seconds); });
}

void CharacterSystem::after_step(float /*seconds*/) {
    const auto fetch = [](const Character& next) {
        if (!next.any_physical || !next.unsettled) return;
        prefetch_lists(next.blends, next.simulated, next.animated, next.pose, next.bodies);
    };
    for_each_fetched(characters_, fetch, [&](Character& character) {
        if (!character.any_physical) return;
        if (!character.unsettled && !any_body_awake(core().physics(), character)) return;
        for (const LiveBody& body : character.bodies) {
            if (body.dynamic) prefetch_pose(core().physics(), body.id);
        }
        ragdolls_.read_back(character);
    });
}

float CharacterSystem::on_shot(const ShotImpact& shot) {
    Character* character = characters_.find(shot.object.as<CharacterId>());
    if (character == nullptr || !character->reacts_to_shots) return WorldSystem::on_shot(shot);
    core().check(react(*character, {shot.hit.tag.part, shot.direction * (shot.mass * shot.speed), shot.hit.point}),
                 shot.object);
    return 0;
}

void CharacterSystem::shift_origin(const Vec3& offset) {
    characters_.for_each([&](CharacterId, Character& character) {
        RootMotion& motion = character.motion;
        motion.root.position -= offset;
        if (motion.goal) motion.goal->position -= offset;
        if (motion.fall) motion.fall->root.position -= offset;
        if (motion.remote) motion.remote->guess.position -= offset;
        if (motion.remote) motion.remote->smoothed.position -= offset;
        for (LiveBody& body : character.bodies) {
            body.at.position -= offset;
            body.before.position -= offset;
        }
    });
}

void CharacterSystem::hash(Hasher& hasher) const {
    characters_.for_each([&](CharacterId, const Character& character) {
        hasher.add(character.motion.root, character.motion.velocity);
        hasher.add_bytes(std::as_bytes(std::span(character.pose)));
    });
}

void CharacterSystem::transfer(Archive& archive) {
    characters_.transfer_with(archive, [&](Character& character) {
        core().transfer_asset(archive, character.asset);
        archive(character);
    });
    characters_.for_each([&](CharacterId id, const Character& character) { archive.require(character.id == id); });
}

}  // namespace sunder

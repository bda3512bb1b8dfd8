#include "sunder/capi/world_rigs.h"

#include "capi/rig.h"
#include "capi/world.h"
#include "sunder/world/chains.h"
#include "sunder/world/characters.h"

namespace sunder::capi {

SUNDER_HELD(CharacterAsset, CharacterAsset);

SUNDER_ENUM(BoneBodies::following, SUNDER_BONE_BODIES_FOLLOWING);
SUNDER_ENUM(CharacterRole::observer, SUNDER_CHARACTER_OBSERVER);

SUNDER_MIRROR(CharacterDef, root, asset, sweep_shape, collision, mesh_in_root, mass, bodies, catchable, reacts_to_shots,
              role, key, max_force);
SUNDER_MIRROR(PlayDef, time, speed, loop, blend_time);
SUNDER_MIRROR(SimulateDef, weight, below, blend_time, drive);
SUNDER_MIRROR(ReactionDef, bone, impulse, point, duration, drive);
SUNDER_MIRROR(CharacterState, held_by, root, velocity, mesh_in_world, falling, bodies);
SUNDER_MIRROR(BoneState, body, world, weight, simulated);
SUNDER_MIRROR(GrabDef, blend_time, joint, simulate_below, weighted, offset, turns);
SUNDER_MIRROR(ChainBones, character, first, last, mouth);
SUNDER_MIRROR(ChainDef, length, mouth, on_rig, on_catch, collision, bones, outside, radius, tip_radius, mass, limits,
              damping, weight, mouth_radius, fade_length, reel_acceleration, catch_radius, key, throat);
SUNDER_MIRROR(ChainState, victim, mouth, length, outside, reeling, gripping, pull);

namespace {

Result<std::vector<Transform>> blended_into(const Characters& characters, CharacterId id, std::vector<Transform> pose) {
    SUNDER_TRY(characters.blend_into(id, pose));
    return pose;
}

}  // namespace
}  // namespace sunder::capi

using namespace sunder;
using namespace sunder::capi;

SUNDER_INIT(character_def, CharacterDef)
SUNDER_INIT(play_def, PlayDef)
SUNDER_INIT(simulate_def, SimulateDef)
SUNDER_INIT(reaction_def, ReactionDef)
SUNDER_INIT(grab_def, GrabDef)
SUNDER_INIT(chain_def, ChainDef)
SUNDER_DESTROY(character_asset, CharacterAsset)

SunderStatus sunder_character_asset_create(SunderRig rig, SunderPhysicsAsset physics, SunderCharacterAsset* asset) {
    const auto work = [](const Rig& of, PhysicsAsset bodies) { return CharacterAsset::create(of, std::move(bodies)); };
    return SUNDER_CALL(rig, work, Made(asset), physics);
}

SunderStatus sunder_world_add_character(SunderWorld world, const SunderCharacterDef* def, SunderCharacterId* id) {
    return SUNDER_CALL(world, with<const CharacterDef&>(&World::add), Maybe(id), def);
}

SunderStatus sunder_characters_state(SunderWorld world, SunderCharacterId id, SunderCharacterState* state) {
    return SUNDER_CALL(world, &Characters::state, Into(state), id);
}

SunderStatus sunder_characters_bone(SunderWorld world, SunderCharacterId id, const char* name, SunderBoneState* state) {
    return SUNDER_CALL(world, &Characters::bone, Into(state), id, name);
}

SunderStatus sunder_characters_move(SunderWorld world, SunderCharacterId id, const SunderPose* root, float seconds) {
    return SUNDER_CALL(world, &Characters::move, none, id, root, seconds);
}

SunderStatus sunder_characters_teleport(SunderWorld world, SunderCharacterId id, const SunderPose* root) {
    return SUNDER_CALL(world, &Characters::teleport, none, id, root);
}

SunderStatus sunder_characters_receive(SunderWorld world, SunderCharacterId id, const SunderPose* root,
                                       SunderVec3 velocity) {
    return SUNDER_CALL(world, &Characters::receive, none, id, root, velocity);
}

SunderStatus sunder_characters_set_role(SunderWorld world, SunderCharacterId id, SunderCharacterRole role) {
    return SUNDER_CALL(world, &Characters::set_role, none, id, role);
}

SunderStatus sunder_characters_play(SunderWorld world, SunderCharacterId id, uint32_t animation,
                                    const SunderPlayDef* def) {
    return SUNDER_CALL(world, with<CharacterId, std::uint32_t, const PlayDef&>(&Characters::play), none, id, animation,
                       def);
}

SunderStatus sunder_characters_set_pose(SunderWorld world, SunderCharacterId id, const SunderTransform* pose,
                                        uint32_t pose_count) {
    return SUNDER_CALL(world, &Characters::set_pose, none, id, Items(pose, pose_count));
}

SunderStatus sunder_characters_pose(SunderWorld world, SunderCharacterId id, SunderTransform* pose, uint32_t capacity,
                                    uint32_t* count) {
    return SUNDER_CALL(world, &Characters::pose, List(pose, capacity, count), id);
}

SunderStatus sunder_characters_blend_into(SunderWorld world, SunderCharacterId id, SunderTransform* pose,
                                          uint32_t pose_count) {
    return SUNDER_CALL(world, &blended_into, List(pose, pose_count, nullptr), id, Items(pose, pose_count));
}

SunderStatus sunder_characters_set_bodies(SunderWorld world, SunderCharacterId id, SunderBoneBodies bodies) {
    return SUNDER_CALL(world, &Characters::set_bodies, none, id, bodies);
}

SunderStatus sunder_characters_simulate(SunderWorld world, SunderCharacterId id, const SunderSimulateDef* def) {
    return SUNDER_CALL(world, &Characters::simulate, none, id, def);
}

SunderStatus sunder_characters_animate(SunderWorld world, SunderCharacterId id, const char* below, float blend_time) {
    return SUNDER_CALL(world, &Characters::animate, none, id, below, blend_time);
}

SunderStatus sunder_characters_get_up(SunderWorld world, SunderCharacterId id, float blend_time) {
    return SUNDER_CALL(world, &Characters::get_up, none, id, blend_time);
}

SunderStatus sunder_characters_react(SunderWorld world, SunderCharacterId id, const SunderReactionDef* def) {
    return SUNDER_CALL(world, &Characters::react, none, id, def);
}

SunderStatus sunder_world_add_chain(SunderWorld world, const SunderChainDef* def, SunderChainId* id) {
    return SUNDER_CALL(world, with<const ChainDef&>(&World::add), Maybe(id), def);
}

SunderStatus sunder_chains_state(SunderWorld world, SunderChainId id, SunderChainState* state) {
    return SUNDER_CALL(world, &Chains::state, Into(state), id);
}

SunderStatus sunder_chains_bones(SunderWorld world, SunderChainId id, SunderPose* bones, uint32_t capacity,
                                 uint32_t* count) {
    return SUNDER_CALL(world, &Chains::bones, List(bones, capacity, count), id);
}

SunderStatus sunder_chains_move(SunderWorld world, SunderChainId id, const SunderPose* mouth) {
    return SUNDER_CALL(world, &Chains::move, none, id, mouth);
}

SunderStatus sunder_chains_teleport(SunderWorld world, SunderChainId id, const SunderPose* mouth) {
    return SUNDER_CALL(world, &Chains::teleport, none, id, mouth);
}

SunderStatus sunder_chains_reel(SunderWorld world, SunderChainId id, float length, float speed) {
    return SUNDER_CALL(world, &Chains::reel, none, id, length, speed);
}

SunderStatus sunder_chains_set_weight(SunderWorld world, SunderChainId id, float weight, float blend_time) {
    return SUNDER_CALL(world, &Chains::set_weight, none, id, weight, blend_time);
}

SunderStatus sunder_chains_set_catch_radius(SunderWorld world, SunderChainId id, float radius) {
    return SUNDER_CALL(world, &Chains::set_catch_radius, none, id, radius);
}

SunderStatus sunder_chains_grab(SunderWorld world, SunderChainId id, SunderCharacterId victim,
                                const SunderGrabDef* def) {
    return SUNDER_CALL(world, &Chains::grab, none, id, victim, def);
}

SunderStatus sunder_chains_release(SunderWorld world, SunderChainId id) {
    return SUNDER_CALL(world, &Chains::release, none, id);
}

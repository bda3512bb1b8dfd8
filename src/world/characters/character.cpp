#include "world/characters/character.h"

#include "mesh/transfer.h"
#include "physics/transfer.h"

namespace sunder {
namespace {

constexpr float shortest_fade = 0.2F;

}  // namespace

Transform Character::mesh_in_world() const {
    const Pose root = motion.shown();
    return combine({root.position, root.rotation}, mesh_in_root);
}

Transform Character::bone_in(const Transform& mesh, std::uint32_t bone) const {
    return sunder::bone_in(skeleton(), pose, mesh, bone);
}

Pose Character::bulk_frame() const {
    if (!limp()) return motion.root;
    const std::uint32_t pelvis = data().bodies[data().root_body].bone;
    return bone_in(mesh_in_world(), pelvis).pose() *
           inverse(sunder::bone_in(skeleton(), source, mesh_in_root, pelvis).pose());
}

bool Character::can_simulate(std::uint32_t bone) const {
    return !blends[bone].lent && !(held_by && is_below(skeleton(), held_joint, bone));
}

void Character::sample_clip() {
    const AnimationClip& clip = data().rig.animations[playback.clip];
    sample(clip, playback.loop ? looped_time(clip, playback.time) : static_cast<float>(playback.time), source);
}

bool Character::advance_animation(float seconds) {
    bool moved = std::exchange(changed, false) || !fading.done();
    if (playback.clip != no_index && playback.speed != 0) {
        playback.time += double{playback.speed} * seconds;
        sample_clip();
        const bool over = playback.time < 0 || playback.time > data().rig.animations[playback.clip].duration;
        if (over && !playback.loop) playback.clip = no_index;
        moved = true;
    }
    for (std::size_t bone = 0; bone < blends.size() && any_physical; ++bone) {
        moved |= !blends[bone].weight.done();
        blends[bone].weight.advance(seconds);
    }
    earlier.clear();
    if (!moved) return false;

    earlier.swap(pose);
    fading.advance(seconds);
    animated = source;
    for (std::size_t bone = 0; bone < faded.size() && !fading.done(); ++bone) {
        animated[bone] = blend(source[bone], faded[bone], fading.value());
    }
    pose = animated;
    blend_physics_into(pose);
    return true;
}

void Character::fade_from(std::span<const Transform> from, float seconds) {
    faded.assign(from.begin(), from.end());
    fading = {1, 0, seconds};
    changed = true;
}

void Character::blend_physics_into(std::span<Transform> local) const {
    for (std::size_t bone = 0; bone < local.size(); ++bone) {
        if (blends[bone].lent) local[bone] = simulated[bone];
        if (blends[bone].physical) local[bone] = blend(local[bone], simulated[bone], blends[bone].weight.value());
    }
}

void Character::aim_weights(std::uint32_t top, float weight, float seconds, float drive) {
    for (std::uint32_t bone = 0; bone < blends.size(); ++bone) {
        BoneBlend& state = blends[bone];
        if (!can_simulate(bone) || (top != no_index && !is_below(skeleton(), bone, top))) continue;
        // A bone that is not yet physical has one pose in physics and animation, so no weight can make it jump.
        state.weight.aim(weight, state.physical ? std::max(seconds, shortest_fade) : weight > 0 ? seconds : 0);
        state.drive = drive;
    }
    changed = true;
}

void transfer(Archive& archive, BoneBlend& blend) {
    archive(blend.weight, blend.drive, blend.physical, blend.lent);
}

void transfer(Archive& archive, LiveBody& body) {
    archive(body.id, body.at, body.before, body.dynamic);
}

void transfer(Archive& archive, LiveJoint& joint) {
    archive(joint.id, joint.slack, joint.closing, joint.driven);
}

void transfer(Archive& archive, Character& c) {
    archive(c.id, c.mesh_in_root, c.mass, c.bulk, c.collision, c.catchable, c.reacts_to_shots, c.motion, c.held_by,
            c.held_joint);
    archive(c.playback.clip, c.playback.time, c.playback.speed, c.playback.loop);
    archive(c.source, c.faded, c.fading, c.animated, c.simulated, c.pose, c.earlier, c.blends);
    archive(c.body_mode, c.bodies, c.joints, c.tangled, c.any_physical, c.changed, c.stepped, c.unsettled, c.still_for);
    if (!archive.require(c.asset != nullptr)) return;
    const std::size_t bones = c.skeleton().bones.size();
    for (const auto* pose : {&c.source, &c.animated, &c.simulated, &c.pose}) archive.require(pose->size() == bones);
    for (const auto* pose : {&c.faded, &c.earlier}) archive.require(pose->empty() || pose->size() == bones);
    archive.require(c.blends.size() == bones);
    for (const auto& [a, b] : c.tangled) archive.require(std::max(a, b) < c.bodies.size());
    archive.require(c.playback.clip == no_index || c.playback.clip < c.data().rig.animations.size());
    archive.require(c.bodies.empty()
                        ? !c.any_physical && c.joints.empty()
                        : c.bodies.size() == c.data().bodies.size() && c.joints.size() == c.data().joints.size());
}

}  // namespace sunder

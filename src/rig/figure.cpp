#include "rig/figure.h"

#include "rig/settings.h"
#include "rig/shape_fit.h"

#include <algorithm>
#include <utility>

namespace sunder {

Shape bulk_shape(const Aabb& in_model, const Transform& mesh_in_root) {
    Aabb scaled;
    scaled.include(in_model.min * mesh_in_root.scale);
    scaled.include(in_model.max * mesh_in_root.scale);
    Aabb box = transformed(scaled, mesh_in_root.pose());
    box.min.y += std::min(root_tuning.sweep_gap, box.size().y / 2);
    const Vec3 size = box.size();
    const float radius = (size.x + size.z) / 4;
    if (size.y <= std::max(size.x, size.z)) return {Box{size}, {box.center()}};
    return {Capsule{radius, size.y - 2 * radius}, {box.center()}};
}

Transform Figure::mesh_in_world() const {
    const Pose root = motion.shown();
    return combine({root.position, root.rotation}, mesh_in_root);
}

Transform Figure::bone_in(const Transform& mesh, std::uint32_t bone) const {
    return sunder::bone_in(skeleton(), pose, mesh, bone);
}

void Figure::place_bones(std::vector<Transform>& world, Placed which) const {
    const Transform mesh = mesh_in_world();
    const std::vector<Bone>& bones = skeleton().bones;
    world.resize(bones.size());
    // Only a bone that is lent to a chain can hang from a simulated one without being simulated itself.
    if (any_physical && std::ranges::any_of(blends, &BoneBlend::lent)) which = Placed::all;
    for (const std::uint32_t bone : data().bearing) {
        const bool physical = blends[bone].physical;
        if (physical && which == Placed::animated) continue;
        world[bone] = combine(bones[bone].parent == no_index ? mesh : world[bones[bone].parent],
                              physical ? simulated[bone] : pose[bone]);
    }
}

Pose Figure::fallen_frame() const {
    return bone_in(mesh_in_world(), pelvis()).pose() *
           inverse(sunder::bone_in(skeleton(), source, mesh_in_root, pelvis()).pose());
}

Vec3 Figure::root_under_pelvis(const Vec3& up, float floor) const {
    std::vector<Transform> standing(animated.size());
    to_model_pose(skeleton(), animated, standing, mesh_in_world());
    Vec3 shift = bone_in(mesh_in_world(), pelvis()).position - standing[pelvis()].position;
    const float feet = lowest_along(up, shape_bounds(bulk, motion.root));
    if (floor < infinity) shift += up * (floor - feet - glm::dot(shift, up));
    return motion.root.position + shift;
}

void Figure::sample_clip() {
    const AnimationClip& clip = data().rig.animations[playback.clip];
    sample(clip, playback.loop ? looped_time(clip, playback.time) : static_cast<float>(playback.time), source);
}

bool Figure::advance_animation(float seconds) {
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

void Figure::fade_from(std::span<const Transform> from, float seconds) {
    faded.assign(from.begin(), from.end());
    fading = {1, 0, seconds};
    changed = true;
}

void transfer(Archive& archive, BoneBlend& blend) {
    archive(blend.weight, blend.drive, blend.physical, blend.lent);
}

void transfer_poses(Archive& archive, Figure& f) {
    archive(f.playback.clip, f.playback.time, f.playback.speed, f.playback.loop);
    archive(f.source, f.faded, f.fading, f.animated, f.simulated, f.pose, f.earlier, f.blends);
    const std::size_t bones = f.skeleton().bones.size();
    for (const auto* pose : {&f.source, &f.animated, &f.simulated, &f.pose}) archive.require(pose->size() == bones);
    for (const auto* pose : {&f.faded, &f.earlier}) archive.require(pose->empty() || pose->size() == bones);
    archive.require(f.blends.size() == bones);
    archive.require(f.playback.clip == no_index || f.playback.clip < f.data().rig.animations.size());
}

}  // namespace sunder

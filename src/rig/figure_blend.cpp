// The weights of physics on a figure's bones, and the blend by them.
#include "rig/checks.h"
#include "rig/figure.h"
#include "rig/settings.h"

namespace sunder {

bool Figure::can_simulate(std::uint32_t bone) const {
    return !blends[bone].lent && (held_joint == no_index || !is_below(skeleton(), held_joint, bone));
}

void Figure::aim_weights(std::uint32_t top, float weight, float seconds, float drive) {
    // A bone that is not yet physical has one pose in physics and animation, so no weight can make it jump.
    const float first_fade = weight > 0 ? seconds : 0;
    for (std::uint32_t bone = 0; bone < blends.size(); ++bone) {
        BoneBlend& state = blends[bone];
        if (!can_simulate(bone) || (top != no_index && !is_below(skeleton(), bone, top))) continue;
        state.weight.aim(weight, state.physical ? std::max(seconds, ragdoll_tuning.shortest_fade) : first_fade);
        state.drive = drive;
    }
    changed = true;
}

std::uint32_t Figure::give_way(std::uint32_t body, bool limp, float seconds, float drive) {
    // The limb gives way from one joint higher up. The pelvis stays animated, or the figure would fall.
    const std::vector<FigureAsset::Body>& bodies = data().bodies;
    const std::uint32_t root = data().root_body;
    std::uint32_t pushed = body;
    for (const FigureAsset::Joint& joint : data().joints) {
        if (body != root || limp || joint.parent != body) continue;
        if (pushed == body || bodies[joint.child].mass_share > bodies[pushed].mass_share) pushed = joint.child;
    }
    const std::uint32_t above = data().body_above(bodies[pushed].bone);
    const std::uint32_t top = above != no_index && above != root ? above : pushed;
    for (std::uint32_t bone = 0; bone < blends.size() && top != root; ++bone) {
        BoneBlend& state = blends[bone];
        if (!can_simulate(bone) || state.weight.to > 0 || !is_below(skeleton(), bone, bodies[top].bone)) continue;
        state.weight = {state.physical ? state.weight.value() : 1, 0, seconds / 2, -seconds / 2};
        state.drive = drive;
    }
    return pushed;
}

void Figure::drop_weights() {
    fade_from(pose, ragdoll_tuning.back_to_animation);
    animated = pose;
    for (BoneBlend& state : blends) state.weight = {};
}

void Figure::lend(std::span<const std::uint32_t> bones, bool lent) {
    if (!lent) fade_from(pose, ragdoll_tuning.back_to_animation);
    for (const std::uint32_t bone : bones) {
        blends[bone].lent = lent;
        blends[bone].weight = {};
        simulated[bone] = pose[bone];
    }
}

bool Figure::mark_physical() {
    bool differs = false;
    any_physical = false;
    for (std::size_t bone = 0; bone < blends.size(); ++bone) {
        BoneBlend& state = blends[bone];
        const std::uint32_t parent = skeleton().bones[bone].parent;
        const bool physical = !state.lent && (state.weight.to > 0 || !state.weight.done() ||
                                              (parent != no_index && blends[parent].physical));
        if (physical && !state.physical) simulated[bone] = pose[bone];
        differs |= physical != state.physical;
        any_physical |= state.physical = physical;
    }
    return differs;
}

void Figure::read_bone(std::uint32_t bone, const Pose* body, const Transform& mesh, std::span<Transform> world,
                       float seconds) {
    const std::uint32_t parent = skeleton().bones[bone].parent;
    if (parent != no_index && !blends[parent].physical) world[parent] = bone_in(mesh, parent);
    const Transform& above = parent == no_index ? mesh : world[parent];
    Transform& local = simulated[bone];
    if (body != nullptr) {
        // Only its rotation, in its parent's space, so that bones keep their lengths.
        const Transform found = relative_to(above, {body->position, body->rotation});
        if (is_sound(found.rotation)) local.rotation = found.rotation;
        // Under a bone that is scaled to almost nothing, no position in range would reach the body.
        if (data().bodies[data().body_of[bone]].free && is_sound(found.position)) local.position = found.position;
    } else if (blends[bone].drive > 0) {
        // Fingers go slack with a limp hand, and keep moving on a driven one.
        local = blend(local, animated[bone], lag_share(ragdoll_tuning.finger_lag, seconds));
    }
    world[bone] = combine(above, local);
    pose[bone] = blend(animated[bone], local, blends[bone].weight.value());
}

void Figure::blend_physics_into(std::span<Transform> local) const {
    for (std::size_t bone = 0; bone < local.size(); ++bone) {
        if (blends[bone].lent) local[bone] = simulated[bone];
        if (blends[bone].physical) local[bone] = blend(local[bone], simulated[bone], blends[bone].weight.value());
    }
}

}  // namespace sunder

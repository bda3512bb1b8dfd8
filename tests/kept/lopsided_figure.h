#pragma once

#include "rig/samples.h"
#include "sunder/mesh/primitives.h"

namespace sunder::test {

/// The sample figure with big hair, and with only its left side animated.
inline Rig lopsided_figure() {
    Rig rig = sample_figure();
    for (AnimationClip& clip : rig.animations) {
        std::erase_if(clip.tracks,
                      [&](const BoneTrack& track) { return rig.skeleton.bones[track.bone].name.ends_with("_r"); });
    }
    Mesh hair = box_mesh(Vec3(0.35F));
    transform(hair, to_matrix(Pose{{0, 1.7F, 0}}));
    append(rig.skin.mesh, hair);
    const auto head = static_cast<std::uint16_t>(*find_bone(rig.skeleton, "head"));
    rig.skin.weights.resize(rig.skin.mesh.positions.size(), {{head}});
    return rig;
}

}  // namespace sunder::test

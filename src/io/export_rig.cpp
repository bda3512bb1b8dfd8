#include "core/errors.h"
#include "io/glb_writer.h"
#include "sunder/io/rigs.h"

namespace sunder {

Result<std::vector<std::byte>> export_glb(const Rig& rig, const AnimationClip* animation) {
    SUNDER_TRY(validate(rig));
    SUNDER_TRY(validate(rig.skin, rig.skeleton));
    if (animation != nullptr) SUNDER_TRY(validate(*animation, rig.skeleton));

    GlbWriter writer;
    const std::uint32_t top = writer.add_node({.name = "armature"});
    std::vector<std::uint32_t> joints;
    joints.reserve(rig.skeleton.bones.size());
    for (const Bone& bone : rig.skeleton.bones) {
        joints.push_back(writer.add_node({bone.name, bone.parent == no_index ? top : joints[bone.parent],
                                          DVec3(bone.rest.position), bone.rest.rotation, bone.rest.scale}));
    }
    writer.add_node({.name = "skin",
                     .mesh = writer.add_mesh("skin", rig.skin.mesh, rig.palette.get(), rig.skin.weights),
                     .skin = writer.add_skin(joints, rig.skin.inverse_binds)});
    if (animation == nullptr) return writer.finish();
    const auto manner = [](const auto& keys) { return keys.stepped ? Interpolation::step : Interpolation::linear; };
    for (const BoneTrack& track : animation->tracks) {
        writer.add_translations(joints[track.bone], track.position.times, track.position.values,
                                manner(track.position));
        writer.add_rotations(joints[track.bone], track.rotation.times, track.rotation.values, manner(track.rotation));
        writer.add_scales(joints[track.bone], track.scale.times, track.scale.values, manner(track.scale));
    }
    return writer.finish();
}

}  // namespace sunder

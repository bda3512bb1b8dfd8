// Skeletons, skins and animations from a model's file.
#include "core/errors.h"
#include "io/model_file.h"
#include "io/paths.h"
#include "io/retarget.h"
#include "io/skin_builder.h"
#include "io/text_lines.h"
#include "sunder/core/limits.h"
#include "sunder/io/rigs.h"

#include <algorithm>
#include <set>

namespace sunder {
namespace {

/// Exporters key every bone at every frame, so a value that never changes is cut down to one key.
template <class T>
void thin_out(BoneKeys<T>& keys) {
    const auto is_first = [&](const T& value) {
        return glm::length(value - keys.values[0]) <= 1e-6F * glm::length(value);
    };
    if (!keys.values.empty() && std::ranges::all_of(keys.values, is_first)) keys = {{0}, {keys.values[0]}};
}

void tidy_tracks(AnimationClip& clip) {
    for (BoneTrack& track : clip.tracks) {
        thin_out(track.position);
        thin_out(track.rotation);
        thin_out(track.scale);
    }
    std::ranges::stable_sort(clip.tracks, {}, &BoneTrack::bone);
}

class RigReader {
public:
    RigReader(Import& import, ModelFile& file) : import_(import), file_(file), nodes_(file.nodes) {}

    Result<Rig> read() {
        Result<std::vector<AnimationClip>> clips = file_.animations();
        SUNDER_TRY(clips);
        SUNDER_TRY(find_joints(*clips));
        make_skeleton();
        SUNDER_TRY(validate(rig_.skeleton));
        SUNDER_TRY(make_skin());
        for (AnimationClip& clip : *clips) add_animation(std::move(clip));
        SUNDER_TRY(validate(rig_));
        rig_.palette = std::make_shared<const Palette>(palette_.finish(file_));
        return std::move(rig_);
    }

private:
    /// A figure of rigid parts needs no skin: its joints are the nodes that its animations move.
    Status find_joints(std::span<const AnimationClip> clips) {
        if (std::ranges::any_of(nodes_, &FileNode::is_joint)) return {};
        for (const AnimationClip& clip : clips) {
            for (const BoneTrack& track : clip.tracks) nodes_[track.bone].is_joint = true;
        }
        if (std::ranges::count_if(nodes_, &FileNode::is_joint) > 1) return {};
        return fail(ErrorCode::bad_mesh,
                    "the model has no skin; export it as GLB or FBX with its armature and weights");
    }

    /// The joints, the nodes above them, and the bare nodes under them: sockets and the ends of bones.
    void make_skeleton() {
        for (const FileNode& node : nodes_) {
            on_joint_.push_back(node.is_joint || (node.parent != no_index && on_joint_[node.parent]));
        }
        std::vector<bool> wanted(nodes_.size());
        for (std::size_t i = nodes_.size(); i-- > 1;) {
            wanted[i] = wanted[i] || nodes_[i].is_joint || (on_joint_[i] && !nodes_[i].has_mesh());
            if (wanted[i]) wanted[nodes_[i].parent] = true;
        }
        const FileNode& top = nodes_[0];
        const bool is_made_up = (top.name == "ROOT" || top.name == "RootNode") && Mat4(top.transform) == Mat4(1);
        wanted[0] = top.is_joint || !is_made_up;

        std::vector<Bone>& bones = rig_.skeleton.bones;
        std::set<std::string> names;
        bone_of_.assign(nodes_.size(), no_index);
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (!wanted[i]) continue;
            std::string name = nodes_[i].name;
            while (name.empty() || !names.insert(name).second) name += text("_", bones.size());
            bone_of_[i] = static_cast<std::uint32_t>(bones.size());
            bones.push_back(
                {name, i == 0 ? no_index : bone_of_[nodes_[i].parent], to_transform(Mat4(nodes_[i].transform))});
        }
    }

    Status make_skin() {
        SkinBuilder builder(rig_.skeleton);
        std::vector<std::pair<std::uint32_t, Mesh>> rigid;
        std::size_t triangles = 0;
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            if (!nodes_[node].has_mesh()) continue;
            Result<std::vector<Submesh>> submeshes = file_.submeshes(node);
            SUNDER_TRY(submeshes);
            for (Submesh& submesh : *submeshes) {
                if (submesh.mesh.empty()) continue;
                if (submesh.joints.empty() && !on_joint_[node]) {
                    import_.drop("meshes that hang from no bone");
                    continue;
                }
                triangles += submesh.mesh.triangles.size() * nodes_[node].instances.size();
                if (triangles > limits::triangles) {
                    return fail(ErrorCode::limit_exceeded, "there are more triangles than the limit, ",
                                limits::triangles);
                }
                SUNDER_TRY(palette_.paint(submesh));
                if (submesh.joints.empty()) {
                    rigid.emplace_back(node, std::move(submesh.mesh));
                } else {
                    SUNDER_TRY(add_skinned(builder, std::move(submesh)));
                }
            }
        }
        builder.bind_other_bones();
        for (const auto& [node, mesh] : rigid) add_carried(builder, node, mesh);
        if (builder.lost_weights()) import_.drop("all but the four greatest weights of a vertex");
        rig_.skin = builder.finish();
        return {};
    }

    Status add_skinned(SkinBuilder& builder, Submesh submesh) const {
        std::vector<std::uint32_t> bones;
        for (const FileJoint& joint : submesh.joints) {
            if (joint.node == no_index)
                return fail(ErrorCode::bad_data, "a skin uses a joint that is not in the scene");
            bones.push_back(bone_of_[joint.node]);
        }
        builder.add_skinned(std::move(submesh), bones);
        return {};
    }

    void add_carried(SkinBuilder& builder, std::uint32_t node, const Mesh& mesh) const {
        Mat4 in_bone(1);
        std::uint32_t carrier = node;
        for (; bone_of_[carrier] == no_index; carrier = nodes_[carrier].parent) {
            in_bone = Mat4(nodes_[carrier].transform) * in_bone;
        }
        for (const DMat4& instance : nodes_[node].instances) {
            builder.add_carried(mesh, bone_of_[carrier], in_bone * Mat4(instance));
        }
    }

    void add_animation(AnimationClip clip) {
        for (BoneTrack& track : clip.tracks) track.bone = bone_of_[track.bone];
        tidy_tracks(clip);
        for (; !clip.tracks.empty() && clip.tracks.back().bone == no_index; clip.tracks.pop_back()) {
            const BoneTrack& lost = clip.tracks.back();
            if (std::max({lost.position.times.size(), lost.rotation.times.size(), lost.scale.times.size()}) > 1) {
                import_.drop("the animation of nodes that are not bones");
            }
        }
        rig_.animations.push_back(std::move(clip));
    }

    Import& import_;
    ModelFile& file_;
    std::vector<FileNode> nodes_;
    std::vector<bool> on_joint_;  ///< For each node: whether it is a joint, or lies under one.
    std::vector<std::uint32_t> bone_of_;
    PaletteBuilder palette_;
    Rig rig_;
};

Status add_animations_of(Import& import, ModelFile& file, Rig& rig) {
    Result<std::vector<AnimationClip>> clips = file.animations();
    SUNDER_TRY(clips);
    std::erase_if(*clips, [](const AnimationClip& clip) { return clip.tracks.empty(); });
    if (clips->empty()) return fail(ErrorCode::bad_data, "it has no animation");
    for (const AnimationClip& source : *clips) {
        Result<AnimationClip> clip = retarget(source, file.nodes, rig.skeleton, import);
        SUNDER_TRY(clip);
        // Mixamo gives every clip the same name.
        if (clips->size() == 1) clip->name = path_text(native_path(import.path()).stem());
        if (find_animation(rig.animations, clip->name)) {
            return invalid("there is already an animation named ", quoted_text(clip->name), "; rename one");
        }
        tidy_tracks(*clip);
        SUNDER_TRY(validate(*clip, rig.skeleton));
        rig.animations.push_back(*std::move(clip));
    }
    return {};
}

}  // namespace

Result<RiggedModel> load_rigged_model(const std::string& path, const RiggedModelDef& def) {
    Import import(path, def.root, def.decode_textures);
    const Result<std::unique_ptr<ModelFile>> file = open_model_file(import);
    SUNDER_TRY(file);
    Result<Rig> rig = RigReader(import, **file).read();
    if (!rig) return within(path, rig.error());
    RiggedModel model{*std::move(rig), import.warnings()};

    for (const std::string& other_path : def.animations) {
        Import other(other_path, def.root, false);
        const Result<std::unique_ptr<ModelFile>> other_file = open_model_file(other);
        SUNDER_TRY(other_file);
        const Status added = add_animations_of(other, **other_file, model.rig);
        if (!added) return within(other_path, added.error());
        std::ranges::move(other.warnings(), std::back_inserter(model.warnings));
    }
    return model;
}

Result<Rig> load_rig(const std::string& path, bool decode_textures) {
    Result<RiggedModel> model = load_rigged_model(path, {.decode_textures = decode_textures});
    SUNDER_TRY(model);
    return std::move(model->rig);
}

}  // namespace sunder

#include "io/retarget.h"

#include "core/errors.h"
#include "io/text_lines.h"

#include <algorithm>
#include <map>

namespace sunder {
namespace {

/// Programs keep Mixamo's "mixamorig1:Hips", or make "mixamorig_Hips" or "mixamorigHips" of it.
std::string bare_name(std::string_view name) {
    constexpr std::string_view mixamo = "mixamorig";
    std::string bare = lower_case(name.substr(name.find_last_of(":|") + 1));
    if (bare.starts_with(mixamo)) bare.erase(0, bare.find_first_not_of("0123456789_", mixamo.size()));
    return bare;
}

/// The bone for each node, or none. A file's made-up root is no bone, whatever it is called.
std::vector<std::uint32_t> match_bones(const std::vector<FileNode>& nodes, const Skeleton& skeleton) {
    std::map<std::string, std::uint32_t> named;
    for (const bool exactly : {true, false}) {
        for (std::uint32_t bone = 0; bone < skeleton.bones.size(); ++bone) {
            named.try_emplace(exactly ? skeleton.bones[bone].name : bare_name(skeleton.bones[bone].name), bone);
        }
    }
    std::vector<std::uint32_t> bones;
    std::vector<bool> taken(skeleton.bones.size());
    for (const FileNode& node : nodes) {
        auto found = named.find(node.name);
        if (found == named.end()) found = named.find(bare_name(node.name));
        const bool is_made_up = node.parent == no_index && (node.name == "ROOT" || node.name == "RootNode");
        const bool matches = found != named.end() && !is_made_up && !taken[found->second];
        bones.push_back(matches ? found->second : no_index);
        if (matches) taken[found->second] = true;
    }
    return bones;
}

/// What a track leaves alone stays as its own file has it.
BoneTrack completed(BoneTrack track, const Transform& rest) {
    if (track.position.times.empty()) track.position = {{0}, {rest.position}};
    if (track.rotation.times.empty()) track.rotation = {{0}, {rest.rotation}};
    if (track.scale.times.empty()) track.scale = {{0}, {rest.scale}};
    return track;
}

float size_of(const Transform& transform) {
    return glm::length(transform.scale);
}

}  // namespace

Result<AnimationClip> retarget(const AnimationClip& clip, const std::vector<FileNode>& nodes, const Skeleton& skeleton,
                               Import& import) {
    const std::vector<std::uint32_t> bones = match_bones(nodes, skeleton);
    std::vector<BoneTrack> tracks(nodes.size());
    for (const BoneTrack& track : clip.tracks) {
        tracks[track.bone] = track;
        if (bones[track.bone] == no_index) import.drop("the animation of " + quoted_text(nodes[track.bone].name));
    }
    if (std::ranges::all_of(clip.tracks, [&](const BoneTrack& track) { return bones[track.bone] == no_index; })) {
        return fail(ErrorCode::bad_data, "it moves no bone of the character: it has ",
                    quoted_text(nodes[clip.tracks.front().bone].name), ", and the character such names as ",
                    quoted_text(skeleton.bones[skeleton.bones.size() / 2].name));
    }

    std::vector<Transform> theirs;
    for (const DMat4& world : world_transforms(nodes)) theirs.push_back(to_transform(Mat4(world)));
    std::vector<Transform> ours = rest_pose(skeleton);
    to_model_pose(skeleton, ours, ours);

    AnimationClip moved{clip.name, clip.duration};
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        if (bones[node] == no_index) continue;
        const Bone& bone = skeleton.bones[bones[node]];
        const std::uint32_t parent = nodes[node].parent;
        const Transform rest = to_transform(Mat4(nodes[node].transform));
        BoneTrack& track = moved.tracks.emplace_back(completed(std::move(tracks[node]), rest));
        track.bone = bones[node];

        // From the space of its parent there to that of its parent here. Under the top only the units differ.
        Transform change = relative_to(bone.parent == no_index ? Transform() : ours[bone.parent],
                                       parent == no_index ? Transform() : theirs[parent]);
        const bool is_top = parent == no_index || bones[parent] == no_index || bones[parent] != bone.parent;
        if (!is_top) change = {.scale = Vec3(size_of(theirs[parent]) / size_of(ours[bone.parent]))};
        const float own_units = size_of(theirs[node]) / size_of(ours[track.bone]);

        const bool keeps_its_length = !is_top && std::ranges::all_of(track.position.values, [&](const Vec3& position) {
            return glm::distance(position, rest.position) <= 1e-4F * glm::length(rest.position);
        });
        for (Vec3& position : track.position.values) position = combine(change, {position}).position;
        if (keeps_its_length) track.position = {{0}, {bone.rest.position}};
        for (Quat& rotation : track.rotation.values) rotation = glm::normalize(change.rotation * rotation);
        for (Vec3& scale : track.scale.values) scale *= change.scale / own_units;
    }
    return moved;
}

}  // namespace sunder

// Skeletons, skins and animations from Assimp's scene.
#include "core/errors.h"
#include "io/imported_scene.h"
#include "sunder/io/rigs.h"
#include "sunder/mesh/attributes.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace sunder {
namespace {

struct Node {
    const aiNode* source = nullptr;
    std::uint32_t parent = no_index;
    Mat4 local{1};
    bool is_joint = false;
    bool under_joint = false;
    std::uint32_t bone = no_index;
};

/// Assimp names the nodes that skins and animations mean, and a file may give one name to several.
class NodeFinder {
public:
    explicit NodeFinder(std::span<const Node> nodes) {
        for (const bool with_meshes : {false, true}) {
            for (std::uint32_t i = 0; i < nodes.size(); ++i) {
                if ((nodes[i].source->mNumMeshes > 0) == with_meshes)
                    named_[nodes[i].source->mName.C_Str()].push_back(i);
            }
        }
    }

    /// The node of each item. A name that comes again means the next node that has it.
    template <class Item>
    std::vector<std::uint32_t> find(std::span<Item* const> items, aiString Item::* name) const {
        std::map<std::string_view, std::size_t> uses;
        std::vector<std::uint32_t> found;
        for (const Item* item : items) {
            const auto entry = named_.find((item->*name).C_Str());
            found.push_back(entry == named_.end() ? no_index
                                                  : entry->second[uses[entry->first]++ % entry->second.size()]);
        }
        return found;
    }

    std::vector<std::uint32_t> joints_of(const aiMesh& mesh) const {
        return find<aiBone>({mesh.mBones, mesh.mNumBones}, &aiBone::mName);
    }

private:
    std::map<std::string_view, std::vector<std::uint32_t>> named_;
};

/// Parents first.
std::vector<Node> list_nodes(const ImportedScene& imported) {
    std::vector<Node> nodes;
    std::vector<Node> pending{{imported.scene->mRootNode}};
    while (!pending.empty()) {
        Node& node = nodes.emplace_back(pending.back());
        pending.pop_back();
        node.local = Mat4(imported.local_transform(*node.source));
        for (std::uint32_t k = node.source->mNumChildren; k-- > 0;) {
            pending.push_back({node.source->mChildren[k], static_cast<std::uint32_t>(nodes.size() - 1)});
        }
    }
    return nodes;
}

/// The joints, the nodes above them, and the bare nodes under them: sockets and the ends of bones.
Skeleton make_skeleton(std::span<Node> nodes) {
    for (Node& node : nodes.subspan(1))
        node.under_joint = nodes[node.parent].is_joint || nodes[node.parent].under_joint;
    std::vector<bool> wanted(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 1;) {
        wanted[i] = wanted[i] || nodes[i].is_joint || (nodes[i].under_joint && nodes[i].source->mNumMeshes == 0);
        if (wanted[i]) wanted[nodes[i].parent] = true;
    }
    const std::string_view top = nodes[0].source->mName.C_Str();
    const bool is_assimps_own = (top == "ROOT" || top == "RootNode") && nodes[0].local == Mat4(1);
    wanted[0] = nodes[0].is_joint || !is_assimps_own;

    Skeleton skeleton;
    std::set<std::string> names;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!wanted[i]) continue;
        std::string name = nodes[i].source->mName.C_Str();
        while (name.empty() || !names.insert(name).second) name += text("_", skeleton.bones.size());
        nodes[i].bone = static_cast<std::uint32_t>(skeleton.bones.size());
        skeleton.bones.push_back({name, i == 0 ? no_index : nodes[nodes[i].parent].bone, to_transform(nodes[i].local)});
    }
    return skeleton;
}

/// Keeps the four heaviest.
void add_weight(BoneWeights& vertex, std::uint32_t bone, float weight) {
    int lightest = 0;
    for (int k = 1; k < 4; ++k) lightest = vertex.weights[k] < vertex.weights[lightest] ? k : lightest;
    if (!(weight > vertex.weights[lightest]) || !std::isfinite(weight)) return;
    vertex.bones[lightest] = static_cast<std::uint16_t>(bone);
    vertex.weights[lightest] = weight;
}

/// Joins meshes that may each have been bound in a space and a pose of their own.
class SkinBuilder {
public:
    explicit SkinBuilder(const Skeleton& skeleton) : skeleton_(skeleton), bound_(skeleton.bones.size()) {
        for (const Bone& bone : skeleton.bones) {
            const Mat4 above = bone.parent == no_index ? Mat4(1) : skin_.inverse_binds[bone.parent];
            skin_.inverse_binds.push_back(glm::inverse(to_matrix(bone.rest)) * above);
        }
    }

    /// `bones` has the skeleton's index for each of the source's.
    void add_skinned(Mesh mesh, const aiMesh& source, std::span<const std::uint32_t> bones) {
        std::vector<BoneWeights> weights(mesh.positions.size(), {.weights = Vec4(0)});
        std::size_t anchor = 0;
        for (std::size_t i = 0; i < bones.size(); ++i) {
            const aiBone& bone = *source.mBones[i];
            for (const aiVertexWeight& entry :
                 std::span(bone.mWeights, bone.mWeights != nullptr ? bone.mNumWeights : 0)) {
                if (entry.mVertexId < weights.size()) add_weight(weights[entry.mVertexId], bones[i], entry.mWeight);
            }
            if (bone.mNumWeights > 1 && (source.mBones[anchor]->mNumWeights < 2 || bones[i] < bones[anchor]))
                anchor = i;
        }
        const auto offset = [&](std::size_t i) { return Mat4(to_matrix(source.mBones[i]->mOffsetMatrix)); };
        const Mat4 to_shared = bind(bones[anchor]) * offset(anchor);
        const Mat4 from_shared = glm::inverse(to_shared);
        std::vector<Mat4> rebinds(bound_.size(), Mat4(1));
        for (std::size_t i = 0; i < bones.size(); ++i) {
            if (bound_[bones[i]]) rebinds[bones[i]] = bind(bones[i]) * offset(i) * from_shared;
            if (!bound_[bones[i]]) skin_.inverse_binds[bones[i]] = offset(i) * from_shared;
            bound_[bones[i]] = true;
        }
        transform(mesh, to_shared);
        for (std::size_t v = 0; v < weights.size(); ++v) {
            const float sum = glm::dot(weights[v].weights, Vec4(1));
            weights[v] = sum > 0 ? BoneWeights{weights[v].bones, weights[v].weights / sum} : only(bones[anchor]);
            Vec4 moved(0);
            for (int k = 0; k < 4; ++k)
                moved += rebinds[weights[v].bones[k]] * Vec4(mesh.positions[v], 1) * weights[v].weights[k];
            mesh.positions[v] = Vec3(moved);
        }
        add(std::move(mesh), weights);
    }

    /// Bones that no skin names are bound as they rest on their parents. Call it before add_carried().
    void bind_other_bones() {
        for (std::size_t i = 0; i < bound_.size(); ++i) {
            const Bone& bone = skeleton_.bones[i];
            Mat4& inverse = skin_.inverse_binds[i];
            if (!bound_[i] && bone.parent != no_index)
                inverse = glm::inverse(to_matrix(bone.rest)) * skin_.inverse_binds[bone.parent];
            if (!bound_[i] && !is_finite(inverse[0] + inverse[1] + inverse[2] + inverse[3])) inverse = Mat4(1);
        }
    }

    void add_carried(Mesh mesh, std::uint32_t bone, const Mat4& in_bone) {
        transform(mesh, bind(bone) * in_bone);
        mesh.groups.assign(mesh.triangles.size(), carried_group);
        const std::vector<BoneWeights> weights(mesh.positions.size(), only(bone));
        add(std::move(mesh), weights);
    }

    Skin finish() { return std::move(skin_); }

private:
    static BoneWeights only(std::uint32_t bone) { return {{static_cast<std::uint16_t>(bone)}}; }
    Mat4 bind(std::uint32_t bone) const { return glm::inverse(skin_.inverse_binds[bone]); }

    void add(Mesh mesh, std::span<const BoneWeights> weights) {
        // New normals split vertices, but leave the triangles in order.
        const std::vector<Triangle> triangles = mesh.triangles;
        if (mesh.normals.empty() && validate(mesh)) recompute_normals(mesh);
        const std::size_t first = skin_.weights.size();
        skin_.weights.resize(first + mesh.positions.size());
        for (std::size_t t = 0; t < triangles.size(); ++t) {
            for (int k = 0; k < 3; ++k) skin_.weights[first + mesh.triangles[t][k]] = weights[triangles[t][k]];
        }
        append(skin_.mesh, mesh);
    }

    const Skeleton& skeleton_;
    std::vector<bool> bound_;
    Skin skin_;
};

/// Calls `visit(node, source, mesh)` for each mesh that has triangles.
template <class Visit>
Status for_each_mesh(const ImportedScene& imported, std::span<const Node> nodes, bool skinned, Visit visit) {
    for (const Node& node : nodes) {
        for (const unsigned int index : std::span(node.source->mMeshes, node.source->mNumMeshes)) {
            if (index >= imported.scene->mNumMeshes) return fail(ErrorCode::bad_data, "mesh ", index, " is missing");
            const aiMesh& source = *imported.scene->mMeshes[index];
            if (source.HasBones() != skinned || !(skinned || node.under_joint || node.is_joint)) continue;
            Result<Mesh> mesh = convert_mesh(imported, source);
            SUNDER_TRY(mesh);
            if (!mesh->empty()) visit(node, source, *std::move(mesh));
        }
    }
    return {};
}

Result<Skin> make_skin(const ImportedScene& imported, std::span<const Node> nodes, const NodeFinder& finder,
                       const Skeleton& skeleton) {
    SkinBuilder builder(skeleton);
    SUNDER_TRY(for_each_mesh(imported, nodes, true, [&](const Node&, const aiMesh& source, Mesh mesh) {
        std::vector<std::uint32_t> bones = finder.joints_of(source);
        for (std::uint32_t& bone : bones) bone = nodes[bone].bone;
        builder.add_skinned(std::move(mesh), source, bones);
    }));
    builder.bind_other_bones();
    SUNDER_TRY(for_each_mesh(imported, nodes, false, [&](const Node& node, const aiMesh&, Mesh mesh) {
        Mat4 in_bone(1);
        const Node* carrier = &node;
        for (; carrier->bone == no_index; carrier = &nodes[carrier->parent]) in_bone = carrier->local * in_bone;
        builder.add_carried(std::move(mesh), carrier->bone, in_bone);
    }));
    return builder.finish();
}

Vec3 plain(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

Quat plain(const aiQuaternion& q) {
    return glm::normalize(Quat::wxyz(q.w, q.x, q.y, q.z));
}

/// Exporters key every bone at every frame, so a value that never changes is cut down to one key.
template <class T, class Key>
BoneKeys<T> convert_keys(std::span<const Key> source, double ticks_per_second) {
    BoneKeys<T> keys;
    for (const Key& key : source) {
        keys.times.push_back(static_cast<float>(key.mTime / ticks_per_second));
        keys.values.push_back(plain(key.mValue));
        keys.stepped = key.mInterpolation == aiAnimInterpolation_Step;
    }
    const auto is_first = [&](const T& value) {
        return glm::length(value - keys.values[0]) <= 1e-6F * glm::length(value);
    };
    if (!source.empty() && std::ranges::all_of(keys.values, is_first)) return {{0}, {keys.values[0]}};
    return keys;
}

AnimationClip convert_animation(const aiAnimation& source, std::span<const Node> nodes, const NodeFinder& finder) {
    const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : 25;
    AnimationClip clip{source.mName.C_Str(), static_cast<float>(std::max(source.mDuration, 0.0) / rate)};
    const std::vector<std::uint32_t> moved =
        finder.find<aiNodeAnim>({source.mChannels, source.mNumChannels}, &aiNodeAnim::mNodeName);
    for (std::size_t i = 0; i < moved.size(); ++i) {
        if (moved[i] == no_index || nodes[moved[i]].bone == no_index) continue;
        const aiNodeAnim& keys = *source.mChannels[i];
        clip.tracks.push_back({nodes[moved[i]].bone,
                               convert_keys<Vec3, aiVectorKey>({keys.mPositionKeys, keys.mNumPositionKeys}, rate),
                               convert_keys<Quat, aiQuatKey>({keys.mRotationKeys, keys.mNumRotationKeys}, rate),
                               convert_keys<Vec3, aiVectorKey>({keys.mScalingKeys, keys.mNumScalingKeys}, rate)});
    }
    // Assimp lists them in the order of a hash table.
    std::ranges::stable_sort(clip.tracks, {}, &BoneTrack::bone);
    return clip;
}

Result<Rig> convert_rig(const ImportedScene& imported) {
    const aiScene& scene = *imported.scene;
    std::vector<Node> nodes = list_nodes(imported);
    const NodeFinder finder(nodes);
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const std::uint32_t joint : finder.joints_of(*mesh)) {
            if (joint == no_index) return fail(ErrorCode::bad_data, "a skin uses a joint that is not in the scene");
            nodes[joint].is_joint = true;
        }
    }
    if (std::ranges::none_of(nodes, &Node::is_joint)) {
        return fail(ErrorCode::bad_mesh,
                    "the model has no skin; export it as GLB or FBX with its armature and weights");
    }
    Rig rig{make_skeleton(nodes)};
    SUNDER_TRY(validate(rig.skeleton));
    Result<Skin> skin = make_skin(imported, nodes, finder, rig.skeleton);
    SUNDER_TRY(skin);
    rig.skin = *std::move(skin);
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        rig.animations.push_back(convert_animation(*animation, nodes, finder));
    }
    SUNDER_TRY(validate(rig));
    return rig;
}

}  // namespace

Result<Rig> load_rig(const std::string& path, bool decode_textures) {
    Result<ImportedScene> imported = import_scene(path);
    SUNDER_TRY(imported);
    Result<Rig> rig = convert_rig(*imported);
    if (!rig) return within(path, rig.error());
    rig->palette = std::make_shared<const Palette>(convert_materials(*imported, decode_textures));
    return rig;
}

}  // namespace sunder
